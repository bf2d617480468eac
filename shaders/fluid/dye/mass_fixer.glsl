// The mass fixer of Bermejo and Conde (2002). Reads the totals of lost dye and of limiter headroom.
// Writes in texel 0 the fraction of its headroom that each dye texel gains in this step, and in
// texel 1 the deficit that is left for the next.
uniform sampler2D totals, mass_fixer;
uniform float fade;

vec4 kernel(ivec2 texel)
{
    vec4 deficit = texelFetch(mass_fixer, ivec2(1, 0), 0) + texelFetch(totals, ivec2(0, 0), 0);
    vec4 limiter_headroom = texelFetch(totals, ivec2(0, 1), 0);
    vec4 restored = clamp(deficit, -limiter_headroom, limiter_headroom);
    return texel.x == 0 ? restored / max(limiter_headroom, 1e-20) : fade * (deficit - restored);
}
