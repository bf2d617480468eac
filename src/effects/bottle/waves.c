/* What the plane leaves out: a grid of springs for the higher modes, which the slosh drives. */
#include "effects/bottle/state.h"

#define FIRST_NODE (WAVE_STRIDE + 1)
#define END_NODE (WAVE_STRIDE * (WAVE_STRIDE - 1) - 1)
#define MOST_SUBSTEPS 4
#define COURANT 0.62f
#define SPEED \
    4.0f /* cells for each radian of the slosh, which puts the next mode at 1.6 times its rate */
#define CRESTING 0.5f /* a steep wave has a sharp crest and a flat trough */
#define CHOP 1.6f     /* how hard agitation kicks it */
#define HIGHEST 2.0f  /* standard deviations */
#define DEEPEST_BOWL 3.0f
#define FADE 1.1f /* 1/s, even with no viscosity */

static float place_of(int index)
{
    return ((float)index + 0.5f) * (2 * WAVE_SPAN / WAVE_SIDE) - WAVE_SPAN;
}

static void copy_border(float *height)
{
    for (ptrdiff_t i = 1; i <= WAVE_SIDE; i++) {
        height[i] = height[WAVE_STRIDE + i];
        height[(ptrdiff_t)(WAVE_SIDE + 1) * WAVE_STRIDE + i] =
            height[(ptrdiff_t)WAVE_SIDE * WAVE_STRIDE + i];
        height[i * WAVE_STRIDE] = height[i * WAVE_STRIDE + 1];
        height[i * WAVE_STRIDE + WAVE_SIDE + 1] = height[i * WAVE_STRIDE + WAVE_SIDE];
    }
}

/* The second harmonic of the slosh, and one random kick. Returns how hard it has pushed. */
static float drive(tarn_bottle *bottle, float rate, float dt)
{
    const bottle_slosh *slosh = &bottle->slosh;
    float runny = runniness(bottle);
    float scale = fminf(sqrtf(CRESTING * runny * dt),
                        sqrtf(rate * dt / (glms_vec3_norm2(slosh->turning) + 1e-9f)));
    float along_x = scale * glms_vec3_dot(slosh->turning, slosh->across);
    float along_z =
        scale * glms_vec3_dot(slosh->turning, glms_vec3_cross(slosh->across, slosh->up));
    float kick = CHOP * bottle->froth.agitation * runny * rate * sqrtf(fminf(rate * dt, 1));
    float crest = square(along_x) + square(along_z);
    if (crest + kick < 1e-4f * rate * dt)
        return 0;

    float x = random_between(&bottle->random, -WAVE_SPAN, WAVE_SPAN);
    float z = random_between(&bottle->random, -WAVE_SPAN, WAVE_SPAN);
    float push = kick * random_between(&bottle->random, -1, 1);
    float tilt[WAVE_SIDE];
    float bump[WAVE_SIDE];
    for (int i = 0; i < WAVE_SIDE; i++) {
        tilt[i] = along_x * place_of(i);
        bump[i] = push / square(1 + 1.5f * square(place_of(i) - x));
    }
    for (ptrdiff_t row = 0; row < WAVE_SIDE; row++) {
        float *rise = bottle->waves.rise + FIRST_NODE + row * WAVE_STRIDE;
        float row_tilt = along_z * place_of((int)row);
        float row_bump = 1 / square(1 + 1.5f * square(place_of((int)row) - z));
        for (int i = 0; i < WAVE_SIDE; i++)
            rise[i] += crest - square(tilt[i] + row_tilt) * 0.68f + bump[i] * row_bump;
    }
    return (crest + kick) / rate;
}

/* Each node is tied to its neighbours, and more weakly to the plane. */
static void spring(bottle_waves *it, float coupling, float tether, float kept, float dt)
{
    float *restrict height = it->height;
    float *restrict rise = it->rise;
    for (int i = FIRST_NODE; i < END_NODE; i++) {
        float around =
            height[i - 1] + height[i + 1] + height[i - WAVE_STRIDE] + height[i + WAVE_STRIDE];
        rise[i] = kept * (rise[i] + coupling * around - (4 * coupling + tether) * height[i]);
    }
    for (int i = FIRST_NODE; i < END_NODE; i++)
        height[i] += dt * rise[i];
    copy_border(height);
}

void tarn_waves_step(tarn_bottle *bottle, float dt)
{
    bottle_waves *it = &bottle->waves;
    float rate = fminf(slosh_rate(bottle), MOST_SUBSTEPS * COURANT / (SPEED * dt));
    float fade = FADE + 4 * bottle->slosh.damping + 0.1f * rate * bottle->froth.agitation;
    float pushed = drive(bottle, rate, dt);
    if (it->liveliness + pushed == 0)
        return;
    it->liveliness = it->liveliness / (1 + fade * dt) + pushed;
    if (it->liveliness < 1e-5f) {
        *it = (bottle_waves){0};
        return;
    }
    int substeps = clamp_int((int)ceilf(SPEED * rate * dt / COURANT), 1, MOST_SUBSTEPS);
    float time = dt / (float)substeps;
    for (int i = 0; i < substeps; i++)
        spring(it, square(SPEED * rate) * time, square(0.7f * rate) * time,
               1 / (1 + 2 * fade * time), time);
}

static float softly_within(float value, float limit)
{
    return value * limit / sqrtf(square(value) + square(limit) + 1e-20f);
}

/* In metres, with a mean of zero over the section. A swirl adds its paraboloid. */
static float height_at(const tarn_bottle *bottle, int column, int row, float mean)
{
    const bottle_slosh *slosh = &bottle->slosh;
    float unit = slosh->deviation[0];
    float wave = bottle->params.waves *
                 (bottle->waves.height[FIRST_NODE + row * WAVE_STRIDE + column] - mean);
    float bowl = square(slosh->swirl) * unit / (2 * fmaxf(slosh->weight, 1));
    float hollow =
        fminf(bowl, DEEPEST_BOWL) * (square(place_of(column)) + square(place_of(row)) - 2);
    return softly_within(softly_within(unit * wave, HIGHEST * slosh->deviation[1]) + unit * hollow,
                         slosh->room);
}

void tarn_waves_describe(const tarn_bottle *bottle, float texels[WAVE_SIDE * WAVE_SIDE][4])
{
    float sum = 0;
    float count = 0;
    for (int i = 0; i < WAVE_SIDE * WAVE_SIDE; i++) {
        float is_in = square(place_of(i % WAVE_SIDE)) + square(place_of(i / WAVE_SIDE)) < 4 ? 1 : 0;
        sum +=
            is_in * bottle->waves.height[FIRST_NODE + i / WAVE_SIDE * WAVE_STRIDE + i % WAVE_SIDE];
        count += is_in;
    }
    for (int i = 0; i < WAVE_SIDE * WAVE_SIDE; i++)
        texels[i][0] = height_at(bottle, i % WAVE_SIDE, i / WAVE_SIDE, sum / count);

    float cell = 2 * WAVE_SPAN * bottle->slosh.deviation[0] / WAVE_SIDE;
    for (int i = 0; i < WAVE_SIDE * WAVE_SIDE; i++) {
        for (int axis = 0, stride = 1; axis < 2; axis++, stride *= WAVE_SIDE) {
            int back = i / stride % WAVE_SIDE > 0;
            int ahead = i / stride % WAVE_SIDE < WAVE_SIDE - 1;
            texels[i][1 + axis] = (texels[i + ahead * stride][0] - texels[i - back * stride][0]) /
                                  (cell * (float)(back + ahead));
        }
        texels[i][3] = 0;
    }
}
