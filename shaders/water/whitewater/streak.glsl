// For spray.frag: a quad over the streak that a droplet leaves while a shutter is open.
#include "common/quad.glsl"
#include "lighting/sun_shadow.glsl"

const float SHUTTER = 1.0 / 400.0; // seconds
const float LEAST_RADIUS = 0.8;    // pixels: a smaller droplet is drawn fainter instead

out vec2 offset;      // along the streak and across it, in radii
flat out vec3 streak; // half its length in radii, its opacity, and the share of it that is solid
flat out vec3 sun, ambient;
flat out int seed; // of a mist's specks

uniform mat4 world_to_clip;
uniform vec2 viewport;
uniform float lens;

// `droplet` is a position and a radius. Mist has no edge. `along` is its heading in the picture.
vec4 streak_corner(vec4 droplet, vec3 velocity, float opacity, bool is_mist, out vec2 along)
{
    seed = quad_index();
    sun = host_sun_visibility(droplet.xyz) * sun_light;
    ambient = sky_light + 0.6 * point_irradiance(droplet.xyz, vec3(0.0), 1.0);
    vec4 middle = world_to_clip * vec4(droplet.xyz, 1.0);
    vec4 moved = world_to_clip * vec4(0.5 * SHUTTER * velocity, 0.0);

    float w = max(middle.w, 1e-6), true_radius = 0.5 * viewport.y * lens * droplet.w / w;
    float radius = max(true_radius, LEAST_RADIUS);
    vec2 travel = 0.5 * viewport * (moved.xy - middle.xy * moved.w / w) / w;
    float half_length = min(length(travel) / radius, 20.0);
    streak = vec3(half_length, opacity * true_radius / radius * inversesqrt(1.0 + half_length),
                  is_mist ? 0.0 : 0.5);

    along = normalize(travel + vec2(1e-6, 0.0));
    offset = quad_corner() * vec2(1.0 + half_length, 1.0);
    vec2 pixels = radius * (offset.x * along + offset.y * vec2(-along.y, along.x));
    return middle + vec4(2.0 * pixels / viewport * middle.w, 0.0, 0.0);
}
