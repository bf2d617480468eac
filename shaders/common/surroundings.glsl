// What a liquid reflects and refracts: the host's pictures if there are any, or else a plain sky.
#include "common/color.glsl"
#include "common/filter.glsl"

const vec3 GROUND_COLOR = vec3(0.2, 0.17, 0.14);

uniform sampler2D background;
uniform samplerCube environment;
uniform bool has_background, has_environment, srgb_encoded;
uniform vec3 sun_direction, sun_light, sky_light;

vec3 light_of(vec4 texel)
{
    return clamp(srgb_encoded ? srgb_decode(texel.rgb) : texel.rgb, 0.0, 1e4);
}

// What is seen far away along a direction of the world's, but for the sun's own disc.
vec3 far_light(vec3 direction)
{
    if (has_environment)
        return light_of(textureLod(environment, direction, 0.0));
    vec3 haze = mix(sky_light, vec3(luminance(sky_light)), 0.6);
    vec3 sky = mix(2.6 * haze, 1.3 * sky_light, sqrt(max(direction.y, 0.0))) +
               0.4 * sun_light * pow(max(dot(direction, sun_direction), 0.0), 8.0);
    vec2 overhead = direction.xz / (abs(direction.y) + 0.35);
    vec2 billows =
        sin(overhead * mat2(3.1, 1.2, -1.7, 2.6) + 1.4 * sin(overhead.yx * vec2(4.3, 3.7)));
    sky += 0.8 * sun_light * smoothstep(0.2, 1.3, billows.x + billows.y) *
           smoothstep(0.05, 0.3, direction.y);
    vec3 ground = GROUND_COLOR * (sky_light + sun_light * max(sun_direction.y, 0.0));
    return mix(ground, sky, smoothstep(-0.08, 0.08, direction.y));
}

// On a matt surface, with the sun wrapped a little round its edge.
vec3 light_on(vec3 normal)
{
    return sky_light * (0.8 + 0.2 * normal.y) +
           sun_light * max(0.3 + 0.7 * dot(normal, sun_direction), 0.0);
}

vec3 background_at(vec4 clip)
{
    return light_of(
        textureLod(background, mirror_inside(0.5 + 0.5 * clip.xy / max(clip.w, 1e-6)), 0.0));
}
