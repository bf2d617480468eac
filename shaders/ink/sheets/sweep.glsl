// Reads the sheets of dye. Writes them as a volume that is seen through.
//
// Each point of the flat dye is swept round a loop, whose shape changes slowly over the domain. So
// a thread becomes a crumpled tube: faint where its wall faces the eye, and dense where it folds.
// The four texels of each block of 2x2 take turns along the loop, and resolve.glsl averages
// them.
#include "common/constants.glsl"

const float STRIDE = 2.3; // texels along the loop, in which a thread could be missed
const vec2 STEP_LIMITS = vec2(6.0, 96.0);
const float REACH = 0.03;     // of the domain's shorter side
const float BENDS = 9.0;      // radians across that side
const float THREADS = 0.13;   // the fraction of the dye that is not swept, and stays hair-thin
const float UNEVENNESS = 0.6; // of the dye around the loop

uniform sampler2D sheets;
uniform vec2 target_size;
uniform float spread;

// Four smooth waves from -1 to 1, which bend each other. Noise on a lattice would leave corners.
vec4 waves(vec2 place)
{
    vec4 angles =
        place * mat4x2(0.9, 0.4, -0.5, 0.8, 0.2, -1.1, -0.8, -0.7) + vec4(0.0, 2.0, 3.0, 5.0);
    return sin(angles + 1.1 * sin(0.73 * angles.wxyz + 1.0));
}

vec4 kernel(ivec2 texel)
{
    float side = min(target_size.x, target_size.y);
    vec2 uv = (vec2(texel) + 0.5) / target_size, place = BENDS * uv * target_size / side;
    vec4 broad = waves(place), fine = waves(2.3 * place.yx + 7.0),
         shape = vec4(0.75, 0.0, 0.0, 0.25) + 0.24 * broad + 0.11 * fine;
    vec2 reach = spread * REACH * (0.85 + 0.3 * waves(0.6 * place + 3.0).x) * side / target_size;
    mat2 ellipse = mat2(shape.xy * reach, shape.zw * reach);
    vec2 twist = 0.35 * fine.wx * reach;
    float perimeter = // roughly, in texels
        4.5 * (length(shape) + 0.35 * length(fine.wx)) * reach.x * target_size.x;
    float steps = clamp(ceil(perimeter / STRIDE), STEP_LIMITS.x, STEP_LIMITS.y), arc = TAU / steps;
    mat2 onward = mat2(cos(arc), sin(arc), -sin(arc), cos(arc));
    float start = 0.25 * arc * float(2 * ((texel.x ^ texel.y) & 1) + (texel.y & 1));
    vec2 around = vec2(cos(start), sin(start));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < int(steps); i++) {
        sum += (1.0 + UNEVENNESS * around.x) *
               textureLod(sheets, uv + ellipse * around + twist * around.x * around.y, 0.0);
        around = onward * around;
    }
    return min(mix(sum / steps, textureLod(sheets, uv - 0.5 * ellipse[1], 0.0), THREADS), MAX_HALF);
}
