/* The sun's direction and light in the physical sky. */
#include "core/numeric.h"
#include "render/environment.h"

#define DECLINATION 14.0f /* degrees: late spring */
#define NOON_LIGHT 2.1f
#define NIGHT 0.012f     /* the fraction of noon's light below which exposure rises no further */
#define ADAPTATION 0.55f /* how far exposure makes up for a low sun; 1 is wholly */

/* Straight up, from the ground. shaders/environment/scatter.glsl has these too. */
static const vec3s RAYLEIGH_DEPTH = {{0.0464f, 0.1085f, 0.2648f}};
static const vec3s OZONE_DEPTH = {{0.0098f, 0.028f, 0.0013f}};
static const vec3s AEROSOL_SPECTRUM = {{0.85f, 1, 1.2f}};

/* Through air and aerosol that are those fractions of a whole column. The air mass is Kasten and
 * Young's (1989). */
static vec3s transmittance(float sine, float sky_table, float aerosol)
{
    float degrees = fmaxf(asinf(sine) / to_radians(1), -2);
    float mass = 1 / (fmaxf(sine, -0.035f) + 0.50572f * powf(degrees + 6.07995f, -1.6364f));
    float ozone_mass = 1 / sqrtf(sine * sine + 0.008f);
    vec3s light;
    for (int i = 0; i < 3; i++)
        light.raw[i] =
            expf(-mass * (sky_table * RAYLEIGH_DEPTH.raw[i] + aerosol * AEROSOL_SPECTRUM.raw[i]) -
                 ozone_mass * OZONE_DEPTH.raw[i]);
    return light;
}

/* The white balance is for a sun that is high. Clouds dim it as they come to cover the sky. */
sky_light tarn_sky_light(const tarn_environment_params *params)
{
    float hour = (params->time_of_day - 12) * (float)PI / 12;
    float latitude = to_radians(params->latitude_degrees);
    float declination = to_radians(DECLINATION);
    float along = cosf(declination) * cosf(hour);
    vec3s sun = point3(cosf(declination) * sinf(hour),
                       sinf(latitude) * sinf(declination) + cosf(latitude) * along,
                       cosf(latitude) * sinf(declination) - sinf(latitude) * along);
    sky_light sky = {
        .sun_direction = glms_vec3_normalize(
            glms_vec3_rotate(sun, wrapped_radians(params->rotation_degrees), GLMS_YUP)),
        .aerosol = 0.008f + 0.6f * powf(params->haze, 2.6f),
    };
    float sine = clamp_float(sky.sun_direction.y, -1, 1);
    float day = fmaxf(NIGHT, 0.035f * glm_smoothstep(-0.1f, 0.03f, sine) +
                                 fmaxf(sine, 0) * transmittance(sine, 1, 0.03f).y);
    sky.in_space =
        glms_vec3_div(glms_vec3_fill(NOON_LIGHT * params->strength * powf(day / 0.7f, -ADAPTATION)),
                      transmittance(0.9f, 1, 0.05f));
    sky.on_clouds = glms_vec3_scale(
        glms_vec3_mul(sky.in_space, transmittance(sine + 0.02f, 0.7f, 0.15f * sky.aerosol)),
        glm_smoothstep(-0.06f, -0.02f, sine));
    sky.on_ground = glms_vec3_scale(
        glms_vec3_mul(sky.in_space, transmittance(sine, 1, sky.aerosol)),
        glm_smoothstep(-0.01f, 0.01f, sine) * glm_smoothstep(1, 0.6f, params->clouds));
    return sky;
}
