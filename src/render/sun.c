/* Finds the sun in an equirectangular picture. */
#include "core/numeric.h"
#include "render/environment.h"

#define SUN_RADIUS 6.0f        /* degrees, with the glare that a lens gives it */
#define SUN_CONTRAST 4.0f      /* over the sky round it */
#define MIN_SUN_FRACTION 0.04f /* of all the light, for it to count */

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
        float fraction = glms_vec3_dot(view.direction, peak) > sun.cosine
                             ? view.solid_angle * (1 - sun.threshold / own)
                             : 0;
        sun.light = glms_vec3_muladds(vector_load(texels[i]), fraction / (float)PI, sun.light);
        moment = glms_vec3_muladds(view.direction, fraction * own, moment);
    }
    if (!(PI * luminance(sun.light.raw) > MIN_SUN_FRACTION * total))
        return (found_sun){.direction = GLMS_YUP, .cosine = 2};
    sun.direction = normalize_or(moment, peak);
    return sun;
}
