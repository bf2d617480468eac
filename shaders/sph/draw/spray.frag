// Reads the spray. Writes it as white, lit cloud, at the depth of its nearest speck.
#include "common/output.glsl"
#include "common/surroundings.glsl"
#include "sph/draw/camera.glsl"

in vec2 screen_uv;
out vec4 target;

uniform sampler2D whitewater;

void main()
{
    ivec2 pixel = ivec2(screen_uv * vec2(pixels));
    vec4 specks = texelFetch(whitewater, pixel, 0);
    if (specks.y <= 0.0)
        discard;
    float depth = depth_of_key(uint(specks.z) << 22u | uint(specks.w) << 12u | 256u);
    gl_FragDepth = stored_depth(lens * vec4(point_at(vec2(pixel) + 0.5, depth), 1.0));
    target = to_target(vec4(0.62 * light_on(vec3(0.0, 1.0, 0.0)), 1.0) * (1.0 - exp(-0.9 * specks.y)));
}
