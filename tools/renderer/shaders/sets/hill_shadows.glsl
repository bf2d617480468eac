// Reads the landscape. Writes the fraction of the sun that stands over the hills, which the shadow
// map does not reach. It is laid out as the landscape's map is.
#define RUNS_ONCE
uniform vec2 water_size;
#include "sets/land.glsl"

const int STEPS = 10;

uniform vec3 sun_direction;
uniform vec2 target_size;

vec4 kernel(ivec2 texel)
{
    vec2 point = land_point((vec2(texel) + 0.5) / target_size);
    float clearance = 1.0, reach = 10.0 * land_scale, height = country_height(point);
    for (int i = 0; i < STEPS; i++, reach *= 1.55) {
        vec2 sunward = point + reach * vec2(sun_direction.x, -sun_direction.z);
        clearance = min(clearance, sun_direction.y + (height - country_height(sunward)) / reach);
    }
    return vec4(smoothstep(-0.04, 0.02, clearance));
}
