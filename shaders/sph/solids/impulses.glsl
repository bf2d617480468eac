// What two measured colliders did to a particle's velocity in a substep. In buffers it replaces the
// particle's neighbour list, which is then used up, and in textures it is in the spare tags.
#include "common/array.glsl"
#include "common/bits.glsl"
#if BUFFERS
#include "sph/lists.glsl"
#endif

const int NO_COLLIDER = 65535;

struct Impulses {
    ivec2 colliders;
    vec3 first, second;
};

uvec4 pack_impulses(Impulses impulses)
{
    return uvec4(pack_bfloat16(impulses.first, impulses.second),
                 impulses.colliders.x | impulses.colliders.y << 16);
}

// Which of the two is this collider's: 0, 1, or -1 for neither.
int slot_of(int collider, uint last_word)
{
    return int(last_word & 65535u) == collider ? 0 : int(last_word >> 16u) == collider ? 1 : -1;
}
