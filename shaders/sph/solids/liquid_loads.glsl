// The liquid's impulse on a collider, gathered from the particles in the cells that it covers.
#include "sph/particles.glsl"
#include "sph/solids/colliders.glsl"
#include "sph/solids/impulses.glsl"

const int TEAM = 4; // threads that share a row of cells

#if !BUFFERS
uniform usampler2D spare_tags;
#endif

uniform mat4 previous_to_tank, tank_to_unit_cube;

// The first and the last cell that bounds cover.
void find_cells(Bounds bounds, out ivec3 first, out ivec3 last)
{
    vec3 low = tarn_grid_unit(tank_to_unit_cube, bounds.low);
    vec3 high = tarn_grid_unit(tank_to_unit_cube, bounds.high);
    if (is_folded) {
        // There are creases at the even numbers, which fold to 0, and at the odd ones.
        vec3 a = tarn_grid_fold(low), b = tarn_grid_fold(high);
        bvec3 meets_0 = notEqual(floor(0.5 * low), floor(0.5 * high));
        bvec3 meets_1 = notEqual(floor(0.5 * low + 0.5), floor(0.5 * high + 0.5));
        low = mix(min(a, b), vec3(0.0), meets_0);
        high = mix(max(a, b), vec3(1.0), meets_1);
    }
    first = tarn_grid_cell(low, cells);
    last = tarn_grid_cell(high, cells);
}

// Returns whether the collider touched the particle.
bool load_impulse(int collider, uint index, out vec3 impulse)
{
#if BUFFERS
    uvec4 words = uvec4(0u, 0u, 0u, lists[list_word(index, 3)]);
#else
    uvec4 words = LOAD(spare_tags, index);
#endif
    int slot = slot_of(collider, words.w);
#if BUFFERS
    for (int i = 0; i < 3 && slot >= 0; i++)
        words[i] = lists[list_word(index, i)];
#endif
    impulse = -unpack_bfloat16(words.xyz, slot == 1);
    return slot >= 0;
}

// One thread's part: the impulse and the count of particles; the angular impulse and their moment
// of inertia.
vec4 liquid_load(int collider, int thread, out vec4 angular)
{
    Body body = body_of(collider);
    ivec3 first, last;
    find_cells(bounds_of(collider, body, 2.0 * spacing), first, last);
    ivec2 rows = last.yz - first.yz + 1;
    vec4 linear = vec4(0.0);
    angular = vec4(0.0);
    for (int row = thread / TEAM; row < rows.x * rows.y && bound > 0; row += THREADS / TEAM) {
        uint cell = tarn_grid_index(first + ivec3(0, row % rows.x, row / rows.x), cells);
        uvec2 span = span_of(cell + uvec2(0, last.x - first.x + 1));
        for (uint index = span.x + uint(thread % TEAM); index < span.y; index += uint(TEAM)) {
            vec3 impulse;
            if (!load_impulse(collider, index, impulse))
                continue;
            vec3 arm = (previous_to_tank * vec4(position_of(index), 1.0)).xyz - body.position;
            linear += vec4(impulse, 1.0);
            angular += vec4(cross(arm, impulse), dot(arm, arm));
        }
    }
    return linear;
}
