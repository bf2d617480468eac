// The layout of the table of skylight: across, the angle from the sun's bearing; up, the height
// above the horizon. Both are square roots, so texels crowd where the light changes fastest.
#include "common/constants.glsl"

uniform vec3 sun_direction;

vec2 sky_table_uv(vec3 direction)
{
    float bearing = dot(normalize(direction.xz + 1e-9), normalize(sun_direction.xz + 1e-9));
    return sqrt(vec2(acos(clamp(bearing, -1.0, 1.0)) / PI, max(direction.y, 0.0)));
}

// In a frame where the sun's bearing is x.
vec3 sky_table_direction(vec2 uv)
{
    float bearing = PI * uv.x * uv.x, sine = uv.y * uv.y, level = sqrt(1.0 - sine * sine);
    return vec3(level * cos(bearing), sine, level * sin(bearing));
}
