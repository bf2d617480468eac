// Reads the dye before and after advection, and its limiter headroom. Writes partial sums of the
// loss and of the headroom, laid out as in common/sum.glsl.
#include "fluid/dye/headroom.glsl"

uniform sampler2D before, after, limiter_headroom;
uniform ivec2 dye_grid, stride;

vec4 kernel(ivec2 texel, out vec4 headroom)
{
    vec4 loss = headroom = vec4(0.0);
    for (int y = texel.y; y < dye_grid.y; y += stride.y) {
        for (int i = 0; i < DYE_TILE; i++) {
            int x = texel.x + i * stride.x;
            ivec2 at = ivec2(min(x, dye_grid.x - 1), y);
            vec4 dye = texelFetch(after, at, 0);
            float weight = float(x < dye_grid.x);
            loss += weight * (texelFetch(before, at, 0) - dye);
            headroom += weight * decode_headroom(texelFetch(limiter_headroom, at, 0), dye);
        }
    }
    return loss;
}
