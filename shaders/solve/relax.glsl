// Reads x and b. Writes x after a sweep. FROM_ZERO reads b alone, and for Gauss-Seidel makes two
// sweeps at once.
#include "solve/sweep.glsl"

uniform sampler2D solution, right_side;

vec4 sweep_at(ivec2 texel, Block x)
{
    return sweep(operator_at(texel), texelFetch(right_side, texel, 0), x);
}

vec4 first_sweep(ivec2 texel)
{
    ivec3 home = wrapped_texel(texel);
    return float(home.z) * sweep_at(home.xy, ZEROS);
}

vec4 kernel(ivec2 texel)
{
#if FROM_ZERO && JACOBI
    return first_sweep(texel);
#elif FROM_ZERO
    return sweep_at(texel, block_of(texel, first_sweep(texel),
                                    Sides(first_sweep(texel - X), first_sweep(texel + X),
                                          first_sweep(texel - Y), first_sweep(texel + Y))));
#else
    return sweep_at(texel, block_at(solution, texel));
#endif
}
