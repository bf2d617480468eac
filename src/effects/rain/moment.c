/* A draw shows the rain within its last step, and perhaps on the way from another rain.
 *
 * Such a cross-fade has no ghosts, because nothing in it is half transparent. The old rain's drops
 * dry up, the new one's land, trails dry and spread, and layers scroll a little faster or slower.
 */
#include "effects/rain/moment.h"

#include "core/error.h"

#define GOLDEN 0.618034 /* its multiples modulo 1 are a low-discrepancy sequence */
#define SCALE_SPREAD 0.3f

/* As shares of a crossfade. A drop that may run comes early and goes late, since it sweeps others
 * away, seen or not. */
#define DRYING 0.45f
#define SOONEST_DRY 0.3f
#define LATEST_LANDING 0.9f
#define LATEST_RUNNER 0.3f
#define RUNNER_RATIO 0.75f /* of the threshold radius */

/* As rain/drop.vert reads it. */
typedef struct drawn_drop {
    float position[2], squared_radius, id;
    float tail[2], stretch[2];
} drawn_drop;

/* No two layers share a scale, so their sum has no period. */
static float tiles_per_metre(const tarn_rain_params *params, int layer)
{
    return (1 + SCALE_SPREAD * (0.5f - wrap_phase(0.5 + GOLDEN * layer))) / params->tile_size;
}

static double tiles_scrolled(const tarn_rain *rain, int layer)
{
    const tarn_rain_params *params = &rain->params;
    float speed =
        mix_float(params->layer_speeds[0], params->layer_speeds[1], wrap_phase(GOLDEN * layer));
    return (rain->travel - rain->shown.time.lag * rain_layer_speed(params)) * speed *
           tiles_per_metre(params, layer);
}

void tarn_rain_place_layers(const tarn_rain *rain, float layers[TARN_RAIN_MAX_LAYERS][4])
{
    random_stream random = random_start(rain->params.seed, 1);
    for (int i = 0; i < TARN_RAIN_MAX_LAYERS; i++) {
        float tiles = tiles_per_metre(&rain->params, i);
        layers[i][0] = random_between(&random, 0, 1);
        layers[i][1] = wrap_phase(random_between(&random, 0, 1) + tiles_scrolled(rain, i) +
                                  rain->shown.layer_offsets[i]);
        layers[i][2] = i % 2 ? -tiles : tiles;
        layers[i][3] = tiles;
    }
}

/* Its radius is 0 if the slot is free. */
static drawn_drop drawn_at(const tarn_rain *rain, int slot)
{
    const rain_drops *drops = &rain->drops;
    if (slot >= drops->slots)
        return (drawn_drop){0};
    const rain_drop *drop = &drops->all[slot];
    float kept = drop_aging_of(drops, drop).stretch_kept;
    drawn_drop drawn = {.squared_radius = drop_squared_radius(drops, drop), .id = (float)drop->id};
    for (int axis = 0; axis < 2; axis++) {
        drawn.position[axis] = drop->position[axis] - rain->shown.time.lag * drop->velocity[axis];
        drawn.tail[axis] = drop->tail[axis];
        drawn.stretch[axis] = kept * drop->stretch[axis];
    }
    return drawn;
}

static void stage(const rain_drops *drops, drawn_drop drop, int *count)
{
    if (drop.squared_radius > 0 && *count < drops->capacity)
        ((drawn_drop *)drops->texels)[(*count)++] = drop;
}

int tarn_rain_upload_drops(const tarn_rain *rain)
{
    const rain_drops *drops = &rain->drops;
    int count = rain->shown.drop_count;
    for (int slot = 0; slot < drops->slots && !rain->shown.is_faded; slot++)
        stage(drops, drawn_at(rain, slot), &count);
    if (count > 0)
        tarn_gpu_upload_rows(rain->context, &drops->list, drops->texels,
                             divide_up(2 * count, LIST_WIDTH));
    return count;
}

tarn_status tarn_rain_interpolate(tarn_rain *rain, double fraction)
{
    shown_time time = rain->shown.time;
    tarn_status status = tarn_shown_time_set(&time, fraction, tarn_gpu_error(rain->context));
    if (!status)
        rain->shown = (rain_moment){.time = time};
    return tarn_gpu_report(rain->context, status);
}

/* ---- Cross-fading -------------------------------------------------------------------------- */

static bool is_same_drop(drawn_drop a, drawn_drop b)
{
    return a.id == b.id &&
           square(a.position[0] - b.position[0]) + square(a.position[1] - b.position[1]) <
               fminf(a.squared_radius, b.squared_radius);
}

