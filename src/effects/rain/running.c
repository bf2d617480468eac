/* A drop's weight grows as r^3 and the retention force on its contact line as r (Furmidge 1962). So
 * it sticks below a threshold radius, and above that its speed grows with the excess force. */
#include "effects/rain/running.h"

#include "effects/rain/state.h"

#define WIND_DRAG 1.5e-5f       /* s²/m: the wind pulls a drop with this v² / r, in units of g */
#define SLIDING_RETENTION 0.62f /* of the retention force at rest */
#define WET_RETENTION 0.6f      /* on a fresh trail */
#define RESPONSE_RATE 22.0f     /* 1/s, at which its speed follows the force */
#define MAX_SPEED_RATIO 6.0f    /* times `speed` */
#define STEERING 1.1f           /* radians toward a trail at one side */
#define MAX_TAIL 1.5f           /* radii */
#define RESTING_TAIL 0.35f
/* Of the threshold; without it, beads in a gale would shed beads. */
#define MIN_SHEDDING_RATIO 0.6f
#define MAX_SUBSTEPS 32 /* in a step */

void tarn_drop_force(const tarn_rain_params *params, float radius, float force[2])
{
    force[0] = WIND_DRAG * params->wind * fabsf(params->wind) / radius;
    force[1] = -sinf(to_radians(params->tilt_degrees));
}

/* Imperfections of the glass, the same for every drop: value noise from -1 to 1. */
static float glass_noise(const tarn_rain_params *params, const float position[2], float scale)
{
    float x = position[0] / scale;
    float y = position[1] / scale;
    float corners[4];
    for (int i = 0; i < 4; i++) {
        uint32_t column = (uint32_t)((int32_t)floorf(x) + (i & 1));
        uint32_t row = (uint32_t)((int32_t)floorf(y) + (i >> 1));
        random_stream cell = random_start(params->seed, column * 73856093u ^ row * 19349663u);
        corners[i] = random_between(&cell, -1, 1);
    }
    return mix_float(mix_float(corners[0], corners[1], x - floorf(x)),
                     mix_float(corners[2], corners[3], x - floorf(x)), y - floorf(y));
}

static float wetness_toward(const tarn_rain *rain, const rain_drop *drop, float heading)
{
    float reach = 2.2f * drop->radius;
    return tarn_pane_wetness(&rain->pane, drop->position[0] + reach * cosf(heading),
                             drop->position[1] + reach * sinf(heading));
}

/* `load` is the force on the drop over its static retention force. */
static void accelerate(const tarn_rain *rain, rain_drop *drop, const float force[2], float load,
                       float dt)
{
    const tarn_rain_params *params = &rain->params;
    float unit = params->threshold_radius;
    float heading = atan2f(force[1], force[0]);
    float ahead = wetness_toward(rain, drop, heading);
    float aside =
        wetness_toward(rain, drop, heading + 0.7f) - wetness_toward(rain, drop, heading - 0.7f);
    float bend = 0.35f * glass_noise(params, drop->position, 0.9f * unit) +
                 0.5f * glass_noise(params, drop->position, 2.3f * unit) +
                 0.3f * glass_noise(params, drop->position, 9 * unit);
    heading +=
        clamp_float(params->wander * bend * (1 - 0.6f * ahead) + STEERING * aside, -1.2f, 1.2f);

    float spare = fmaxf(load - SLIDING_RETENTION * mix_float(1, WET_RETENTION, ahead), 0);
    float speed =
        params->speed * fminf(spare / (square(1.25f) - SLIDING_RETENTION), MAX_SPEED_RATIO);
    float fraction = smoothing_factor(RESPONSE_RATE, dt);
    drop->velocity[0] = mix_float(drop->velocity[0], speed * cosf(heading), fraction);
    drop->velocity[1] = mix_float(drop->velocity[1], speed * sinf(heading), fraction);
}

static void shed_bead(tarn_rain *rain, rain_drop *drop, float speed)
{
    float width = random_between(&rain->random, 0.3f, 1);
    float radius = (0.1f + 0.3f * width * width) * drop->radius;
    float behind = 1.1f * (drop->radius + radius) / speed;
    float aside = random_between(&rain->random, -0.2f, 0.2f) * drop->radius / speed;
    const float place[] = {
        drop->position[0] - behind * drop->velocity[0] + aside * drop->velocity[1],
        drop->position[1] - behind * drop->velocity[1] - aside * drop->velocity[0]};
    drop->shed = drop->radius * random_between(&rain->random, 0.7f, 3.5f);

    rain_drop *bead = tarn_drops_add(rain, place, radius);
    if (!bead)
        return;
    for (int axis = 0; axis < 2; axis++)
        bead->tail[axis] = -1.5f * RESTING_TAIL * width * drop->velocity[axis] / speed;
    drop->radius = (float)cbrt((drop_volume(drop->radius) - drop_volume(radius)) / drop_volume(1));
    tarn_drops_merge_around(rain, bead);
}

