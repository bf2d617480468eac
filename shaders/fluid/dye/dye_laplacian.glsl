// Reads the dye. Writes the right side of implicit diffusion for one channel, as in
// velocity_laplacian.glsl.
#include "fluid/unknowns.glsl"

uniform sampler2D dye;
uniform vec4 channel;
uniform vec2 stiffness;

float amount_at(ivec2 texel)
{
    return dot(channel, texelFetch(dye, wrap_or_clamp(texel, dye_grid), 0));
}

float difference(ivec2 texel, ivec2 side)
{
    return is_free(texel + side, SYSTEM_DYE) ? amount_at(texel + side) - amount_at(texel) : 0.0;
}

float laplacian(ivec2 texel)
{
    if (any(greaterThanEqual(texel, dye_grid)) || !is_free(texel, SYSTEM_DYE))
        return 0.0;
    return dot(stiffness, vec2(difference(texel, -unit(0)) + difference(texel, unit(0)),
                               difference(texel, -unit(1)) + difference(texel, unit(1))));
}

vec4 kernel(ivec2 texel)
{
    return PACKED(laplacian, texel);
}
