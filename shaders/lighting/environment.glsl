// What a liquid reflects and refracts: the host's environment map and background, or else the sky.
#include "common/filter.glsl"
#include "lighting/input.glsl"
#include "lighting/sky.glsl"
#include "lighting/sun_shadow.glsl"

uniform sampler2D background;
uniform samplerCube environment;
uniform bool has_background, has_environment;

// `direction` is in the world's frame.
vec3 environment_radiance(vec3 direction, float roughness)
{
    if (has_environment)
        return decode_radiance(bilinear_cube(environment, direction));
    return sky_radiance(direction, roughness);
}

vec3 background_at(vec4 clip)
{
    return decode_radiance(
        bilinear_uv(background, mirror_inside(0.5 + 0.5 * clip.xy / max(clip.w, 1e-6))));
}
