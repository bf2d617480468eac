// A quad of light between each four texels, moved to where the liquid refracts it. One that spans
// a break in the surface is dropped.
#include "common/quad.glsl"

const float MAX_STRETCH = 6.0; // texels

uniform sampler2D refractions;

out vec2 source; // in texels

void main()
{
    ivec2 size = textureSize(refractions, 0);
    ivec2 first = ivec2(quad_index() % (size.x - 1), quad_index() / (size.x - 1));
    vec4 low = vec4(1e9), high = vec4(-1e9);
    for (int i = 0; i < 4; i++) {
        vec4 corner = texelFetch(refractions, first + ivec2(i & 1, i >> 1), 0);
        low = min(low, corner);
        high = max(high, corner);
    }
    source = vec2(first) + 1.0 + 0.5 * quad_corner();
    vec2 end = source + texelFetch(refractions, ivec2(source), 0).xy;
    bool is_whole = low.w > 0.0 && distance(low.xy, high.xy) < MAX_STRETCH;
    gl_Position = vec4(is_whole ? 2.0 * end / vec2(size) - 1.0 : vec2(2.0), 0.0, 1.0);
}
