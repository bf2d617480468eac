/* The sun: where it is in a physical sky, and where it is in a picture. */
#include "core/numeric.h"
#include "render/environment.h"

#define DECLINATION 14.0f /* degrees: late spring */
#define NOON_LIGHT 2.1f
#define NIGHT 0.012f     /* the share of noon's light below which exposure rises no further */
#define ADAPTATION 0.55f /* how far exposure makes up for a low sun; 1 is wholly */

#define SUN_RADIUS 6.0f   /* degrees, with the glare that a lens gives it */
#define SUN_CONTRAST 4.0f /* over the sky round it */
#define LEAST_SUN 0.04f   /* of all the light, for it to count */

/* Straight up, from the ground. shaders/environment/scatter.glsl has these too. */
static const vec3s RAYLEIGH_DEPTH = {{0.0464f, 0.1085f, 0.2648f}};
static const vec3s OZONE_DEPTH = {{0.0098f, 0.028f, 0.0013f}};
static const vec3s AEROSOL_SPECTRUM = {{0.85f, 1, 1.2f}};

/* Through air and aerosol that are those shares of a whole column. The air mass is Kasten and
 * Young's (1989). */
static vec3s transmittance(float sine, float air, float aerosol)
{
    float degrees = fmaxf(asinf(sine) / to_radians(1), -2);
    float mass = 1 / (fmaxf(sine, -0.035f) + 0.50572f * powf(degrees + 6.07995f, -1.6364f));
    float ozone_mass = 1 / sqrtf(sine * sine + 0.008f);
    vec3s light;
    for (int i = 0; i < 3; i++)
        light.raw[i] =
            expf(-mass * (air * RAYLEIGH_DEPTH.raw[i] + aerosol * AEROSOL_SPECTRUM.raw[i]) -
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
            glms_vec3_rotate(sun, to_radians(fmodf(params->rotation_degrees, 360)), GLMS_YUP)),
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

static float luminance(const float rgb[3])
{
    return 0.2126f * rgb[0] + 0.7152f * rgb[1] + 0.0722f * rgb[2];
}

typedef struct texel_view {
    vec3s direction;
    float solid_angle;
} texel_view;

static texel_view view_of_texel(int index, int width, int height)
{
    int row = index / width;
    float heading = 2 * (float)PI * (((float)(index % width) + 0.5f) / (float)width - 0.5f);
    float elevation = (float)PI * (((float)row + 0.5f) / (float)height - 0.5f);
    float level = cosf(elevation);
    return (texel_view){point3(level * sinf(heading), sinf(elevation), -level * cosf(heading)),
                        2 * (float)(PI * PI) * level / (float)(width * height)};
}

/* It is what stands out from its surroundings, round the brightest texel. */
found_sun tarn_find_sun(const float (*texels)[4], int width, int height)
{
    int brightest = 0;
    for (int i = 0; i < width * height; i++)
        brightest = luminance(texels[i]) > luminance(texels[brightest]) ? i : brightest;
    vec3s peak = view_of_texel(brightest, width, height).direction;
    found_sun sun = {.direction = GLMS_YUP, .cosine = cosf(to_radians(SUN_RADIUS))};

    double total = 0;
    double ring[2] = {0, DBL_MIN};
    for (int i = 0; i < width * height; i++) {
        texel_view view = view_of_texel(i, width, height);
        float cosine = glms_vec3_dot(view.direction, peak);
        double weight =
            cosine < sun.cosine && cosine > cosf(to_radians(2 * SUN_RADIUS)) ? view.solid_angle : 0;
        total += (double)luminance(texels[i]) * view.solid_angle;
        ring[0] += weight * luminance(texels[i]);
        ring[1] += weight;
    }
    sun.threshold = SUN_CONTRAST * (float)(ring[0] / ring[1]);

    vec3s moment = GLMS_VEC3_ZERO_INIT;
    for (int i = 0; i < width * height; i++) {
        float own = luminance(texels[i]);
        if (own <= sun.threshold)
            continue;
        texel_view view = view_of_texel(i, width, height);
        float share = glms_vec3_dot(view.direction, peak) > sun.cosine
                          ? view.solid_angle * (1 - sun.threshold / own)
                          : 0;
        sun.light = glms_vec3_muladds(vector_load(texels[i]), share / (float)PI, sun.light);
        moment = glms_vec3_muladds(view.direction, share * own, moment);
    }
    if (!(PI * luminance(sun.light.raw) > LEAST_SUN * total))
        return (found_sun){.direction = GLMS_YUP, .cosine = 2};
    sun.direction = direction_of(moment, peak);
    return sun;
}
