// The compute back end's main: stores kernel() into one image or two.
#include "common/place.glsl"

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

layout(binding = 0, FIRST_FORMAT) writeonly uniform highp image2D first_target;
#if TARGETS == 2
layout(binding = 1, SECOND_FORMAT) writeonly uniform highp image2D second_target;
#endif

void main()
{
    ivec2 cell = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy) + thread_place(GROUP_WIDTH);
    if (any(greaterThanEqual(cell, imageSize(first_target))))
        return;
#if TARGETS == 2
    vec4 second;
    imageStore(first_target, cell, kernel(cell, second));
    imageStore(second_target, cell, second);
#else
    imageStore(first_target, cell, kernel(cell));
#endif
}
