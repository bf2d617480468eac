// Writes the sky of lighting/sky.glsl for a direct view, with clouds in full detail.
#include "lighting/sky.glsl"
#include "renderer/camera.glsl"

const vec2 CLOUD_COVER = vec2(0.43, 0.66);

in vec2 screen_uv;
out vec4 target;

uniform sampler2D clouds;
uniform vec3 fog_color;

void main()
{
    vec3 ray = eye_ray(screen_uv);
    // A pool has its own fog, in place of the haze.
    vec3 horizon = POOL == 1 ? fog_color : horizon_radiance(ray);
    vec3 clear = POOL == 1 ? clear_sky_radiance(ray, 0.0) : horizon;
    float height = max(ray.y, 0.0);
    vec2 overhead = 0.22 * ray.xz / (height + 0.18) + vec2(0.13, 0.55);
    float density = texture(clouds, overhead).r;
    float shade = texture(clouds, overhead + 0.015 * sun_direction.xz).r - density;
    vec3 cloud = 1.6 * sky_light + sun_light * clamp(1.0 - 5.0 * shade, 0.3, 1.5) *
                                       (0.5 + 20.0 * height * height * (1.0 - height));
    vec3 color = mix(clear, cloud, smoothstep(CLOUD_COVER.x, CLOUD_COVER.y, density));
    target = vec4(mix(color, horizon, exp(-9.0 * height)), 1.0);
}
