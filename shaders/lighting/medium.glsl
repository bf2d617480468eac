// Light in a participating medium. Coefficients are per metre.

// The Beer-Lambert law.
vec3 transmittance(vec3 extinction, float path)
{
    return exp(-extinction * path);
}

// Exponential fog.
vec3 apply_fog(vec3 radiance, vec3 fog_radiance, float optical_depth)
{
    return mix(fog_radiance, radiance, exp(-optical_depth));
}
