// The start of a shader for tarn_gpu_map, which has a thread for each entry of an array.
#include "common/array.glsl"

#if BUFFERS
#include "common/compute.glsl"
#else
uint thread_index()
{
    uvec2 texel = uvec2(gl_FragCoord.xy);
    return (texel.y & ~3u) << 11u | texel.x << 2u | (texel.y & 3u);
}
#endif
