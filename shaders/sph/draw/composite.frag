// Reads a shaded layer and its depths. Writes it to the host's target.
#include "lighting/output.glsl"
#include "sph/draw/camera.glsl"

in vec2 screen_uv;
out vec4 target;

uniform sampler2D layer, layer_depths;

void main()
{
    ivec2 pixel = ivec2(screen_uv * vec2(pixels));
    float depth = texelFetch(layer_depths, pixel, 0).x;
    if (depth == NO_DEPTH)
        discard;
    gl_FragDepth = stored_depth(projection * vec4(point_at(vec2(pixel) + 0.5, depth), 1.0));
    target = glaze_to_target(texelFetch(layer, pixel, 0));
}
