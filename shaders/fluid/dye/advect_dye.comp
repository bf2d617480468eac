// advect_dye.glsl and dye_loss.glsl in one dispatch. A tile gives a texel of each sum.
#include "common/place.glsl"
#include "fluid/dye/advect_dye.glsl"

#define ROWS 8
const int THREADS = DYE_TILE * ROWS;
layout(local_size_x = DYE_TILE, local_size_y = ROWS) in;

#if HALF_DYE
layout(binding = 0, rgba16f) writeonly uniform highp image2D dye_target;
#else
layout(binding = 0, rgba32f) writeonly uniform highp image2D dye_target;
#endif
layout(binding = 1, rgba8) writeonly uniform highp image2D headroom_target;
layout(binding = 2, rgba32f) writeonly uniform highp image2D loss_sums;
layout(binding = 3, rgba32f) writeonly uniform highp image2D headroom_sums;

shared vec4 terms[2][THREADS], columns[2][DYE_TILE];

// What is summed must be what is stored.
vec4 to_half(vec4 value)
{
    return vec4(unpackHalf2x16(packHalf2x16(value.xy)), unpackHalf2x16(packHalf2x16(value.zw)));
}

// The order is fixed, so the result repeats.
void store_sums(vec4 loss, vec4 headroom)
{
    ivec2 thread = ivec2(gl_LocalInvocationID.xy);
    terms[0][gl_LocalInvocationIndex] = loss;
    terms[1][gl_LocalInvocationIndex] = headroom;
    barrier();
    if (thread.y < 2) {
        vec4 sum = vec4(0.0);
        for (int row = 0; row < ROWS; row++)
            sum += terms[thread.y][row * DYE_TILE + thread.x];
        columns[thread.y][thread.x] = sum;
    }
    barrier();
    if (thread.y < 2 && thread.x == 0) {
        vec4 sum = vec4(0.0);
        for (int column = 0; column < DYE_TILE; column++)
            sum += columns[thread.y][column];
        if (thread.y == 0)
            imageStore(loss_sums, ivec2(gl_WorkGroupID.xy), sum);
        else
            imageStore(headroom_sums, ivec2(gl_WorkGroupID.xy), sum);
    }
}

void main()
{
    vec4 loss = vec4(0.0), headroom = vec4(0.0);
    ivec2 texel = ivec2(gl_WorkGroupID.xy) * DYE_TILE + thread_place(DYE_TILE);
    for (int i = 0; i < DYE_TILE / ROWS && all(lessThan(texel, dye_grid)); i++, texel.y += ROWS) {
        vec4 own_headroom, dye = kernel(texel, own_headroom);
        dye = HALF_DYE == 1 ? to_half(dye) : dye;
        imageStore(dye_target, texel, dye);
        imageStore(headroom_target, texel, own_headroom);
        loss += texelFetch(advected, texel, 0) - dye;
        headroom += decode_headroom(own_headroom, dye);
    }
    store_sums(loss, headroom);
}
