// restrict.glsl, and the sums that give b of up to three still coarser levels, in one dispatch.
#include "common/place.glsl"
#include "solve/restrict.glsl"

#define SIDE 16 // as in src/solve/cycle.c
layout(local_size_x = SIDE, local_size_y = SIDE) in;

layout(binding = 0, rgba32f) writeonly uniform highp image2D first_target;
layout(binding = 1, rgba32f) writeonly uniform highp image2D second_target;
layout(binding = 2, rgba32f) writeonly uniform highp image2D third_target;
layout(binding = 3, rgba32f) writeonly uniform highp image2D fourth_target;

uniform int level_count;

shared float sums[3][SIDE * SIDE]; // of each texel of the first three
int level = 0;

float sum_at(ivec2 place)
{
    return sums[level - 1][place.y * SIDE + place.x];
}

void store(ivec2 texel, vec4 b)
{
    if (level == 0)
        imageStore(first_target, texel, b);
    else if (level == 1)
        imageStore(second_target, texel, b);
    else if (level == 2)
        imageStore(third_target, texel, b);
    else
        imageStore(fourth_target, texel, b);
}

void main()
{
    ivec2 place = thread_place(SIDE);
    for (level = 0; level < 4; level++) {
        ivec2 texel = ivec2(gl_WorkGroupID.xy) * (SIDE >> level) + place;
        if (level < level_count && all(lessThan(place, ivec2(SIDE >> level)))) {
            bool is_there = all(lessThan(texel << (level + 2), cells));
            vec4 b = !is_there ? vec4(0.0) : level == 0 ? kernel(texel) : PACKED(sum_at, place);
            if (is_there)
                store(texel, b);
            if (level < 3)
                sums[level][place.y * SIDE + place.x] = dot(b, vec4(1.0));
        }
        barrier();
    }
}
