// Reads b of a level that fits in 2x2 texels. Writes x. Every texel solves the whole level by itself,
// by over-relaxed Gauss-Seidel, which takes less time than the passes of two more levels would.
#include "fluid/elliptic/operator.glsl"

const int SWEEPS = 14;
const float OVER_RELAXATION = 1.45;

uniform sampler2D right_side;

// A matrix holds the level, with a texel in each column.
vec4 pick(mat4 level, ivec2 texel)
{
    ivec3 home = home_of(texel);
    vec4 row[2] = vec4[2](home.x == 0 ? level[0] : level[1], home.x == 0 ? level[2] : level[3]);
    return (home.y == 0 ? row[0] : row[1]) * float(home.z);
}

Block block_in(mat4 level, int index)
{
    ivec2 texel = lane_cell(ivec2(0), index);
    return block_of(texel, level[index], Sides(pick(level, texel - X), pick(level, texel + X), pick(level, texel - Y), pick(level, texel + Y)));
}

vec4 kernel(ivec2 texel)
{
    Operator a[4];
    mat4 b, gain, coupled, x = mat4(0.0);
    for (int i = 0; i < 4; i++) {
        a[i] = operator_at(lane_cell(ivec2(0), i));
        coupled[i] = sign(diagonal(a[i]));
        gain[i] = OVER_RELAXATION * coupled[i] / max(diagonal(a[i]), 1e-20);
        b[i] = coupled[i] * texel_or_zero(right_side, lane_cell(ivec2(0), i));
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int i = 0; i < 4; i++) {
            Block block = block_in(x, i);
            block.own.xw += ((b[i] - apply(a[i], block)) * gain[i]).xw;
            block.own.yz += ((b[i] - apply(a[i], block)) * gain[i]).yz;
            x[i] = block.own;
        }
    }

    // Sweeps are slowest to find the mean, if the mass is small. With none it has no value to find.
    vec2 sums = vec2(0.0);
    for (int i = 0; i < 4; i++)
        sums += vec2(dot(coupled[i], b[i] - apply(a[i], block_in(x, i))), dot(coupled[i], apply(a[i], block_in(coupled, i))));
    return pick(x, texel) + pick(coupled, texel) * (sums.y > 1e-20 ? sums.x / sums.y : 0.0);
}
