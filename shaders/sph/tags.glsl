// A particle's tag: its id; its red, green, blue and foam as unorm16s; and an offset to its rest
// density.
#include "common/array.glsl"
#include "common/bits.glsl"

const uint JUST_ADDED = 0xbf800000u; // -1, as the offset

#if BUFFERS && defined(IN_PLACE)
layout(std430, binding = 3) restrict buffer tags_block
{
    uvec4 tags[];
};
#else
INPUT_ARRAY(3, tags_block, tags);
#endif

vec4 color_and_foam(uvec4 tag)
{
    return vec4(unpack_unorm16(tag.y), unpack_unorm16(tag.z));
}
