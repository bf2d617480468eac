// Writes the environment as the eye sees it: with PICTURE a host's, and else the sky and its sun.
#include "common/constants.glsl"
#include "environment/sky.glsl"
#include "host/environment.glsl"
#include "lighting/output.glsl"

const float ALL_FILTERED = 0.012;       // the blur from which only the atlas is read
const float SUN_RADIUS = 0.00465;       // radians
const float SUN_DISC_RADIANCE = 3000.0; // times its light on white; in life it is 46,000

in vec4 near_point, far_point;
out vec4 target;

uniform sampler2D picture, environment_map;
uniform float strength, blur;

void main()
{
    vec3 ray = normalize(far_point.xyz / far_point.w - near_point.xyz / near_point.w);
    float pixel = max(length(dFdx(ray)), 1e-6), filtered = smoothstep(0.0, ALL_FILTERED, blur);
#if PICTURE
    float lod = log2(max(pixel, 3.0 * blur) * float(textureSize(picture, 0).y) / PI);
    vec3 light = blur < ALL_FILTERED
                     ? strength * panorama_at(picture, to_environment_frame(ray), lod)
                     : vec3(0.0);
#else
    // The sky is slow, and the ground below it has no detail.
    filtered = max(filtered, 1.0 - smoothstep(-0.03, -0.01, ray.y));
    vec3 light = vec3(0.0);
    if (filtered < 1.0) {
        vec4 sky = physical_sky_radiance(ray, max(pixel, 3.0 * blur));
        float disc = 1.0 - smoothstep(-pixel, pixel, distance(ray, sun_direction) - SUN_RADIUS);
        light = sky.rgb +
                sky.a * disc * SUN_DISC_RADIANCE * sun_on_ground * min(SUN_RADIUS / pixel, 1.0);
    }
#endif
    if (filtered > 0.0)
        light = mix(light, tarn_environment_radiance(environment_map, ray, blur), filtered);
    target = to_target(vec4(light, 1.0));
}
