// Arrays of uvec4, in buffers or in textures: see tarn_gpu_array. A buffer has a slot from 0 to 7
// and a block named NAME_block. A texture that is written is one of up to four targets.

// clang-format off
#if BUFFERS
#define INPUT_ARRAY(slot, block, name) layout(std430, binding = slot) readonly buffer block { uvec4 name[]; }
#define OUTPUT_ARRAY(slot, target, block, name) layout(std430, binding = slot) writeonly buffer block { uvec4 name[]; }
#define LOAD(name, index) name[index]
#define STORE(name, value) name[thread_index()] = value
#else
#define INPUT_ARRAY(slot, block, name) uniform usampler2D name
#define OUTPUT_ARRAY(slot, target, block, name) layout(location = target) out uvec4 name
#define LOAD(name, index) texelFetch(name, texel_of(index), 0)
#define STORE(name, value) name = value
#endif
// clang-format on

// Entries run up the columns of bands that are 2048 texels wide and 4 high.
ivec2 texel_of(uint index)
{
    return ivec2(index >> 2u & 2047u, (index >> 11u & ~3u) | (index & 3u));
}
