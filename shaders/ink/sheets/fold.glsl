// Reads the smoothed dye. Writes it gathered onto its own contours, which move with the fluid. A
// stirred drop of ink is thin sheets with clear water between, and not a solid blot.
#include "common/constants.glsl"
#include "ink/absorbance.glsl"

const float SHEETS_PER_DOUBLING = 0.5; // of the amount
const float FAINT_DYE = 0.03;          // under this there are no more sheets
const float GATHERED = 0.95;           // the fraction of the dye that is in them
const float SHARPNESS = 0.8;           // of a sheet: the Poisson kernel's radius, under 1

uniform sampler2D source;
uniform vec2 target_size;

float phase_at(vec2 uv)
{
    return TAU * SHEETS_PER_DOUBLING * log2(max(textureLod(source, uv, 0.0).a, 0.0) + FAINT_DYE);
}

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / target_size;
    vec2 across = vec2(0.8 / target_size.x, 0.0), up = vec2(0.0, 0.8 / target_size.y);
    vec4 phases =
        vec4(phase_at(uv - across), phase_at(uv + across), phase_at(uv - up), phase_at(uv + up));
    // The kernel's mean is 1 at any radius, and a smaller one is the same sheets blurred.
    float radius = SHARPNESS * exp(-0.55 * length(phases.yw - phases.xz));
    float density = (1.0 - radius * radius) /
                    (1.0 - 2.0 * radius * cos(dot(phases, vec4(0.25))) + radius * radius);
    vec4 dye = to_absorbance(texelFetch(source, texel, 0));
    return clamp(dye * mix(1.0, density, GATHERED), 0.0, MAX_HALF);
}
