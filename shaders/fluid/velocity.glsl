// Reading the staggered velocity. Texel (i, j) holds face (i, j) of both axes. Its last row has no
// x faces and its last column no y faces: those hold copies, so that filtering works at the edges.
#include "common/filter.glsl"
#include "fluid/domain.glsl"

uniform sampler2D velocity;
uniform vec2 edge_velocity[4]; // left, right, bottom, top

ivec2 wrap_or_clamp_face(ivec2 face, int axis)
{
    return wrap_or_clamp(face, WRAPS[axis] ? grid : grid + unit(axis));
}

bool is_no_slip(int edge)
{
    return edge == WALL || edge == INFLOW;
}

// Past a no-slip edge it is mirrored, so that the edge itself has the edge's velocity.
float face_velocity(ivec2 face, int axis)
{
    int across = 1 - axis;
    float value = texelFetch(velocity, wrap_or_clamp_face(face, axis), 0)[axis];
    if (far_from_edges)
        return value;
    if (is_no_slip(LOW_EDGE[across]) && face[across] < 0)
        return 2.0 * edge_velocity[2 * across][axis] - value;
    if (is_no_slip(HIGH_EDGE[across]) && face[across] >= grid[across])
        return 2.0 * edge_velocity[2 * across + 1][axis] - value;
    return value;
}

float component_at(vec2 position, int axis)
{
    vec2 index = position - 0.5 * vec2(unit(1 - axis));
    index = mix(index, mod(index, vec2(grid)), WRAPS);
#if FILTER_32F
    return textureLod(velocity, (index + 0.5) * (1.0 / vec2(grid + 1)), 0.0)[axis];
#else
    return bilinear_exact(velocity, index)[axis];
#endif
}

vec2 velocity_at(vec2 position)
{
    return vec2(component_at(position, 0), component_at(position, 1));
}

// A face's own component needs no filtering.
vec2 velocity_on(ivec2 face, int axis)
{
    float own = texelFetch(velocity, wrap_or_clamp_face(face, axis), 0)[axis],
          other = component_at(face_position(face, axis), 1 - axis);
    return axis == 0 ? vec2(own, other) : vec2(other, own);
}

// The divergence of a cell, times the cell size.
float divergence_of(ivec2 cell)
{
    vec2 low = texelFetch(velocity, cell, 0).xy;
    return (texelFetch(velocity, cell + unit(0), 0).x - low.x) +
           (texelFetch(velocity, cell + unit(1), 0).y - low.y);
}

// The curl at a corner of the cells, times the cell size.
float curl_of(ivec2 corner)
{
    return (face_velocity(corner, 1) - face_velocity(corner - unit(0), 1)) -
           (face_velocity(corner, 0) - face_velocity(corner - unit(1), 0));
}
