// Reads a list of droplets, two texels each: the position and the radius; then the velocity. Each
// is drawn as a cluster of specks that drift apart, in a puff of mist. A speck's quad covers the
// streak that it leaves while a shutter is open.
#include "common/noise.glsl"
#include "common/quad.glsl"
#include "lighting/sun_shadow.glsl"

const float SHUTTER = 1.0 / 160.0; // seconds
const float CLUSTER = 16.0;        // radii across
const float MIST = 0.028;          // its opacity
const float LEAST_RADIUS = 0.8;    // pixels: a smaller droplet is drawn fainter instead

out vec2 offset;      // along the streak and across it, in radii
flat out vec3 streak; // half its length in radii, its opacity, and the share of it that is solid
flat out vec3 light;

uniform sampler2D droplets;
uniform mat4 world_to_clip;
uniform vec2 viewport;
uniform float lens;

void main()
{
    int width = textureSize(droplets, 0).x, index = 2 * (quad_index() / SPECKS),
        speck = quad_index() % SPECKS;
    ivec2 texel = ivec2(index % width, index / width);
    vec4 droplet = texelFetch(droplets, texel, 0);
    vec3 velocity = texelFetch(droplets, texel + ivec2(1, 0), 0).xyz;
    // Its radius is all that stays the same as it flies.
    vec3 own = hash(ivec2(floatBitsToInt(droplet.w), speck), 0) - 0.5;
    bool is_mist = speck == 0;
    droplet.xyz += CLUSTER * droplet.w * (own + own.zxy * velocity.y / (1.0 + abs(velocity.y)));
    droplet.w *= is_mist ? 1.7 * CLUSTER : 1.0 / (1.0 + 0.4 * float(speck));
    light = sky_light + 0.6 * (host_sun_visibility(droplet.xyz) * sun_light +
                               point_irradiance(droplet.xyz, vec3(0.0), 1.0));
    vec4 middle = world_to_clip * vec4(droplet.xyz, 1.0);
    vec4 moved = world_to_clip * vec4(0.5 * SHUTTER * velocity, 0.0);

    float w = max(middle.w, 1e-6), true_radius = 0.5 * viewport.y * lens * droplet.w / w;
    float radius = max(true_radius, LEAST_RADIUS);
    vec2 travel = 0.5 * viewport * (moved.xy - middle.xy * moved.w / w) / w;
    float half_length = min(length(travel) / radius, 20.0);
    streak =
        vec3(half_length, true_radius / radius * (is_mist ? MIST : inversesqrt(1.0 + half_length)),
             is_mist ? 0.0 : 0.5);

    vec2 along = normalize(travel + vec2(1e-6, 0.0));
    offset = quad_corner() * vec2(1.0 + half_length, 1.0);
    vec2 pixels = radius * (offset.x * along + offset.y * vec2(-along.y, along.x));
    gl_Position = middle + vec4(2.0 * pixels / viewport * middle.w, 0.0, 0.0);
}
