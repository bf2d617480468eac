// Reads a panorama. Writes the atlas of host/environment.glsl, by filtered importance sampling
// (Krivanek and Colbert 2008) of Beckmann's lobe, and for the irradiance of the cosine.
#include "common/constants.glsl"
#include "common/filter.glsl"
#include "environment/panorama.glsl"
#include "host/environment.glsl"

uniform sampler2D sunless;
uniform vec2 target_size;

// A place past the edge lies on the other side of a fold.
vec3 direction_at(vec2 place)
{
    place = abs(place.x) > 1.0 ? vec2(2.0 * sign(place.x) - place.x, -place.y) : place;
    place = abs(place.y) > 1.0 ? vec2(-place.x, 2.0 * sign(place.y) - place.y) : place;
    float up = 1.0 - abs(place.x) - abs(place.y);
    place = up >= 0.0 ? place : (1.0 - abs(place.yx)) * (2.0 * step(0.0, place) - 1.0);
    return normalize(vec3(place.x, up, place.y));
}

vec4 kernel(ivec2 texel)
{
    vec2 fraction = (vec2(texel) + 0.5) / target_size.y;
    float level = fraction.x < 1.0   ? 0.0
                  : fraction.y < 0.5 ? 1.0 + floor(4.0 * fraction.y)
                                     : floor(8.0 * fraction.y) - 1.0;
    vec3 tile = tarn_environment_tile(level) * target_size.y;
    vec2 within = vec2(texel) + 0.5 - tile.xy;
    if (within.x > tile.z)
        return vec4(0.0);
    vec3 axis = direction_at(2.0 * (within - 1.0) / (tile.z - 2.0) - 1.0);
    vec3 across =
        normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    mat3 frame = mat3(across, cross(axis, across), axis);

    float roughness = 0.64 * pow(2.5, level - 5.0);
    int count = level < 0.5 ? 1 : level < 2.5 ? 16 : level < 5.5 ? 64 : 256;
    float spacing = level < 0.5 ? 0.0 : min(6.0 * roughness, 2.2) * inversesqrt(float(count));
    float lod = log2(max(spacing, 2.5 / tile.z) * float(textureSize(sunless, 0).y) / PI);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < count; i++) {
        vec2 disc = level < 0.5 ? vec2(1e-9) : spiral(i, count);
        float area = dot(disc, disc);
        vec3 facet = normalize(vec3(disc * roughness * sqrt(-log(1.0 - area) / area), 1.0));
        vec3 ray =
            level > 5.5 ? vec3(disc, sqrt(1.0 - area)) : reflect(vec3(0.0, 0.0, -1.0), facet);
        sum += (level > 5.5 ? 1.0 : max(ray.z, 0.0)) *
               vec4(panorama_at(sunless, frame * ray, lod), 1.0);
    }
    return sum / sum.a;
}
