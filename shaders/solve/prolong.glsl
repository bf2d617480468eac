// Reads x of the next coarser level, and b and, unless FROM_ZERO, x of this one. Writes x with that
// correction, and where there are no solids after its first sweep as well.
#define SEVERAL_LEVELS 2
#include "solve/sweep.glsl"

uniform sampler2D right_side;

#if WEIGHTED
#include "solve/correction.glsl"

vec4 kernel(ivec2 texel)
{
    choose_level(1);
    return correction_at(texel);
}
#else
#include "solve/bilinear.glsl"

uniform sampler2D solution, correction;

vec4 coarse_texel(ivec2 texel)
{
    return texelFetch(correction, texel, 0);
}

vec4 kernel(ivec2 texel)
{
    choose_level(1);
    Block x = prolonged(texel);
    choose_level(0);
    x.seam = seam_at(texel);
#if !FROM_ZERO
    Block old = block_at(solution, texel);
    x = Block(old.own + x.own, old.west + x.west, old.east + x.east, old.south + x.south,
              old.north + x.north, x.seam);
#endif
    return sweep(operator_at(texel), texelFetch(right_side, texel, 0), x, omegas[0]);
}
#endif
