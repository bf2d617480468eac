// The pressure at the surface, as a height of water: the surface's own height, what presses on it,
// and its tension.
#include "water/shallow/grid.glsl"

uniform sampler2D dimples; // the height at which vortices hold the surface
uniform sampler2D hulls;   // see water/wake.frag
uniform bool has_dimples, has_hulls;
uniform vec2 tension; // along each axis, the surface tension over rho g and a cell's width squared
uniform float sharpening;

// The depths at a cell's east, west, north and south faces, and the heights beyond them.
struct Neighbors {
    vec4 depth, height;
};

float face_depth(vec4 a, vec4 b)
{
    return shared_depth(a, b) + below_sill(a, b);
}

Neighbors neighbors_of(ivec2 cell, vec4 own)
{
    vec4 east = fetch(state, cell + X), west = fetch(state, cell - X),
         north = fetch(state, cell + Y), south = fetch(state, cell - Y);
    vec4 exists =
        vec4(has_face(cell, 0), has_face(cell - X, 0), has_face(cell, 1), has_face(cell - Y, 1));
    return Neighbors(exists * vec4(face_depth(own, east), face_depth(own, west),
                                   face_depth(own, north), face_depth(own, south)),
                     vec4(east.x, west.x, north.x, south.x));
}

// The surface's second difference, to fourth order, since capillary waves are only a few cells
// long.
float curvature_along(ivec2 cell, vec4 own, int axis)
{
    ivec2 along = unit(axis);
    vec4 a = fetch(state, cell - 2 * along), b = fetch(state, cell - along),
         d = fetch(state, cell + along), e = fetch(state, cell + 2 * along);
    vec4 depth = vec4(has_face(cell - 2 * along, axis) * shared_depth(a, b),
                      has_face(cell - along, axis) * shared_depth(b, own),
                      has_face(cell, axis) * shared_depth(own, d),
                      has_face(cell + along, axis) * shared_depth(d, e));
    // A film takes the shape of its bed, whatever its tension.
    vec4 free = smoothstep(0.0, 0.2, depth / cell_size[axis]);
    vec4 rise = free * vec4(b.x - a.x, own.x - b.x, d.x - own.x, e.x - d.x);
    vec2 sharpened = free.yz * (rise.yz + sharpening * (2.0 * rise.yz - rise.xy - rise.zw));
    return sharpened.y - sharpened.x;
}

// A hull's pressure. As the water under it thins, the bed takes the weight.
float hull_head(ivec2 cell, vec4 water)
{
    return has_hulls ? min(fetch(hulls, cell).x, 4.0 * depth_of(water)) : 0.0;
}

float head_at(ivec2 cell, vec4 own)
{
    float pressed = has_dimples ? -texelFetch(dimples, cell, 0).x : 0.0;
    // Nothing presses water down further than the bed.
    return own.x + hull_head(cell, own) +
           min(pressed, max(-own.w, 0.0) + depth_of(own)) * step(dry_depth(), depth_of(own)) -
           dot(tension, vec2(curvature_along(cell, own, 0), curvature_along(cell, own, 1)));
}
