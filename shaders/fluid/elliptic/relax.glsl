// Reads x and b. Writes x after a sweep: plain Jacobi, or Gauss-Seidel that is red-black within the
// texel. FROM_ZERO reads b alone, and for Gauss-Seidel makes two sweeps at once.
#include "fluid/elliptic/operator.glsl"

uniform sampler2D solution, right_side;

vec4 sweep(ivec2 texel, Block x)
{
    Operator a = operator_at(texel);
    vec4 b = texelFetch(right_side, texel, 0), d = diagonal(a);
    // A cell that nothing couples to, in a solid or past the edge, is held at zero.
    vec4 coupled = sign(d);

#if JACOBI
    // A closed face counts as a neighbour of equal value, as in the textbook's clamped texture.
    d = max(d, mass + 2.0 * (stiffness.x + stiffness.y));
    return coupled * (x.own + (b - apply(a, x)) / d);
#else
    vec4 gain = coupled / max(d, 1e-20);
    x.own.xw += ((b - apply(a, x)) * gain).xw;
    x.own.yz += ((b - apply(a, x)) * gain).yz;
    return coupled * x.own;
#endif
}

vec4 first_sweep(ivec2 texel)
{
    ivec3 home = home_of(texel);
    return float(home.z) * sweep(home.xy, Block(vec4(0.0), vec2(0.0), vec2(0.0), vec2(0.0),
                                                vec2(0.0), bvec2(false)));
}

vec4 kernel(ivec2 texel)
{
#if FROM_ZERO && JACOBI
    return first_sweep(texel);
#elif FROM_ZERO
    return sweep(texel, block_of(texel, first_sweep(texel),
                                 Sides(first_sweep(texel - X), first_sweep(texel + X),
                                       first_sweep(texel - Y), first_sweep(texel + Y))));
#else
    return sweep(texel, block_at(solution, texel));
#endif
}
