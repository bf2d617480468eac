// A surface beside the water, lit by the sun and the sky. With WET, it may be under the water,
// which refracts, focuses and absorbs the light on its way down.
#include "lighting/medium.glsl"
#include "renderer/surface.glsl"

const vec3 GROUND_BOUNCE = LAND == 1 ? vec3(0.14, 0.15, 0.09) : vec3(0.3, 0.25, 0.19);
const vec3 WATER_BOUNCE = LAND == 1 ? vec3(0.09, 0.14, 0.12) : vec3(0.16, 0.4, 0.48);
const float REFLECTED_CAUSTICS = 0.6, WET_SHINE = 0.5;
const float DISPERSION = 0.0035,
            WIDE_DISPERSION = 0.008; // how far red and blue part, for each metre of depth

uniform sampler2D caustics, ripples, flow, high_water;
uniform bool has_caustics, has_high_water;
uniform vec3 sunbeam, fog_color, absorption;
uniform vec2 water_size;
uniform float fog_density, floor_depth, unit;
uniform float shore_unit; // on land: a stage unit that does not grow with a wide water

bool is_always_dry = false; // inside a hull, or of a kind that is never wet
float far_sunlight = 1.0;   // the share that gets past what the shadow map lacks

// The water's level over this point.
float water_level()
{
    if (is_always_dry)
        return -1e9;
#if LAND
    vec2 uv = vec2(position.x, -position.z) / water_size;
    if (uv == clamp(uv, 0.0, 1.0))
        return textureLod(flow, uv, 0.0).w > 0.0 ? textureLod(ripples, uv, 0.0).z : -1e9;
#endif
    return 0.0;
}

#ifdef SCREEN_SPACE
float caustics_level = 0.0;
#define CAUSTICS_AT(place, blur) textureLod(caustics, place, max(caustics_level + blur, 0.0))
#else
#define CAUSTICS_AT(place, blur) texture(caustics, place, blur)
#endif

// What is left of the sun's light and of the sky's, this far under the water.
mat2x3 water_filter(float level)
{
    // From the pixel's centre, since the lookups take derivatives.
    float centre_depth = max(level - centre_position.y, 0.0), depth = max(level - position.y, 0.0);
    vec3 entry = centre_position + sunbeam * centre_depth / sunbeam.y;
    vec2 place = vec2(entry.x, -entry.z) / water_size;
    vec2 dispersion = (has_environment_map ? WIDE_DISPERSION : DISPERSION) * centre_depth *
                      vec2(sunbeam.x, -sunbeam.z) / water_size;
    // Nearer the surface the caustics are out of focus. On a bed they are computed for each depth.
    float blur = LAND == 1 ? 0.0 : 3.0 * max(1.0 - centre_depth / floor_depth, 0.0);
    vec3 gathered = vec3(CAUSTICS_AT(place + dispersion, blur).r, CAUSTICS_AT(place, blur).g,
                         CAUSTICS_AT(place - dispersion, blur).b);
    vec3 overhead = textureLod(caustics, vec2(position.x, -position.z) / water_size, 5.0).rgb;
    if (LAND == 1) {
        vec2 inside = smoothstep(0.0, 0.08, 0.5 - abs(place - 0.5));
        gathered = mix(vec3(1.0), gathered, inside.x * inside.y);
        overhead = mix(vec3(1.0), overhead, inside.x * inside.y);
    }

    mat2x3 passed = mat2x3(transmittance(absorption, depth / sunbeam.y),
                           transmittance(absorption, 1.2 * depth));
    return has_caustics ? matrixCompMult(passed, mat2x3(gathered, 0.55 + 0.45 * min(overhead, 1.0)))
                        : passed;
}

// From 0 to 1. A pool's is so only where the ripples reach.
float dampness(float level)
{
#if !LAND
    if (has_high_water)
        level = bilinear_uv(high_water, vec2(position.x, -position.z) / water_size).r;
#endif
    float above = is_always_dry
                      ? 1.0
                      : (position.y - max(level, 0.0)) / (LAND == 1 ? shore_unit / 2.6 : unit);
    return 1.0 - smoothstep(0.01, 0.022, above);
}

// What is not glazed is darker where it is wet, and so under a thin sheet of water too.
float wet_shade(float gloss, float damp, float depth)
{
    float sunken = float(LAND) * mix(0.64, 0.35, smoothstep(0.015, 0.1, depth));
    return 1.0 - (1.0 - gloss) * (depth > 0.0 ? sunken : (LAND == 1 ? 0.64 : 0.35) * damp);
}

// The sunlight that the ripples mirror onto walls and hulls, as a fraction of the sky's. The
// refracted caustics approximate its pattern.
vec3 reflected_caustics(vec3 normal, float level)
{
    vec3 mirrored = sun_direction * vec3(1.0, -1.0, 1.0);
    float height = position.y - max(level, 0.0);
    // Straight out from the wall: along the ray, the pattern would be drawn out into streaks.
    vec3 source = position + normal * (0.1 * floor_depth + 1.6 * height);
    vec2 place = vec2(source.x, -source.z) / water_size;
    if (place != clamp(place, 0.0, 1.0) || level < -1e8 || !has_environment_map || !has_caustics)
        return vec3(0.0);
    float gathered = textureLod(caustics, place, 0.5).g;
    return REFLECTED_CAUSTICS * sun_light / (sun_light + sky_light + 1e-6) * gathered * gathered *
           lambert(normal, mirrored) * exp(-2.0 * height / floor_depth);
}

vec3 outdoor_radiance(Surface surface)
{
    vec3 normal = surface.normal, to_eye = eye_position() - position;
    float eye_distance = length(to_eye);
    to_eye /= eye_distance;
    Light light = Light(sun_direction, far_sunlight * sun_light,
                        sky_irradiance(vec3(normal.x, abs(normal.y) + 0.3, normal.z), sky_light),
                        GROUND_BOUNCE * level_sun_irradiance());
#if WET
#ifdef BAKING
    // What is baked is lit as under clear water at rest.
    bool is_sunken = position.y < 0.0 && !is_always_dry;
    light.bounce = is_always_dry ? light.bounce : WATER_BOUNCE * level_sun_irradiance();
#else
    float level = water_level();
    bool is_sunken = position.y < level;
    light.bounce = WATER_BOUNCE * level_sun_irradiance();
#endif
    if (is_sunken) {
        light.direction = sunbeam;
        light.sun *= max(sun_direction.y, 0.0) / sunbeam.y;
        surface.shine = surface.metalness = 0.0;
    }
#ifndef BAKING
    mat2x3 passed = water_filter(level);
    float damp = max(surface.dampness, dampness(level));
    surface.albedo *= wet_shade(surface.gloss, damp, level - position.y);
    if (is_sunken) {
        light.sun *= passed[0];
        light.sky *= passed[1];
    } else {
        surface.shine = max(surface.shine, WET_SHINE * float(LAND) * damp);
        surface.albedo *= 1.0 + reflected_caustics(normal, level);
    }
#endif
#endif
    vec3 color = surface_radiance(surface, light, to_eye);

    // A garden's own haze hides where the ground ends.
    float haze = float(1 - LAND) *
                 max(distance(position.xz, vec2(0.5, -0.5) * water_size) / unit - 6.0, 0.0) / 45.0;
    return apply_fog(color, fog_radiance(-to_eye, fog_color),
                     fog_density * eye_distance + haze * (0.4 + haze));
}
