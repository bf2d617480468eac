// Reads b of a level that fits in one workgroup, and the inverse of the coarsest operator. Writes x
// after the rest of the cycle, which stays in shared memory.
#define SEVERAL_LEVELS 4
#include "solve/bilinear.glsl"
#include "solve/matrix.glsl"
#include "solve/sweep.glsl"

#define SIDE 32
const int FINER_LEVELS = SEVERAL_LEVELS - 1;
layout(local_size_x = SIDE, local_size_y = SIDE) in;

layout(binding = 0, rgba32f) writeonly uniform highp image2D first_target;

uniform sampler2D right_side, inverse_map;
uniform int coarsest; // its place among the levels
uniform int sweeps[FINER_LEVELS];

// A texel for each thread, double-buffered so that each exchange needs one barrier.
shared vec4 texels[2][SIDE * SIDE];
int turn = 0;

// Every thread must call this. coarse_texel() then reads what each gave.
void publish(vec4 value)
{
    turn = 1 - turn;
    texels[turn][gl_LocalInvocationIndex] = value;
    barrier();
}

vec4 coarse_texel(ivec2 texel)
{
    return texels[turn][texel.y * SIDE + texel.x];
}

bool is_in_level(ivec2 texel)
{
    return all(lessThan(2 * texel, cells));
}

float published_sum(ivec2 texel)
{
    return dot(coarse_texel(min(texel, SIDE - 1)), vec4(1.0));
}

vec4 published_or_zero(ivec2 texel)
{
    ivec3 home = wrapped_texel(texel);
    return coarse_texel(home.xy) * float(home.z);
}

// Thread (i, j) maps texel j of b to texel i of x, and then each texel adds up its column.
vec4 solve_coarsest(ivec2 texel, vec4 b)
{
    publish(b);
    bool maps = all(lessThan(texel, ivec2(16)));
    publish(maps ? map_texel(inverse_map, texel.x, texel.y, coarse_texel(texel_of(texel.y)))
                 : vec4(0.0));
    vec4 x = vec4(0.0);
    for (int i = 0; i < 16 && is_in_level(texel); i++)
        x += coarse_texel(ivec2(texel.x + 4 * texel.y, i));
    return x;
}

vec4 ascend(ivec2 texel, int level, vec4 b, vec4 coarser)
{
    publish(coarser);
    choose_level(level);
    bool is_there = is_in_level(texel);
    Operator a = operator_at(texel);
    vec4 swept = vec4(0.0);
    if (is_there) {
        choose_level(level + 1);
        Block x = prolonged(texel);
        choose_level(level);
        x.seam = seam_at(texel);
        swept = sweep(a, b, x, omegas[0]);
    }
    for (int i = 1; i < sweeps[level]; i++) {
        publish(swept);
        Sides around = Sides(published_or_zero(texel - X), published_or_zero(texel + X),
                             published_or_zero(texel - Y), published_or_zero(texel + Y));
        swept = is_there ? sweep(a, b, block_of(texel, swept, around), omegas[i]) : swept;
    }
    return swept;
}

void main()
{
    ivec2 texel = ivec2(gl_LocalInvocationID.xy);
    vec4 b[FINER_LEVELS];
    choose_level(0);
    vec4 value = is_in_level(texel) ? texelFetch(right_side, texel, 0) : vec4(0.0);
    for (int level = 0; level < coarsest; level++) {
        b[level] = value;
        publish(value);
        choose_level(level + 1);
        value = is_in_level(texel) ? PACKED(published_sum, texel) : vec4(0.0);
    }
    value = solve_coarsest(texel, value);
    for (int level = coarsest - 1; level >= 0; level--)
        value = ascend(texel, level, b[level], value);
    choose_level(0);
    if (is_in_level(texel))
        imageStore(first_target, texel, value);
}
