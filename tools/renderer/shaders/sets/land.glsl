// The ground under a point of the domain: the water's bed inside it, and the landscape outside.
#include "common/filter.glsl"

const float LAND_REACH = 80.0, WARP = 6.2; // as in sets/land/ground.c
const float LAND_SEAM = 0.1; // the fraction of the domain over which a change to the bed dies away

uniform sampler2D land; // slopes, height and cover; the domain is its middle half
uniform sampler2D bed;
uniform sampler2D relief;
uniform bool has_landscape; // else the bed is a user's
uniform float land_scale;
uniform float bank; // the ground is at least this high just outside

vec2 land_uv(vec2 point)
{
    vec2 side = 2.0 * point / water_size - 1.0;
    vec2 beyond = log(1.0 + WARP * max(abs(side) - 1.0, 0.0)) / log(1.0 + WARP * LAND_REACH);
    return 0.5 + 0.25 * sign(side) * (min(abs(side), 1.0) + beyond);
}

// Its inverse.
vec2 land_point(vec2 uv)
{
    vec2 side = 4.0 * uv - 2.0;
    vec2 beyond = (pow(vec2(1.0 + WARP * LAND_REACH), max(abs(side) - 1.0, 0.0)) - 1.0) / WARP;
    return (0.5 + 0.5 * sign(side) * (min(abs(side), 1.0) + beyond)) * water_size;
}

vec4 land_at(vec2 point)
{
    return textureLod(land, land_uv(point), 0.0);
}

// The map is too coarse for far hills, so it gives only their bulk, which the relief then carves.
const float RELIEF_TILE = 1500.0;       // metres of the model
const vec2 FOOTHILLS = vec2(4.0, 45.0); // the heights between which that begins

vec2 relief_uv(vec2 point)
{
    return point / (RELIEF_TILE * land_scale) + vec2(0.18, 0.61);
}

// From land_at and a texel of the relief: the slopes and the height.
vec3 carved(vec4 country, vec4 texel)
{
    float share =
        1.7 * float(has_landscape) * smoothstep(FOOTHILLS.x, FOOTHILLS.y, country.z / land_scale);
    return country.xyz * (1.0 + share * (texel.x - 0.5)) +
           vec3(country.z * share * texel.yz / (RELIEF_TILE * land_scale), 0.0);
}

float country_height(vec2 point)
{
    return carved(land_at(point), textureLod(relief, relief_uv(point), 1.0)).z;
}

// As a fraction of the domain.
float outside_by(vec2 point)
{
    vec2 beyond = abs(point / water_size - 0.5) - 0.5;
    return max(beyond.x, beyond.y);
}

// For the texture of sets/survey.glsl.
vec2 survey_uv(vec2 point)
{
    return (point / water_size + LAND_SEAM) / (1.0 + 2.0 * LAND_SEAM);
}

float ground_height(vec2 point)
{
    float outside = outside_by(point), height = bilinear_uv(bed, point / water_size).r;
    if (outside <= 1e-5)
        return height;
    float change = height - land_at(clamp(point, vec2(0.0), water_size)).z;
    return max(country_height(point) + change * (1.0 - smoothstep(0.0, LAND_SEAM, outside)), bank);
}
