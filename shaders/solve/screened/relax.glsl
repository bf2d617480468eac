// Reads a level's equations and x. Writes x after a weighted Jacobi sweep.
#include "solve/screened/operator.glsl"

uniform float omega;

vec4 kernel(ivec2 cell)
{
    Equation equation = equation_at(cell);
    vec4 coupling = stiffness * dot(equation.weight, vec4(1.0));
    vec4 diagonal = equation.mass + coupling / omega;
    return equation.x + equation.residual / max(diagonal, 1e-20);
}
