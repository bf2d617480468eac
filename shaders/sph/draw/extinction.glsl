// Extinction and Beer-Lambert transmittance, from a texel of the thickness.
#include "lighting/brdf.glsl"
#include "lighting/medium.glsl"

uniform sampler2D thickness;
uniform vec3 absorption;
uniform float spacing, color_depth, turbidity;

vec3 extinction_of(vec4 layer)
{
    return absorption + turbidity + layer.rgb / (max(layer.a, 1e-3) * color_depth);
}

vec3 transmittance_of(vec4 layer)
{
    return transmittance(extinction_of(layer), spacing * layer.a);
}