static bool is_off_the_pane(const tarn_rain_params *params, const rain_drop *drop)
{
    float margin = (1 + MAX_TAIL) * drop->radius;
    return drop->position[0] < -margin || drop->position[0] > params->size[0] + margin ||
           drop->position[1] < -margin || drop->position[1] > params->size[1] + margin;
}

/* Substeps are short enough that the drop does not tunnel through others. */
static void slide(tarn_rain *rain, rain_drop *drop, float dt)
{
    float speed = hypotf(drop->velocity[0], drop->velocity[1]);
    int substeps = (int)fminf(ceilf(1.5f * speed * dt / drop->radius), MAX_SUBSTEPS);
    for (int i = 0; i < substeps && drop->radius > 0; i++) {
        const float from[] = {drop->position[0], drop->position[1]};
        float time = dt / (float)substeps;
        drop->position[0] += drop->velocity[0] * time;
        drop->position[1] += drop->velocity[1] * time;
        drop->slip -= speed * time;
        drop->shed -= speed * time * rain->params.beads;
        tarn_drops_update_cell(&rain->drops, drop);
        tarn_drops_merge_around(rain, drop);
        if (drop->radius > 0)
            tarn_pane_mark(rain, from, drop->position,
                           drop->radius *
                               (0.85f + 0.3f * glass_noise(&rain->params, from,
                                                           1.4f * rain->params.threshold_radius)),
                           true);
        if (drop->radius > MIN_SHEDDING_RATIO * rain->params.threshold_radius && drop->shed < 0 &&
            speed > 1e-6f)
            shed_bead(rain, drop, speed);
        if (is_off_the_pane(&rain->params, drop))
            tarn_drops_run_off(rain, drop);
    }
}

static void update_tail(const tarn_rain *rain, rain_drop *drop, const float force[2], float dt)
{
    float reach =
        MAX_TAIL / (hypotf(drop->velocity[0], drop->velocity[1]) + rain->params.speed + 1e-9f);
    float resting = RESTING_TAIL / (hypotf(force[0], force[1]) + 1e-9f);
    for (int axis = 0; axis < 2; axis++)
        drop->tail[axis] =
            mix_float(drop->tail[axis], -reach * drop->velocity[axis] - resting * force[axis],
                      smoothing_factor(RESPONSE_RATE / 2, dt));
}

/* Stick-slip motion: a run of some radii, then a pause. A heavier drop runs further and pauses
 * less. */
static void run(tarn_rain *rain, rain_drop *drop, float dt)
{
    float force[2];
    tarn_drop_force(&rain->params, drop->radius, force);
    float load = hypotf(force[0], force[1]) * square(drop->radius / rain->params.threshold_radius);
    drop->wait = fmaxf(drop->wait - dt, 0);
    if (drop->slip <= 0 && drop->wait == 0 && load > 1)
        drop->slip = drop->radius * square(load * random_between(&rain->random, 0.8f, 3.2f));

    if (drop->slip > 0) {
        accelerate(rain, drop, force, load, dt);
        slide(rain, drop, dt);
        if (drop->slip <= 0 || load < 1.1f * SLIDING_RETENTION) {
            drop->slip = drop->velocity[0] = drop->velocity[1] = 0;
            drop->wait = random_between(&rain->random, 0.1f, 0.7f) / fmaxf(load, 1);
        }
    }
    update_tail(rain, drop, force, dt);
}

static int lowest_set_bit(uint64_t bits)
{
    int lowest = 0;
    for (int width = 32; width > 0; width /= 2)
        lowest += (bits >> lowest & ((UINT64_C(1) << width) - 1)) == 0 ? width : 0;
    return lowest;
}

void tarn_rain_run_drops(tarn_rain *rain, float dt)
{
    /* The smallest radius that could start to move, if gravity and the wind were aligned. */
    float force[2];
    float unit = rain->params.threshold_radius;
    tarn_drop_force(&rain->params, unit, force);
    float wind = fabsf(force[0]);
    float min_radius = unit * 2 / (wind + sqrtf(wind * wind - 4 * force[1]) + 1e-9f);

    rain_drops *drops = &rain->drops;
    for (int i = 0; min_radius < drops->resting_radius && i < drops->slots; i++) {
        if (drops->all[i].radius > min_radius)
            drop_wake(drops, &drops->all[i]);
    }
    drops->resting_radius = min_radius;

    for (int block = 0; block * BLOCK_DROPS < drops->slots; block++) {
        for (uint64_t left = drops->awake[block]; left; left &= left - 1) {
            int bit = lowest_set_bit(left);
            rain_drop *drop = &drops->all[block * BLOCK_DROPS + bit];
            if (tarn_drops_catch_up(rain, drop) &&
                (drop->radius > min_radius || drop->slip + drop->wait > 0))
                run(rain, drop, dt);
            else
                drops->awake[block] &= ~(UINT64_C(1) << bit);
        }
    }
}
