// The ground under a point of the domain: the water's bed inside it, and the landscape outside.
#include "common/filter.glsl"

const float LAND_REACH = 80.0, WARP = 6.2; // as in sets/land.c
const float LAND_SEAM = 0.1; // the share of the domain over which a change to the bed dies away

uniform sampler2D land; // slopes, height and cover; the domain is its middle half
uniform sampler2D bed;
uniform float bank; // the ground is at least this high just outside

vec4 land_at(vec2 point)
{
    vec2 side = 2.0 * point / water_size - 1.0;
    vec2 beyond = log(1.0 + WARP * max(abs(side) - 1.0, 0.0)) / log(1.0 + WARP * LAND_REACH);
    return textureLod(land, 0.5 + 0.25 * sign(side) * (min(abs(side), 1.0) + beyond), 0.0);
}

// As a share of the domain.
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
    return max(land_at(point).z + change * (1.0 - smoothstep(0.0, LAND_SEAM, outside)), bank);
}
