// Reads the dye. Writes it with what advection lost given back, faded, and with the splats added.
#include "fluid/splats.glsl"

// Fading would otherwise end in denormal numbers, which are slow on a CPU.
const float LEAST_DYE = 1e-20;

uniform sampler2D dye, room, ledger;
uniform float fade, repayment;

vec4 kernel(ivec2 texel)
{
    vec4 value = texelFetch(dye, texel, 0);
#if CONSERVE
    value += repayment * texelFetch(ledger, ivec2(0), 0) * texelFetch(room, texel, 0);
#endif
    value *= fade * step(LEAST_DYE, abs(value));

    vec2 position = dye_position(texel) * cell_size,
         spacing = vec2(grid) / vec2(dye_grid) * cell_size;
    for (int i = 0; i < splat_count; i++)
        value += splat_weight(i, position, max(spacing.x, spacing.y)) * splat_dye[i];
    return is_solid(cell_of_dye(texel)) ? vec4(0.0) : value;
}