static drawn_drop mix_drops(drawn_drop from, drawn_drop to, float share)
{
    to.squared_radius = mix_float(from.squared_radius, to.squared_radius, share);
    for (int axis = 0; axis < 2; axis++) {
        to.position[axis] = mix_float(from.position[axis], to.position[axis], share);
        to.tail[axis] = mix_float(from.tail[axis], to.tail[axis], share);
        to.stretch[axis] = mix_float(from.stretch[axis], to.stretch[axis], share);
    }
    return to;
}

/* A drop keeps its slot, so one that sits through both rains is found there. */
static void fade_drops(tarn_rain *rain, const tarn_rain *from, float share)
{
    float runner = square(RUNNER_RATIO * rain->params.threshold_radius);
    int *count = &rain->shown.drop_count;
    *count = 0;
    for (int slot = 0; slot < max_int(rain->drops.slots, from->drops.slots); slot++) {
        drawn_drop leaving = drawn_at(from, slot);
        drawn_drop coming = drawn_at(rain, slot);
        if (is_same_drop(leaving, coming)) {
            stage(&rain->drops, mix_drops(leaving, coming, share), count);
            continue;
        }
        float latest = coming.squared_radius > runner ? LATEST_RUNNER : LATEST_LANDING;
        if (share > latest * wrap_phase(GOLDEN * coming.id))
            stage(&rain->drops, coming, count);
        float dry = leaving.squared_radius > runner
                        ? 1
                        : mix_float(SOONEST_DRY, 1, wrap_phase(GOLDEN * leaving.id));
        leaving.squared_radius *= fminf((dry - share) / fminf(DRYING, dry), 1);
        stage(&rain->drops, leaving, count);
    }
}

/* Each layer goes the whole number of tiles that is nearest to its own way, and not none. */
static void fade_layers(tarn_rain *rain, const tarn_rain *from, float share)
{
    for (int i = 0; i < TARN_RAIN_MAX_LAYERS; i++) {
        double ahead = tiles_scrolled(from, i) - tiles_scrolled(rain, i);
        double whole = copysign(fmax(round(fabs(ahead)), ahead != 0), ahead);
        rain->shown.layer_offsets[i] = (float)(ahead - whole) * (1 - share);
    }
}

static tarn_status fade_marks(tarn_rain *rain, tarn_rain *from, float share)
{
    const gpu_field *expiry = &rain->pane.expiry;
    bool fits =
        rain->faded.field.width == expiry->width && rain->faded.field.height == expiry->height;
    pattern made = {.pool = tarn_gpu_pool(rain->context)};
    gpu_program *program =
        tarn_gpu_program(&made.pool, "common/screen.vert", "rain/fade_marks.frag", NULL);
    if (!fits)
        made.field = tarn_gpu_field(&made.pool, "mist and trails", expiry->width, expiry->height,
                                    expiry->format);
    tarn_status status = tarn_gpu_pool_check(&made.pool);
    if (status)
        return status;
    if (!fits) {
        tarn_gpu_pool_release(&rain->faded.pool);
        rain->faded = made;
    }
    float early = fmaxf(1 - share / LATEST_RUNNER, 0);
    float late = fmaxf(1 - (1 - share) / DRYING, 0);
    tarn_pane_draw_marks(rain);
    tarn_pane_draw_marks(from);
    tarn_gpu_draw(&(gpu_draw){
        .program = program,
        .surface = gpu_surface_of(&rain->faded.field),
        .inputs = GPU_INPUTS(GPU_FIELD("coming", *expiry), GPU_FIELD("leaving", from->pane.expiry),
                             GPU_FLOATS("clocks", (float)rain->pane.mist_clock + early,
                                        (float)rain->pane.trail_clock + early,
                                        (float)from->pane.mist_clock + late,
                                        (float)from->pane.trail_clock + late)),
    });
    return TARN_OK;
}

tarn_status tarn_rain_crossfade(tarn_rain *rain, tarn_rain *from, double fraction)
{
    tarn_error *error = tarn_gpu_error(rain->context);
    if (!from || from->context != rain->context ||
        !same_bytes(from->params.size, rain->params.size, sizeof rain->params.size))
        return tarn_gpu_report(
            rain->context,
            tarn_fail(error, TARN_ERROR_INVALID,
                      "the rain to fade from must have the same context and the same size"));
    if (!(fraction >= 0 && fraction <= 1))
        return tarn_gpu_report(rain->context,
                               tarn_fail(error, TARN_ERROR_INVALID,
                                         "the fraction of a crossfade is %g; allowed is 0 to 1",
                                         fraction));

    tarn_gpu_enter(rain->context, "tarn: rain cross-fade");
    tarn_status status = fade_marks(rain, from, (float)fraction);
    tarn_gpu_leave(rain->context);
    if (!status) {
        fade_drops(rain, from, (float)fraction);
        fade_layers(rain, from, (float)fraction);
        rain->shown.is_faded = true;
    }
    return tarn_gpu_report(rain->context, status);
}
