// Reads the sheets of dye. Writes them as a volume that is seen through.
//
// Each point of the flat dye is swept round a loop, whose shape changes slowly over the domain. So
// a thread becomes a crumpled tube: faint where its wall faces the eye, and dense where it folds.
// The four texels of each block of 2x2 take turns along the loop, and veil_resolve.glsl averages
// them.
#include "common/noise.glsl"

const float STRIDE = 3.2; // texels along the loop, in which a thread could be missed
const vec2 STEP_LIMITS = vec2(6.0, 96.0);
const float REACH = 0.052;    // of the domain's shorter side
const float BENDS = 4.0;      // across that side
const float UNEVENNESS = 0.5; // of the dye around the loop

uniform sampler2D sheets;
uniform vec2 target_size;
uniform float veils;

vec3 signed_noise(vec2 place, int salt)
{
    const float TILE = 64.0; // bends
    return 2.0 * fractal_noise(place * BENDS / TILE, TILE, 2, salt) - 1.0;
}

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / target_size,
         extent = target_size / min(target_size.x, target_size.y);
    // The second is turned, so that the two share no lattice.
    vec3 first = signed_noise(uv * extent, 1),
         second = signed_noise(mat2(0.8, 0.6, -0.6, 0.8) * (uv * extent) + 7.0, 5);
    vec2 reach = veils * REACH / extent;
    mat2 ellipse = mat2(first.xy * reach, second.xy * reach);
    vec2 twist = vec2(first.z, second.z) * reach;

    float perimeter = // roughly, in texels
        3.9 * sqrt(dot(first, first) + dot(second, second)) * reach.x * target_size.x;
    float steps = clamp(ceil(perimeter / STRIDE), STEP_LIMITS.x, STEP_LIMITS.y),
          arc = 6.2831853 / steps;
    mat2 onward = mat2(cos(arc), sin(arc), -sin(arc), cos(arc));
    float start = 0.25 * arc * float(2 * ((texel.x ^ texel.y) & 1) + (texel.y & 1));
    vec2 around = vec2(cos(start), sin(start));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < int(steps); i++) {
        sum += (1.0 + UNEVENNESS * around.x) *
               textureLod(sheets, uv + ellipse * around + twist * around.x * around.y, 0.0);
        around = onward * around;
    }
    return min(sum / steps, 6e4);
}
