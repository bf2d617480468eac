// The sun's shadows: a depth map of what is opaque, and a transmittance map of the liquids. SHADOWS
// and VOLUMES say whether there is each. With BAKED, what moves has a depth map of its own.
#include "common/filter.glsl"

const float SUN_WIDTH = 0.04; // of penumbra for each metre of height
const int BLOCKER_TAPS = 4, MOVING_TAPS = 4, TRANSMITTANCE_TAPS = 6;

uniform sampler2DShadow shadow_map, moving_shadow_map;
uniform sampler2D shadow_depth, sun_transmittance;
uniform mat4 world_to_shadow, world_to_transmittance;
uniform vec3 beam_shear;
uniform vec2 penumbra; // the least and the most, in metres
uniform float transmittance_blur;
uniform bool has_moving_casters;

// Under water the sun's ray is bent. This moves a point to where the straight ray would find it.
vec3 unrefracted(vec3 position)
{
    return position + beam_shear * max(-position.y, 0.0);
}

vec3 map_coordinates(mat4 world_to_map, vec3 position)
{
    return 0.5 + 0.5 * (world_to_map * vec4(position, 1.0)).xyz;
}

// Percentage-closer soft shadows, or PCSS (Fernando 2005): sharp where they touch what casts them,
// and wider with distance. A bake gets 0 where nothing is found to cast one.
float pcss_penumbra_width(vec3 place, vec3 map_per_metre)
{
    float gap = 0.0, blockers = 1e-3;
    for (int i = 0; i < BLOCKER_TAPS; i++) {
        vec2 uv = place.xy + spiral(i, BLOCKER_TAPS) * penumbra.y * map_per_metre.xy;
        float above = place.z - textureLod(shadow_depth, uv, 0.0).r;
        gap += max(above, 0.0) / map_per_metre.z;
        blockers += step(0.0, above);
    }
#ifdef BAKING
    if (blockers < 1.0)
        return 0.0;
#endif
    return clamp(SUN_WIDTH * gap / blockers, penumbra.x, penumbra.y);
}

vec3 shadow_map_scale()
{
    return 0.5 * vec3(world_to_shadow[0].x, world_to_shadow[2].y, -world_to_shadow[1].z);
}

// Percentage-closer filtering, or PCF (Reeves et al. 1987), with a normal offset.
float opaque_visibility(vec3 position, vec3 normal)
{
#if SHADOWS
    vec3 map_per_metre = shadow_map_scale();
    float texel =
        1.0 / (float(textureSize(shadow_map, 0).x) * min(map_per_metre.x, map_per_metre.y));
    // A wall is steep in the map, so it needs to be stepped further from.
    position += normal * max(penumbra.x, 0.8 * texel) * (0.5 + 1.75 * (1.0 - abs(normal.y)));
    vec3 place = map_coordinates(world_to_shadow, unrefracted(position));
    if (any(greaterThan(abs(place.xy - 0.5), vec2(0.49))))
        return 1.0;
    float width = PCSS == 1 ? pcss_penumbra_width(place, map_per_metre) : penumbra.x;
    place.z -= 1.5 * width * (1.0 - normal.y * normal.y) * map_per_metre.z;

#ifdef BAKING
    if (width == 0.0)
        return textureLod(shadow_map, place, 0.0);
#endif
    float lit = 0.0;
    for (int i = 0; i < PCF_TAPS; i++)
        lit += textureLod(shadow_map,
                          vec3(place.xy + spiral(i, PCF_TAPS) * width * map_per_metre.xy, place.z),
                          0.0);
    return lit / float(PCF_TAPS);
#else
    return 1.0;
#endif
}

// `blur` is a fraction of the map.
vec3 filtered_transmittance(sampler2D map, vec2 uv, float blur)
{
    if (uv != clamp(uv, 0.0, 1.0))
        return vec3(1.0);
    float level = log2(blur * float(textureSize(map, 0).x));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TRANSMITTANCE_TAPS; i++)
        sum += textureLod(map, uv + blur * spiral(i, TRANSMITTANCE_TAPS), level).rgb;
    return sum / float(TRANSMITTANCE_TAPS);
}

// The map's alpha is how near the light the liquids begin, and 0 where there are none.
vec3 volume_transmittance(vec3 position)
{
#if SHADOWS && VOLUMES
    vec3 place = map_coordinates(world_to_transmittance, unrefracted(position));
    if (textureLod(sun_transmittance, place.xy, 0.0).a <= max(1.0 - place.z, 0.0))
        return vec3(1.0);
    return filtered_transmittance(sun_transmittance, place.xy, transmittance_blur);
#else
    return vec3(1.0);
#endif
}

// The share of sunlight that gets past all that is not baked. `normal` may be zeros for what is.
vec3 moving_visibility(vec3 position, vec3 normal)
{
    float lit = 1.0;
#if SHADOWS && BAKED
    if (!has_moving_casters)
        return volume_transmittance(position);
    vec3 map_per_metre = shadow_map_scale();
    float width =
        max(1.4 * penumbra.x, 1.0 / (float(textureSize(moving_shadow_map, 0).x) * map_per_metre.x));
    vec3 place = map_coordinates(world_to_shadow, unrefracted(position + 2.0 * width * normal));
    if (all(lessThan(abs(place.xy - 0.5), vec2(0.49)))) {
        lit = 0.0;
        for (int i = 0; i < MOVING_TAPS; i++)
            lit += textureLod(moving_shadow_map,
                              place + vec3(spiral(i, MOVING_TAPS) * width * map_per_metre.xy, 0.0),
                              0.0) /
                   float(MOVING_TAPS);
    }
#endif
    return lit * volume_transmittance(position);
}

// The share of sunlight that reaches a point. Where a liquid focuses it, that is over 1.
vec3 sun_visibility(vec3 position, vec3 normal)
{
    return opaque_visibility(position, normal) * moving_visibility(position, normal);
}
