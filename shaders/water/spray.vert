// Reads a list of droplets, two texels each: the position and the radius; then the velocity. Puts a
// quad over the streak that each leaves while a shutter is open.
#include "common/quad.glsl"
#include "lighting/sun_shadow.glsl"

const float SHUTTER = 1.0 / 90.0; // seconds
const float LEAST_RADIUS = 0.8;   // pixels: a smaller droplet is drawn fainter instead

out vec2 offset;      // along the streak and across it, in radii
flat out vec2 streak; // half its length in radii, and its opacity
flat out vec3 light;

uniform sampler2D droplets;
uniform mat4 world_to_clip;
uniform vec2 viewport;
uniform float lens;

void main()
{
    int width = textureSize(droplets, 0).x, index = 2 * quad_index();
    ivec2 texel = ivec2(index % width, index / width);
    vec4 droplet = texelFetch(droplets, texel, 0);
    light = sky_light + 0.6 * (host_sun_visibility(droplet.xyz) * sun_light +
                               point_irradiance(droplet.xyz, vec3(0.0), 1.0));
    vec4 middle = world_to_clip * vec4(droplet.xyz, 1.0);
    vec4 moved =
        world_to_clip * vec4(0.5 * SHUTTER * texelFetch(droplets, texel + ivec2(1, 0), 0).xyz, 0.0);

    float w = max(middle.w, 1e-6), true_radius = 0.5 * viewport.y * lens * droplet.w / w;
    float radius = max(true_radius, LEAST_RADIUS);
    vec2 travel = 0.5 * viewport * (moved.xy - middle.xy * moved.w / w) / w;
    float half_length = min(length(travel) / radius, 20.0);
    streak = vec2(half_length, true_radius / radius * inversesqrt(1.0 + half_length));

    vec2 along = normalize(travel + vec2(1e-6, 0.0));
    offset = quad_corner() * vec2(1.0 + half_length, 1.0);
    vec2 pixels = radius * (offset.x * along + offset.y * vec2(-along.y, along.x));
    gl_Position = middle + vec4(2.0 * pixels / viewport * middle.w, 0.0, 0.0);
}
