// Writes a photographer's studio as a panorama, lit for glass and liquid: a glowing backdrop toward
// -z that dark flags frame, so that outlines are dark; softboxes; and the sun as a small lamp.
#include "environment/panorama.glsl"

const float LAMP_RADIUS = 0.03;   // radians
const float SOFTBOX_SHARE = 0.35; // of the sun's strength
const float FLOOR_ALBEDO = 0.12;

uniform vec2 target_size;
uniform vec3 sun_direction, sun_light, sky_light;

// A rectangle that faces the middle, and is brightest in its own. Its half size is at a distance
// of 1.
float panel(vec3 ray, vec3 toward, vec2 half_size, float softness)
{
    vec3 ahead = normalize(toward), right = normalize(cross(ahead, vec3(0.0, 1.0, 0.0)));
    vec2 place = vec2(dot(ray, right), dot(ray, cross(right, ahead))) /
                 (max(dot(ray, ahead), 1e-3) * half_size);
    vec2 inside = 1.0 - smoothstep(1.0 - softness, 1.0, abs(place));
    return inside.x * inside.y * (1.0 - 0.25 * min(dot(place, place), 2.0));
}

vec4 kernel(ivec2 texel)
{
    vec3 ray = panorama_direction((vec2(texel) + 0.5) / target_size);
    vec3 deep = sky_light * sky_light / (sky_light.b + 1e-6), white = vec3(sky_light.b);
    float spot = distance(ray, normalize(vec3(0.0, -0.02, -1.0)));
    vec3 backdrop = 1.1 * deep + 4.4 * mix(sky_light, white, 0.3) * exp(-14.0 * spot * spot);
    vec3 light = 0.05 * deep + backdrop * panel(ray, vec3(0.0, 0.0, -1.0), vec2(0.66, 0.4), 0.45);
    light += SOFTBOX_SHARE * sun_light *
             (7.0 * panel(ray, vec3(0.0, 1.0, -0.25), vec2(0.7, 0.25), 0.08) +
              9.0 * panel(ray, vec3(-1.0, 0.35, 0.1), vec2(0.12, 0.45), 0.1) +
              5.0 * panel(ray, vec3(1.0, 0.4, 0.6), vec2(0.2, 0.3), 0.1));
    vec3 ground = FLOOR_ALBEDO * mix(0.15 * deep, 2.0 * deep, smoothstep(0.0, 0.8, -ray.z));
    light = mix(light, ground, smoothstep(0.1, 0.42, -ray.y));
    return vec4(light + step(distance(ray, sun_direction), LAMP_RADIUS) * sun_light /
                            (LAMP_RADIUS * LAMP_RADIUS),
                1.0);
}
