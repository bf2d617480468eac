// Writes one damped Jacobi sweep of the coarsest level as two matrices: S, which maps b to x from a
// zero guess, and the error propagation matrix M.
#include "solve/matrix.glsl"
#include "solve/operator.glsl"

const float DAMPING = 0.8;
// The least openness of a face. Coarsening can disconnect a region, which would make the operator
// singular there.
const float LEAK = 1e-3;

vec4 unit_at(ivec2 texel, int cell)
{
    ivec3 home = wrapped_texel(texel);
    return vec4(equal(ivec4(0, 1, 2, 3), ivec4(cell & 3))) *
           float(home.z == 1 && home.xy == texel_of(cell >> 2));
}

vec4 kernel(ivec2 entry, out vec4 error_map)
{
    ivec2 texel = texel_of(entry.x);
    Operator a = operator_with(texel, mass == 0.0 ? LEAK : 0.0);
    Block x = block_of(texel, unit_at(texel, entry.y),
                       Sides(unit_at(texel - X, entry.y), unit_at(texel + X, entry.y),
                             unit_at(texel - Y, entry.y), unit_at(texel + Y, entry.y)));
    vec4 coupled = sign(diagonal(a)), gain = DAMPING * coupled / max(diagonal(a), 1e-20);
    error_map = coupled * x.own - gain * apply(a, x);
    return gain * x.own;
}
