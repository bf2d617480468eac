// One level's equations. A texel of `coefficients` holds the cell's mass; the weights of its east
// and north faces, times their length over the distance across them; and, on the finest level, f. A
// cell with no mass takes no part. A face on an edge that does not wrap has no weight.
#include "common/neighbors.glsl"

uniform sampler2D coefficients, right_side, solution;
uniform ivec2 cells, ratio;
uniform vec4 stiffness;

struct Equation {
    float mass;
    vec4 weight; // east, west, north, south
    vec4 x, residual;
};

Equation equation_at(ivec2 cell)
{
    ivec2 west = neighbor(cell - X, cells), south = neighbor(cell - Y, cells);
    vec4 own = texelFetch(coefficients, cell, 0), x = texelFetch(solution, cell, 0);
    vec2 has_low = vec2(notEqual(ivec2(west.x, south.y), cell));
    vec4 weight = vec4(own.y, has_low.x * texelFetch(coefficients, west, 0).y, own.z,
                       has_low.y * texelFetch(coefficients, south, 0).z);
    // As differences, so that a uniform x has no residual at all.
    vec4 pull = mat4(texelFetch(solution, neighbor(cell + X, cells), 0) - x,
                     texelFetch(solution, west, 0) - x,
                     texelFetch(solution, neighbor(cell + Y, cells), 0) - x,
                     texelFetch(solution, south, 0) - x) *
                weight;
#if FINEST
    vec4 source = own.x * (own.w - x);
#else
    vec4 source = texelFetch(right_side, cell, 0) - own.x * x;
#endif
    return Equation(own.x, weight, x, source + stiffness * pull);
}
