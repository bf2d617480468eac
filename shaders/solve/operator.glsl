// The operator A x = (mass - div stiffness grad) x of one level, on a texel's four cells at once.
#include "common/wrap.glsl"
#include "solve/level.glsl"

const ivec2 X = ivec2(1, 0), Y = ivec2(0, 1);

uniform vec2 stiffness;
uniform sampler2D west_openness, south_openness; // of each cell's faces: 1 where nothing is near
uniform sampler2D anchors;                       // each cell's coupling to no-slip solids

// A value for each side of each of the four cells.
struct Sides {
    vec4 west, east, south, north;
};

// A texel, and the two cells that touch it on each side.
struct Block {
    vec4 own;
    vec2 west, east, south, north;
    bvec2 seam; // an odd, periodic axis ends in the middle of this texel
};

struct Operator {
    Sides weight;
    vec4 own_weight;
    vec4 in_grid; // 0 in the lanes that are past the edge
};

// A texel, wrapped or clamped into the level. z is 0 if it lies past a border that does not wrap.
ivec3 wrapped_texel(ivec2 texel)
{
    ivec2 size = (cells + 1) >> 1;
#if WRAP_X
    texel.x = wrap_index(texel.x, size.x);
#endif
#if WRAP_Y
    texel.y = wrap_index(texel.y, size.y);
#endif
    ivec2 inside = clamp(texel, ivec2(0), size - 1);
    return ivec3(inside, inside == texel);
}

vec4 texel_or_zero(sampler2D field, ivec2 texel)
{
    ivec3 home = wrapped_texel(texel);
    return texelFetch(field, home.xy, 0) * float(home.z);
}

bvec2 odd_periodic_axes()
{
    return bvec2(WRAP_X == 1 && (cells.x & 1) == 1, WRAP_Y == 1 && (cells.y & 1) == 1);
}

bvec2 seam_at(ivec2 texel)
{
    bvec2 odd = odd_periodic_axes();
    return bvec2(odd.x && texel.x == cells.x >> 1, odd.y && texel.y == cells.y >> 1);
}

// `around` holds the four texels beside this one.
Block block_of(ivec2 texel, vec4 own, Sides around)
{
    bvec2 odd = odd_periodic_axes();
    return Block(own, odd.x && texel.x == 0 ? around.west.xz : around.west.yw, around.east.xz,
                 odd.y && texel.y == 0 ? around.south.xy : around.south.zw, around.north.xy,
                 seam_at(texel));
}

Block block_at(sampler2D field, ivec2 texel)
{
    return block_of(texel, texel_or_zero(field, texel),
                    Sides(texel_or_zero(field, texel - X), texel_or_zero(field, texel + X),
                          texel_or_zero(field, texel - Y), texel_or_zero(field, texel + Y)));
}

Sides neighbors_of(Block x)
{
    vec2 east = x.seam.x ? x.east : x.own.yw, north = x.seam.y ? x.north : x.own.zw;
    return Sides(vec4(x.west.x, x.own.x, x.west.y, x.own.z),
                 vec4(east.x, x.east.x, east.y, x.east.y), vec4(x.south, x.own.xy),
                 vec4(north, x.north));
}

// Openness, of at least `leak`, over distance, for each face.
Sides couplings_at(ivec2 texel, float leak, sampler2D west_faces, sampler2D south_faces)
{
    ivec2 cell = 2 * texel;
    vec3 x = vec3(inverse_distance_at(cell.x, 0), inverse_distance_at(cell.x + 1, 0),
                  inverse_distance_at(cell.x + 2, 0));
    vec3 y = vec3(inverse_distance_at(cell.y, 1), inverse_distance_at(cell.y + 1, 1),
                  inverse_distance_at(cell.y + 2, 1));
    Sides coupling = Sides(x.xyxy, x.yzyz, y.xxyy, y.yyzz);
#if WEIGHTED
    ivec2 last = cells >> 1;
    vec4 west = texelFetch(west_faces, min(texel, last), 0);
    vec4 south = texelFetch(south_faces, min(texel, last), 0);
    vec4 east = texelFetch(west_faces, min(texel + X, last), 0);
    vec4 north = texelFetch(south_faces, min(texel + Y, last), 0);
    coupling.west *= max(west, leak);
    coupling.east *= max(vec4(west.y, east.x, west.w, east.z), leak);
    coupling.south *= max(south, leak);
    coupling.north *= max(vec4(south.zw, north.xy), leak);
#endif
    return coupling;
}

Operator operator_with(ivec2 texel, float leak)
{
    ivec2 cell = 2 * texel;
#if !WEIGHTED
    // Nearly every texel is away from the borders, where there is nothing to work out.
    if (SHORTCUTS == 1 && all(greaterThan(cell, ivec2(0))) && all(lessThan(cell + 3, cells)))
        return Operator(Sides(stiffness.xxxx, stiffness.xxxx, stiffness.yyyy, stiffness.yyyy),
                        vec4(mass), vec4(1.0));
#endif
    vec4 width = vec2(width_of(cell.x, 0), width_of(cell.x + 1, 0)).xyxy;
    vec4 height = vec2(width_of(cell.y, 1), width_of(cell.y + 1, 1)).xxyy;
    vec4 across = stiffness.x * height, up = stiffness.y * width;
    Sides coupling = couplings_at(texel, leak, west_openness, south_openness);

    Operator a;
    a.weight = Sides(coupling.west * across, coupling.east * across, coupling.south * up,
                     coupling.north * up);
    a.own_weight = mass * width * height;
#if ANCHORED
    a.own_weight += stiffness.x * texelFetch(anchors, min(texel, cells >> 1), 0);
#endif
    a.in_grid = sign(width * height);
    return a;
}

Operator operator_at(ivec2 texel)
{
    return operator_with(texel, 0.0);
}

// As differences, so that a large constant in x costs no precision.
vec4 apply(Operator a, Block x)
{
    Sides around = neighbors_of(x);
    return a.in_grid *
           (a.own_weight * x.own + a.weight.west * (x.own - around.west) +
            a.weight.east * (x.own - around.east) + a.weight.south * (x.own - around.south) +
            a.weight.north * (x.own - around.north));
}

vec4 diagonal(Operator a)
{
    return a.in_grid *
           (a.own_weight + a.weight.west + a.weight.east + a.weight.south + a.weight.north);
}
