// The light on bubbles, foam and spray.
#include "lighting/environment.glsl"
#include "sph/draw/camera.glsl"
#include "sph/draw/extinction.glsl"

uniform sampler2D air, details; // see sph/draw/sprites
uniform bool has_whitewater;

// The share of the sun that passes the whitewater which lies toward it on the screen.
float whitewater_shadow(vec2 uv, float depth)
{
    vec2 sunward =
        (mat3(to_eye) * sun_direction).xy * focal_pixels() * spacing / clip_w(depth) / vec2(pixels);
    float cover = 0.0;
    for (int i = 1; i <= 3; i++)
        cover += min(textureLod(air, uv + 1.2 * float(i * i) * sunward, 0.0).x, 3.0);
    return exp(-0.3 * cover);
}

// The radiance of something white that scatters to all sides.
vec3 cloud_radiance(Site site)
{
    return 0.8 * sky_irradiance(vec3(0.0, 1.0, 0.0), sky_light) + 0.45 * site.sun * sun_light +
           0.5 * point_irradiance(site.point, vec3(0.0), 1.0);
}
