/* Each landscape is modelled at one size, in metres, and stretched to the domain. */
#include "renderer/sets/land/landscape.h"

#include "core/numeric.h"
#include "core/random.h"

#define BANK_HEIGHT 0.02f /* of the domain's shorter side */

static const struct {
    float size[2], depth;
} MODELS[] = {[LANDSCAPE_NONE] = {{12, 12}, 1},
              [LANDSCAPE_LAKE] = {{32, 24}, 2.5f},
              [LANDSCAPE_STREAM] = {{8, 4.5f}, 0.45f}};

static random_stream cell_random(int x, int y, int salt)
{
    return random_start(x, (uint32_t)y * 64 + (uint32_t)salt);
}

/* Smooth, and from -1 to 1. */
static float value_noise(float x, float y, int salt)
{
    float corners[4];
    for (int i = 0; i < 4; i++) {
        random_stream random = cell_random((int)floorf(x) + i % 2, (int)floorf(y) + i / 2, salt);
        corners[i] = random_between(&random, -1, 1);
    }
    float across = glm_smooth(x - floorf(x));
    return mix_float(mix_float(corners[0], corners[1], across),
                     mix_float(corners[2], corners[3], across), glm_smooth(y - floorf(y)));
}

/* Each octave is turned, to hide the lattice. */
static float fractal_noise(float x, float y, float wavelength, int octaves, int salt)
{
    vec2s point = {{x / wavelength, y / wavelength}};
    float sum = 0;
    for (int i = 0; i < octaves; i++) {
        point = glms_vec2_scale(
            (vec2s){{0.8f * point.x - 0.6f * point.y, 0.6f * point.x + 0.8f * point.y}},
            i ? 2.1f : 1);
        sum += ldexpf(value_noise(point.x, point.y, salt + i), -i);
    }
    return sum;
}

typedef struct boulder {
    float x, y, radius, height;
} boulder;

/* A mound cut by planes. */
static void add_boulder(land_point *point, float ground, boulder rock, float x, float y)
{
    enum {
        FACES = 11
    };
    vec2s offset = {{(x - rock.x) / rock.radius, (y - rock.y) / rock.radius}};
    if (glms_vec2_norm2(offset) > 3)
        return;
    random_stream random = cell_random((int)(64 * rock.x), (int)(64 * rock.y), 63);
    float tilt = random_between(&random, -0.3f, 0.3f);
    float top = 1 + tilt * offset.x;
    for (int i = 0; i < FACES; i++) {
        float angle = 2 * (float)PI * ((float)i + random_between(&random, 0, 0.8f)) / FACES;
        float steepness = i % 2 ? random_between(&random, 0.3f, 1) : random_between(&random, 2, 4);
        float reach = random_between(&random, 0.25f, 0.75f) + 0.9f / steepness;
        top = fminf(top, steepness * (reach - offset.x * cosf(angle) - offset.y * sinf(angle)));
    }
    top = fminf(top, 1.5f * (3 - glms_vec2_norm2(offset)) - 1.5f);
    top += 0.07f * fractal_noise(x, y, rock.radius / 2, 3, 50);
    /* Its beds weather into ledges. */
    top += 0.035f * sinf(17 * (top + tilt * offset.y));
    top = ground + rock.height * top;
    point->cover = mix_float(point->cover, 1,
                             glm_smoothstep(-0.08f, 0.04f, (top - point->height) / rock.height));
    point->height = fmaxf(point->height, top);
}

/* At most one in each square of side `spacing`. `chance` is of one at a place. */
static void scatter_boulders(land_point *point, float x, float y, float spacing,
                             float (*chance)(float x, float y))
{
    float ground = point->height;
    for (int i = 0; i < 4; i++) {
        int column = (int)floorf(x / spacing - 0.5f) + i % 2;
        int row = (int)floorf(y / spacing - 0.5f) + i / 2;
        random_stream random = cell_random(column, row, (int)(10 * spacing) % 16 + 32);
        boulder rock = {.x = spacing * ((float)column + random_between(&random, 0.25f, 0.75f))};
        rock.y = spacing * ((float)row + random_between(&random, 0.25f, 0.75f));
        rock.radius = spacing * random_between(&random, 0.14f, 0.43f);
        rock.height = rock.radius * random_between(&random, 0.5f, 0.85f);
        if (random_between(&random, 0, 1) < chance(rock.x, rock.y))
            add_boulder(point, ground, rock, x, y);
    }
}

