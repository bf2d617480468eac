// Reads the state, and the smoothed heads of the last two substeps. Writes the coefficients of
//
//     chi / h - a div(h grad chi) = head / h
//
// for solve/screened, and a guess at chi: extrapolated, since a guess that lags feeds the waves.
#include "water/shallow/head.glsl"

uniform sampler2D smoothed, smoothed_before;
uniform vec4 stiffness;
uniform bool restarts;

vec4 kernel(ivec2 cell, out vec4 guess)
{
    vec4 own = texelFetch(state, cell, 0);
    Neighbors around = neighbors_of(cell, own);
    float head = head_at(cell, own), depth = min(depth_of(own), deepest);

    // The equation is integrated over the cell.
    float area = cell_size.x * cell_size.y;
    vec4 weight = min(around.depth, deepest) * (cell_size.yyxx / cell_size.xxyy);
    float mass = depth > dry_depth() ? area / depth : 0.0;

    // Where the water is too thin to smooth anything, chi is the head.
    vec4 diagonal_weight = (mass + 1e-20) / (mass + 1e-20 + stiffness * dot(weight, vec4(1.0)));
    vec4 last = texelFetch(smoothed, cell, 0);
    vec4 ahead = last + (last - texelFetch(smoothed_before, cell, 0));
    guess = restarts ? vec4(head) : ahead + (head - ahead) * smoothstep(0.9, 0.99, diagonal_weight);
    return vec4(mass, weight.xz, head);
}
