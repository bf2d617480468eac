// One sweep on a texel: plain Jacobi, or Gauss-Seidel that is red-black within the texel.
#include "solve/operator.glsl"

uniform vec2 omegas[3]; // for each sweep of a level

const Block ZEROS = Block(vec4(0.0), vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), bvec2(false));

// `omega` is the over-relaxation of the red cells, and of the black.
vec4 sweep(Operator a, vec4 b, Block x, vec2 omega)
{
    vec4 d = diagonal(a);
    // A cell that nothing couples to, in a solid or past the edge, is held at zero.
    vec4 coupled = sign(d);

#if JACOBI
    // A closed face counts as a neighbour of equal value, as in the textbook's clamped texture.
    d = max(d, mass + 2.0 * (stiffness.x + stiffness.y));
    return coupled * (x.own + (b - apply(a, x)) / d);
#else
    vec4 gain = coupled / max(d, 1e-20);
    // Where a cell's own weight dominates, plain Gauss-Seidel is exact.
    gain *= mix(omega.xyyx, vec4(1.0), a.own_weight * gain);
    x.own.xw += ((b - apply(a, x)) * gain).xw;
    x.own.yz += ((b - apply(a, x)) * gain).yz;
    return coupled * x.own;
#endif
}