/* ---- The lake: a beach on the right, a rocky point, and a far shore ---- */

/* About the distance inland. */
static float inland(float x, float y)
{
    float near = x - (25 + 2.2f * sinf(0.2f * y + 0.3f) - 7.5f * expf(-square((y - 20.5f) / 3.6f)) +
                      0.5f * fmaxf(y - 26, 0) - 0.25f * fmaxf(-y, 0));
    float far = hypotf(x + 130, y - 100) - 330 + 50 * value_noise(x / 110, y / 110, 9);
    float headland = 34 - hypotf(0.55f * (x + 150), y - 112) + 9 * value_noise(x / 23, y / 23, 11);
    return fmaxf(fmaxf(near, far), 1.1f * headland) + 0.7f * fractal_noise(x, y, 5, 2, 0);
}

static float lake_boulder_chance(float x, float y)
{
    return expf(-square((inland(x, y) + 0.5f) / 2.2f)) * (0.1f + 0.8f * glm_smoothstep(15, 19, y));
}

static land_point lake_at(float x, float y)
{
    static const boulder ROCKS[] = {{14.4f, 20.6f, 1.7f, 1.2f},
                                    {11.9f, 21.9f, 1.2f, 1.8f},
                                    /* These are inside stones of woods.c, for the water to feel. */
                                    {21.9f, 8.1f, 0.3f, 0.3f},
                                    {22.7f, 7.3f, 0.2f, 0.26f},
                                    {19.3f, 5.3f, 0.28f, 0.28f}};
    float distance = inland(x, y);
    land_point point = {.height = -2.5f * glm_smoothstep(-3.5f, 11, -distance) + 0.37f};
    point.height = fmaxf(point.height * (distance < 0 ? 1.17f : 1), -2.5f);
    if (distance > 1) {
        float hills = 1 + 0.45f * fractal_noise(x, y, 520, 2, 20);
        float knolls = 2 * glm_smoothstep(40, 90, -x) * (1 + value_noise(x / 14, y / 14, 12));
        point.height += (1.2f + knolls) * glm_smoothstep(1, 14, distance) +
                        250 * hills * glm_smoothstep(0, 760, distance);
    } else {
        float shoal = -0.2f - 0.011f * square(hypotf(x - 23, y - 3.5f));
        point.height = fmaxf(point.height, shoal);
    }
    point.height +=
        (0.03f + 0.2f * glm_smoothstep(2, 8, fabsf(distance))) * fractal_noise(x, y, 3, 3, 4);
    point.cover = -(1 - glm_smoothstep(1.5f, 3.5f, distance)) * glm_smoothstep(-15, -8, distance);
    float ground = point.height;
    if (fabsf(distance) < 8)
        scatter_boulders(&point, x, y, 1.9f, lake_boulder_chance);
    for (int i = 0; i < COUNT_OF(ROCKS); i++)
        add_boulder(&point, ground, ROCKS[i], x, y);
    return point;
}

/* ---- The stream: along x, from a spring over ledges and a fall to a pool ---- */

static const struct {
    float x, drop, skew;
} LEDGES[] = {{1.45f, 0.15f, 0.2f},
              {2.3f, 0.19f, -0.25f},
              {3.2f, 0.11f, 0.3f},
              {3.85f, 0.13f, -0.2f},
              {4.8f, 0.25f, 0.12f}};

static float stream_middle(float x)
{
    return 2.25f + 0.3f * sinf(1.15f * x - 0.9f) * glm_smoothstep(6.5f, 3, x) +
           0.5f * sinf(0.35f * fmaxf(x - 8, 0));
}

static float stream_half_width(float x)
{
    return 0.42f + 0.2f * glm_smoothstep(2, 4.5f, x) + 0.7f * expf(-square((x - 6.1f) / 0.95f));
}

typedef struct terrace {
    float level; /* of the water's surface */
    float sill;  /* 1 on a ledge, and 0 in the pools between */
} terrace;

