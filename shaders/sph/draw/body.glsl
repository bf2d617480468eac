// What the liquid takes out of light, from a texel of the thickness.
#include "lighting/brdf.glsl"
#include "lighting/medium.glsl"

uniform sampler2D veil;
uniform vec3 absorption;
uniform float spacing, color_depth, turbidity;

vec3 extinction_of(vec4 thickness)
{
    return absorption + turbidity + thickness.rgb / (max(thickness.a, 1e-3) * color_depth);
}

vec3 passed_by(vec4 thickness)
{
    return transmittance(extinction_of(thickness), spacing * thickness.a);
}
