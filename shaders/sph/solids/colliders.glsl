// The colliders, in the tank's frame. Each has a row of `collider_specs`, as sph/solids/colliders.c
// writes it, and one of `collider_states`. Its own frame has its origin at its centre of mass.
#include "common/bits.glsl"
#include "common/quaternion.glsl"

// Columns of both. A position's w is a serial number, which changes when a free body is restarted.
const int POSITION = 0, ROTATION = 1, VELOCITY = 2, SPIN = 3;
// A velocity's w is 1 in the specs of a body that floats, and in its state how much of it is wet.
// A spin's w in the state is over 0 while solids support the body.
// Of the states: sums over the step, for a particle mass of 1.
const int IMPULSE = 4, ANGULAR_IMPULSE = 5;
// Of the specs.
const int BOX = 4;      // the half size of its bounds, less its rounding; that rounding
const int CENTRE = 5;   // of its bounds; its kind
const int NODES = 6;    // of a mesh: their counts; the index of the first
const int MATERIAL = 7; // its mass in particles, or 0; its friction; 1 if measured; a mesh's cell
const int INERTIA = 8;  // for a mass of 1: xx, yy, zz; and in the next column xy, yz, zx

const float ROUNDED_BOX = 0.0, MESH = 1.0, HEIGHT_MAP = 2.0;
const int SLABS = 64; // along each axis, after which they repeat

uniform sampler2D collider_specs, collider_states;
uniform int collider_count;

// A texel has 16 bits in each channel, for 64 colliders. There is a column for each slab of space
// along each axis, and then one for each collider: the bits of those that may reach it in this
// step.
uniform sampler2D collider_masks;
uniform vec3 slabs_per_metre;

vec4 spec_of(int collider, int column)
{
    return texelFetch(collider_specs, ivec2(column, collider), 0);
}

vec4 state_of(int collider, int column)
{
    return texelFetch(collider_states, ivec2(column, collider), 0);
}

struct Body {
    vec3 position;
    vec4 rotation;
    vec3 velocity, spin;
};

Body body_in(sampler2D table, int collider)
{
    return Body(texelFetch(table, ivec2(POSITION, collider), 0).xyz,
                texelFetch(table, ivec2(ROTATION, collider), 0),
                texelFetch(table, ivec2(VELOCITY, collider), 0).xyz,
                texelFetch(table, ivec2(SPIN, collider), 0).xyz);
}

Body body_of(int collider)
{
    return body_in(collider_states, collider);
}

vec3 velocity_at(Body body, vec3 place)
{
    return body.velocity + cross(body.spin, place - body.position);
}

bool is_free(int collider)
{
    return spec_of(collider, MATERIAL).x > 0.0;
}

bool is_measured(int collider)
{
    return spec_of(collider, MATERIAL).z > 0.0;
}

// About its own axes.
mat3 inertia_of(int collider)
{
    vec3 d = spec_of(collider, INERTIA).xyz, r = spec_of(collider, INERTIA + 1).xyz;
    return mat3(d.x, r.x, r.z, r.x, d.y, r.y, r.z, r.y, d.z);
}

// The furthest that any of it is from its centre of mass.
float radius_of(int collider)
{
    vec4 box = spec_of(collider, BOX);
    return length(abs(spec_of(collider, CENTRE).xyz) + box.xyz) + box.w;
}

struct Bounds {
    vec3 low, high;
};

Bounds bounds_of(int collider, Body body, float margin)
{
    vec4 box = spec_of(collider, BOX);
    vec3 centre = body.position + rotate(body.rotation, spec_of(collider, CENTRE).xyz);
    vec3 extent = abs(rotate(body.rotation, vec3(box.x, 0.0, 0.0))) +
                  abs(rotate(body.rotation, vec3(0.0, box.y, 0.0))) +
                  abs(rotate(body.rotation, vec3(0.0, 0.0, box.z))) + box.w + margin;
    return Bounds(centre - extent, centre + extent);
}

ivec3 slab_at(vec3 place)
{
    return ivec3(floor(clamp(place * slabs_per_metre, -1e9, 1e9)));
}

// A walk over the colliders that are in three columns of the masks:
//
//     for (Nearby near = colliders_near(place); find_collider(near);)
//         visit(near.collider);
struct Nearby {
    ivec3 columns;
    uvec2 bits;
    int row, collider;
};

Nearby colliders_near(vec3 place)
{
    return Nearby((slab_at(place) & (SLABS - 1)) + SLABS * ivec3(0, 1, 2), uvec2(0u), -1, 0);
}

Nearby neighbors_of(int collider)
{
    return Nearby(ivec3(3 * SLABS + collider), uvec2(0u), -1, 0);
}

bool find_collider(inout Nearby near)
{
#ifdef BARE
    return false;
#else
    while (near.bits == uvec2(0u) && 64 * (near.row + 1) < collider_count) {
        near.row++;
        uvec4 mask = uvec4(texelFetch(collider_masks, ivec2(near.columns.x, near.row), 0)) &
                     uvec4(texelFetch(collider_masks, ivec2(near.columns.y, near.row), 0)) &
                     uvec4(texelFetch(collider_masks, ivec2(near.columns.z, near.row), 0));
        near.bits = mask.xz | mask.yw << 16u;
    }
    bool is_found = near.bits != uvec2(0u);
    if (near.bits.x != 0u)
        near.collider = 64 * near.row + int(take_bit(near.bits.x));
    else if (is_found)
        near.collider = 64 * near.row + 32 + int(take_bit(near.bits.y));
    return is_found;
#endif
}
