// Reads the particles just after the sort. Writes their stresses in the new order.
#include "common/array_pass.glsl"
#include "sph/particles.glsl"
#include "sph/tags.glsl"

INPUT_ARRAY(4, stresses_block, stresses);
OUTPUT_ARRAY(5, 0, spare_stresses_block, spare_stresses);

void main()
{
    uint index = thread_index();
    if (index < particle_count())
        STORE(spare_stresses, LOAD(tags, index).w == JUST_ADDED
                                  ? uvec4(0u)
                                  : LOAD(stresses, LOAD(positions, index).w));
}
