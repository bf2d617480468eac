/* A damped wave equation on a grid of springs, driven by the slosh. */
#include "effects/bottle/surface/waves.h"

#define FIRST_NODE (WAVE_STRIDE + 1)
#define END_NODE (WAVE_STRIDE * (WAVE_STRIDE - 1) - 1)
#define MAX_SUBSTEPS 4
#define COURANT 0.62f
/* Cells for each radian of the slosh, which puts the next mode at 1.6 times its frequency. */
#define SPEED 4.0f
#define CRESTING 0.5f   /* a steep wave has a sharp crest and a flat trough */
#define CHOP 1.6f       /* how hard agitation kicks it */
#define MAX_HEIGHT 2.0f /* standard deviations */
#define MAX_VORTEX_DEPTH 3.0f
#define MIN_DAMPING 1.1f /* 1/s, even with no viscosity */

static float node_position(int index)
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

/* The second harmonic of the slosh, and one random kick. Returns the size of the impulse. */
static float drive(bottle_waves *waves, const bottle_slosh *slosh, float agitation,
                   random_stream *random, float rate, float dt)
{
    float fluidity = slosh_fluidity(slosh);
    float scale = fminf(sqrtf(CRESTING * fluidity * dt),
                        sqrtf(rate * dt / (glms_vec3_norm2(slosh->up_velocity) + 1e-9f)));
    float along_x = scale * glms_vec3_dot(slosh->up_velocity, slosh->across);
    float along_z = scale * glms_vec3_dot(slosh->up_velocity, slosh_sideways(slosh));
    float kick = CHOP * agitation * fluidity * rate * sqrtf(fminf(rate * dt, 1));
    float crest = square(along_x) + square(along_z);
    if (crest + kick < 1e-4f * rate * dt)
        return 0;

    float x = random_between(random, -WAVE_SPAN, WAVE_SPAN);
    float z = random_between(random, -WAVE_SPAN, WAVE_SPAN);
    float push = kick * random_between(random, -1, 1);
    float tilt[WAVE_SIDE];
    float bump[WAVE_SIDE];
    for (int i = 0; i < WAVE_SIDE; i++) {
        tilt[i] = along_x * node_position(i);
        bump[i] = push / square(1 + 1.5f * square(node_position(i) - x));
    }
    for (ptrdiff_t row = 0; row < WAVE_SIDE; row++) {
        float *velocity = waves->velocity + FIRST_NODE + row * WAVE_STRIDE;
        float row_tilt = along_z * node_position((int)row);
        float row_bump = 1 / square(1 + 1.5f * square(node_position((int)row) - z));
        for (int i = 0; i < WAVE_SIDE; i++)
            velocity[i] += crest - square(tilt[i] + row_tilt) * 0.68f + bump[i] * row_bump;
    }
    return (crest + kick) / rate;
}

/* Each node is tied to its neighbours, and more weakly to the plane. */
static void integrate_springs(bottle_waves *waves, float coupling, float tether, float kept,
                              float dt)
{
    float *restrict height = waves->height;
    float *restrict velocity = waves->velocity;
    for (int i = FIRST_NODE; i < END_NODE; i++) {
        float around =
            height[i - 1] + height[i + 1] + height[i - WAVE_STRIDE] + height[i + WAVE_STRIDE];
        velocity[i] =
            kept * (velocity[i] + coupling * around - (4 * coupling + tether) * height[i]);
    }
    for (int i = FIRST_NODE; i < END_NODE; i++)
        height[i] += dt * velocity[i];
    copy_border(height);
}

void tarn_waves_step(bottle_waves *waves, const bottle_slosh *slosh, float agitation,
                     random_stream *random, float dt)
{
    float rate = fminf(slosh->omega, MAX_SUBSTEPS * COURANT / (SPEED * dt));
    float damping = MIN_DAMPING + 4 * slosh->damping + 0.1f * rate * agitation;
    float pushed = drive(waves, slosh, agitation, random, rate, dt);
    if (waves->activity + pushed == 0)
        return;
    waves->activity = waves->activity / (1 + damping * dt) + pushed;
    if (waves->activity < 1e-5f) {
        *waves = (bottle_waves){0};
        return;
    }
    int substeps = clamp_int((int)ceilf(SPEED * rate * dt / COURANT), 1, MAX_SUBSTEPS);
    float time = dt / (float)substeps;
    for (int i = 0; i < substeps; i++)
        integrate_springs(waves, square(SPEED * rate) * time, square(0.7f * rate) * time,
                          1 / (1 + 2 * damping * time), time);
}

static float soft_clamp(float value, float limit)
{
    return value * limit / sqrtf(square(value) + square(limit) + 1e-20f);
}

/* In metres, with a mean of zero over the section. A swirl adds its paraboloid. */
static float height_at(const bottle_waves *waves, const bottle_slosh *slosh, float gain, int column,
                       int row, float mean)
{
    float unit = slosh->deviation[0];
    float wave = gain * (waves->height[FIRST_NODE + row * WAVE_STRIDE + column] - mean);
    float bowl = square(slosh->swirl) * unit / (2 * fmaxf(slosh->normal_gravity, 1));
    float vortex = fminf(bowl, MAX_VORTEX_DEPTH) *
                   (square(node_position(column)) + square(node_position(row)) - 2);
    return soft_clamp(soft_clamp(unit * wave, MAX_HEIGHT * slosh->deviation[1]) + unit * vortex,
                      slosh->max_height);
}

void tarn_waves_height_map(const bottle_waves *waves, const bottle_slosh *slosh, float gain,
                           float texels[WAVE_SIDE * WAVE_SIDE][4])
{
    float sum = 0;
    float count = 0;
    for (int i = 0; i < WAVE_SIDE * WAVE_SIDE; i++) {
        float is_in =
            square(node_position(i % WAVE_SIDE)) + square(node_position(i / WAVE_SIDE)) < 4 ? 1 : 0;
        sum += is_in * waves->height[FIRST_NODE + i / WAVE_SIDE * WAVE_STRIDE + i % WAVE_SIDE];
        count += is_in;
    }
    for (int i = 0; i < WAVE_SIDE * WAVE_SIDE; i++)
        texels[i][0] = height_at(waves, slosh, gain, i % WAVE_SIDE, i / WAVE_SIDE, sum / count);

    float cell = 2 * WAVE_SPAN * slosh->deviation[0] / WAVE_SIDE;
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
