// Writes the table of the clear sky's light, by single scattering from air and aerosol round a
// spherical earth (Nishita et al. 1993), with an even term for light that is scattered again.
// Lengths are kilometres.
#define RUNS_ONCE
#include "common/constants.glsl"
#include "environment/air.glsl"

const float EARTH_RADIUS = 6360.0, ATMOSPHERE_HEIGHT = 60.0;
const vec2 SCALE_HEIGHTS = vec2(8.0, 1.3); // of air and of aerosol
const vec3 RAYLEIGH_DEPTH = vec3(0.0464, 0.1085, 0.2648), OZONE_DEPTH = vec3(0.0098, 0.028, 0.0013);
const vec3 AEROSOL_SPECTRUM = vec3(0.85, 1.0, 1.2);
const float AEROSOL_ALBEDO = 0.92, ANISOTROPY = 0.76, MULTIPLE_SCATTERING = 0.07;
const vec3 NIGHT_SKY =
    vec3(1.4e-4, 2.2e-4, 4.5e-4); // brighter than life, so that night can be seen
const int STEPS = 24;

uniform vec3 sun_in_space;
uniform float aerosol;
uniform vec2 target_size;

// The air along a ray to space, over that straight up from the ground: Chapman's function, as
// Schueler (2012) approximates it.
vec2 chapman_column(float height, float cosine)
{
    vec2 x = (EARTH_RADIUS + height) / SCALE_HEIGHTS, level = sqrt(1.5707963 * x),
         here = -height / SCALE_HEIGHTS;
    vec2 upward = exp(here) * level / ((level - 1.0) * abs(cosine) + 1.0);
    float sine = sqrt(1.0 - cosine * cosine);
    return cosine >= 0.0
               ? upward
               : 2.0 * level * sqrt(sine) * exp(min(here + x * (1.0 - sine), 20.0)) - upward;
}

// Cornette and Shanks (1992).
float aerosol_phase(float cosine)
{
    float g = ANISOTROPY;
    return 0.11936621 * (1.0 - g * g) * (1.0 + cosine * cosine) /
           ((2.0 + g * g) * pow(1.0 + g * g - 2.0 * g * cosine, 1.5));
}

vec4 kernel(ivec2 texel)
{
    vec3 ray = sky_table_direction((vec2(texel) + 0.5) / target_size),
         sun = vec3(length(sun_direction.xz), sun_direction.y, 0.0);
    float cosine = dot(ray, sun),
          span = sqrt(EARTH_RADIUS * EARTH_RADIUS * ray.y * ray.y +
                      ATMOSPHERE_HEIGHT * (2.0 * EARTH_RADIUS + ATMOSPHERE_HEIGHT)) -
                 EARTH_RADIUS * ray.y;
    vec2 phase = vec2(0.0596831 * (1.0 + cosine * cosine), aerosol_phase(cosine));
    vec3 light = vec3(0.0), throughput = vec3(1.0);
    for (int i = 0; i < STEPS; i++) {
        float fraction = (float(i) + 0.5) / float(STEPS),
              along = span * fraction * fraction * fraction;
        vec3 place = along * ray + vec3(0.0, EARTH_RADIUS, 0.0);
        float height =
            max(along * (along + 2.0 * EARTH_RADIUS * ray.y) / (length(place) + EARTH_RADIUS), 0.0);
        vec2 density = exp(-height / SCALE_HEIGHTS) / SCALE_HEIGHTS * 3.0 * span * fraction *
                       fraction / float(STEPS);
        vec3 by_air = density.x * RAYLEIGH_DEPTH,
             by_aerosol = density.y * aerosol * AEROSOL_SPECTRUM;

        float sun_sine = dot(normalize(place), sun);
        vec2 column = chapman_column(height, sun_sine);
        vec3 ozone =
            OZONE_DEPTH * inversesqrt(sun_sine * sun_sine + 0.008) * (sun_sine < 0.0 ? 2.0 : 1.0);
        vec3 direct =
            exp(-column.x * RAYLEIGH_DEPTH - column.y * aerosol * AEROSOL_SPECTRUM - ozone);
        vec3 multiple =
            MULTIPLE_SCATTERING * vec3(0.55, 0.75, 1.15) * exp(-ozone) *
            (0.12 * exp(25.0 * min(sun_sine, 0.0)) + sqrt(max(sun_sine, 0.0) + 0.01) - 0.1);
        vec3 source = by_air * (phase.x * direct + multiple) +
                      AEROSOL_ALBEDO * by_aerosol * (phase.y * direct + multiple);
        vec3 extinction = by_air + by_aerosol + 1e-9;
        light +=
            throughput * source *
            (extinction.x < 1e-3 ? 1.0 - 0.5 * extinction : (1.0 - exp(-extinction)) / extinction);
        throughput *= exp(-extinction);
    }
    return vec4(min(PI * sun_in_space * (light + NIGHT_SKY), MAX_HALF), 1.0);
}