/* On the bank the ledges slope more gently. */
static terrace terrace_at(float x, float y, float bank)
{
    terrace found = {0};
    for (int i = 0; i < COUNT_OF(LEDGES); i++) {
        float past = x - LEDGES[i].x + 0.11f * fractal_noise((float)i, y, 0.3f, 2, 3) +
                     LEDGES[i].skew * clamp_float(y - stream_middle(x), -1, 1);
        /* In places it is a sheer lip, and in others a chute. */
        float chute = glm_smoothstep(-0.3f, 0.6f, value_noise(3.1f * y, 7.3f * (float)i, 5));
        float length = 0.01f + (0.1f + 0.225f * chute) * LEDGES[i].drop + 1.2f * bank;
        found.level += LEDGES[i].drop * glm_smoothstep(length, -0.04f, past);
        found.sill = fmaxf(found.sill, glm_smoothstep(-0.4f, -0.06f, past) *
                                           glm_smoothstep(1.3f * length, 0.5f * length, past));
    }
    return found;
}

static float stream_boulder_chance(float x, float y)
{
    float across = fabsf(y - stream_middle(x)) / stream_half_width(x);
    return across < 0.85f ? 0 : expf(-square((across - 1.2f) / 1.5f));
}

static land_point stream_at(float x, float y)
{
    static const boulder ROCKS[] = {{4.7f, 1.1f, 0.42f, 0.17f},   {4.65f, 3.0f, 0.42f, 0.17f},
                                    {5.3f, 3.45f, 0.36f, 0.12f},  {0.3f, 2.3f, 0.4f, 0.3f},
                                    {4.74f, 1.92f, 0.11f, 0.13f}, {3.82f, 2.4f, 0.12f, 0.13f},
                                    {3.15f, 2.2f, 0.1f, 0.12f}};
    float width = stream_half_width(x);
    float across = hypotf(y - stream_middle(x), fmaxf(0.8f - x, 0));
    float bank = fmaxf(across - width, 0);
    terrace step = terrace_at(x, y, bank);
    float depth = mix_float(0.11f + 0.24f * expf(-square((x - 5.9f) / 0.7f)),
                            0.04f + 0.028f * fractal_noise(x / 2, y, 0.11f, 2, 1), step.sill);

    land_point point = {.level = across < width ? step.level : -1};
    point.height = step.level - depth * fmaxf(1 - powf(across / width, 4), 0) +
                   0.2f * glm_smoothstep(-0.06f, 0.3f, bank) + 0.2f * fminf(bank, 40) +
                   0.008f * fractal_noise(x, y, 0.22f, 2, 6);
    /* Knobs on the ledges split the falls into ropes. */
    if (step.sill > 0)
        point.height += 0.045f * step.sill * value_noise(x / 0.085f, y / 0.11f, 7);
    if (bank > 0)
        point.height += 0.07f * fminf(bank, 1) * fractal_noise(x, y, 0.9f, 3, 10) +
                        3 * glm_smoothstep(4, 40, bank) * fractal_noise(x, y, 30, 3, 14);
    float shore = fminf(bank, point.height > step.level ? 4 * (point.height - step.level) : 0);
    point.cover =
        mix_float(bank > 0 ? 1 : 2 * step.sill - 1, 0,
                  glm_smoothstep(0.25f, 0.6f, shore + 0.2f * value_noise(3 * x, 3 * y, 8)));
    float ground = point.height;
    if (bank < 3)
        scatter_boulders(&point, x, y, 0.42f, stream_boulder_chance);
    for (int i = 0; i < COUNT_OF(ROCKS); i++)
        add_boulder(&point, ground, ROCKS[i], x, y);
    return point;
}

float landscape_scale(const landscape *land)
{
    const float *model = MODELS[land->kind].size;
    return fminf(land->size[0] / model[0], land->size[1] / model[1]);
}

vec2s landscape_place(const landscape *land, float x, float y)
{
    const float *model = MODELS[land->kind].size;
    return (vec2s){{x * land->size[0] / model[0], y * land->size[1] / model[1]}};
}

land_point landscape_at(const landscape *land, float x, float y)
{
    if (land->kind == LANDSCAPE_NONE)
        return (land_point){.height = land->has_sea
                                          ? -land->depth
                                          : BANK_HEIGHT * fminf(land->size[0], land->size[1])};
    const float *model = MODELS[land->kind].size;
    land_point point = (land->kind == LANDSCAPE_LAKE ? lake_at : stream_at)(
        x * model[0] / land->size[0], y * model[1] / land->size[1]);
    point.height *=
        point.height < 0 ? land->depth / MODELS[land->kind].depth : landscape_scale(land);
    point.level = fmaxf(point.level, 0) * landscape_scale(land);
    return point;
}
