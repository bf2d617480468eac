// The physical sky in a direction, without the sun's disc: clear air, a deck of cumulus that is
// traced through a few layers, and the ground.
#include "common/color.glsl"
#include "environment/air.glsl"
#include "environment/panorama.glsl"

const float CLOUD_TILES = 0.085; // across the deck's own height
const float CLOUD_DEPTH = 0.42;  // likewise
const int CLOUD_LAYERS = 20;
const float TALLEST_BILLOW = 0.95, OPAQUE = 0.998;

uniform sampler2D sky_table, cloud_noise;
uniform vec3 sun_on_clouds, sun_on_ground, ground_color;
uniform float cloud_cover, aerosol;
uniform vec2 cloud_shift;

vec3 clear_radiance(vec3 direction)
{
    return textureLod(sky_table, sky_table_uv(direction), 0.0).rgb;
}

// What the cover adds to the noise.
float coverage_bias()
{
    return -0.5 + 0.42 * (cloud_cover - 0.5) + 0.3 * pow(cloud_cover, 6.0) -
           0.2 * pow(1.0 - cloud_cover, 12.0);
}

// How high the cloud over a point of the deck stands, from 0 to about 1. Its billows differ at
// each height `up`. They are not looked up if even the tallest would leave it under `min_height`.
float cloud_top(vec2 uv, float up, float lod, float min_height)
{
    vec4 broad = textureLod(cloud_noise, uv, lod);
    float bulk = broad.r + 0.22 * (broad.g - 1.03) + coverage_bias();
    if (4.5 * (bulk + 0.176 * TALLEST_BILLOW) < min_height)
        return -1.0;
    float fine = textureLod(cloud_noise, 4.3 * uv + 0.12 * broad.zw + 0.09 * up, lod + 2.1).g;
    fine += 0.45 * (textureLod(cloud_noise, 13.7 * uv - 0.31 * up, lod + 3.8).g - 0.57);
    return 4.5 * (bulk + 0.176 * fine);
}

// Premultiplied. `pixel` is the angle that it is averaged over.
vec4 cloud_radiance(vec3 direction, float pixel)
{
    vec3 own = to_environment_frame(direction), sun = to_environment_frame(sun_direction);
    float reach = 1.0 / (sqrt(own.y * own.y + 0.004) + 0.5 * own.y + 0.03) * 1.5;
    float lod = log2(pixel * pow(reach, 1.5) * CLOUD_TILES * float(textureSize(cloud_noise, 0).x));
    vec2 sunward = CLOUD_TILES * 0.16 * sun.xz / (max(sun.y, 0.0) + 0.5);
    float cosine = dot(own, sun), forward = 0.06 / pow(1.36 - 1.2 * cosine, 1.5);
    vec3 skylight = 1.1 * clear_radiance(vec3(-sun_direction.z, 0.45, sun_direction.x)) +
                    0.085 * sun_on_clouds * (0.3 + max(sun.y, 0.0));

    vec4 sum = vec4(0.0);
    for (int i = 0; i < CLOUD_LAYERS && cloud_cover > 0.0 && sum.a < OPAQUE; i++) {
        float up = float(i) / float(CLOUD_LAYERS);
        vec2 uv = own.xz * (reach + CLOUD_DEPTH * up * min(reach, 1.8)) * CLOUD_TILES + cloud_shift;
        float over = cloud_top(uv, up, lod, 0.8 * up * up) - 0.8 * up * up;
        if (over <= 0.0)
            continue;
        float cover = 0.42 * smoothstep(0.0, 0.3, over);
        float shade =
            max(cloud_top(uv + sunward, up, lod + 0.5, 0.8 * up + 0.1) - 0.8 * up - 0.1, 0.0) +
            0.35 * max(over, 0.0) * (1.0 - up);
        vec3 light =
            skylight * (1.0 + 0.5 * up) +
            sun_on_clouds * (0.3 / (1.0 + 5.0 * shade) + (0.22 + forward) * exp(-5.0 * shade));
        sum += (1.0 - sum.a) * cover * vec4(light, 1.0);
    }
    return sum * exp(-reach * (0.012 + 0.3 * aerosol));
}

// Its alpha is how much of the sun would show there.
vec4 physical_sky_radiance(vec3 direction, float pixel)
{
    vec3 above = vec3(direction.x, max(direction.y, 0.0), direction.z) + vec3(0.0, 1e-6, 0.0);
    vec4 clouds = cloud_radiance(normalize(above), pixel);
    vec3 light = clouds.rgb + (1.0 - clouds.a) * clear_radiance(above);
    vec3 daylight =
        clear_radiance(vec3(-sun_direction.z, 0.4, sun_direction.x)) +
        mix(sun_on_ground, 0.3 * sun_on_clouds, cloud_cover) * max(sun_direction.y, 0.0);
    float near = 1.0 - exp(min(direction.y, 0.0) * 25.0);
    vec3 horizon =
        direction.y < 0.0 ? mix(light, clear_radiance(above), min(8.0 * near, 1.0)) : light;
    return vec4(mix(horizon, ground_color * daylight, near),
                step(0.0, direction.y) * (1.0 - 0.9 * clouds.a));
}
