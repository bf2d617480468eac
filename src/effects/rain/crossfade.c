/* A crossfade from another rain. It has no ghosts, because nothing in it is half transparent. The
 * old rain's drops dry up, the new one's land, trails dry and spread, and layers scroll a little
 * faster or slower. */
#include "core/error.h"
#include "effects/rain/instances.h"

/* As fractions of a crossfade. A drop that may run comes early and goes late, since it sweeps
 * others away, seen or not. */
#define DRYING 0.45f
#define EARLIEST_DRY 0.3f
#define LATEST_LANDING 0.9f
#define LATEST_RUNNER 0.3f
#define RUNNER_RATIO 0.75f /* of the threshold radius */

static bool is_same_drop(drop_instance a, drop_instance b)
{
    return a.id == b.id &&
           square(a.position[0] - b.position[0]) + square(a.position[1] - b.position[1]) <
               fminf(a.squared_radius, b.squared_radius);
}

static drop_instance mix_drops(drop_instance from, drop_instance to, float fraction)
{
    to.squared_radius = mix_float(from.squared_radius, to.squared_radius, fraction);
    for (int axis = 0; axis < 2; axis++) {
        to.position[axis] = mix_float(from.position[axis], to.position[axis], fraction);
        to.tail[axis] = mix_float(from.tail[axis], to.tail[axis], fraction);
        to.stretch[axis] = mix_float(from.stretch[axis], to.stretch[axis], fraction);
    }
    return to;
}

/* A drop keeps its slot, so one that sits through both rains is found there. */
static void fade_drops(tarn_rain *rain, const tarn_rain *from, float fraction)
{
    float runner = square(RUNNER_RATIO * rain->params.threshold_radius);
    int *count = &rain->shown.drop_count;
    *count = 0;
    for (int slot = 0; slot < max_int(rain->drops.slots, from->drops.slots); slot++) {
        drop_instance outgoing = tarn_rain_drop_instance(from, slot);
        drop_instance incoming = tarn_rain_drop_instance(rain, slot);
        if (is_same_drop(outgoing, incoming)) {
            tarn_rain_stage_drop(&rain->drops, mix_drops(outgoing, incoming, fraction), count);
            continue;
        }
        float latest = incoming.squared_radius > runner ? LATEST_RUNNER : LATEST_LANDING;
        if (fraction > latest * wrap_phase(GOLDEN * incoming.id))
            tarn_rain_stage_drop(&rain->drops, incoming, count);
        float dry = outgoing.squared_radius > runner
                        ? 1
                        : mix_float(EARLIEST_DRY, 1, wrap_phase(GOLDEN * outgoing.id));
        outgoing.squared_radius *= fminf((dry - fraction) / fminf(DRYING, dry), 1);
        tarn_rain_stage_drop(&rain->drops, outgoing, count);
    }
}

/* Each layer goes the whole number of tiles that is nearest to its own way, and not none. */
static void fade_layers(tarn_rain *rain, const tarn_rain *from, float fraction)
{
    for (int i = 0; i < TARN_RAIN_MAX_LAYERS; i++) {
        double ahead = tarn_rain_layer_scroll(from, i) - tarn_rain_layer_scroll(rain, i);
        double whole = copysign(fmax(round(fabs(ahead)), ahead != 0), ahead);
        rain->shown.layer_offsets[i] = (float)(ahead - whole) * (1 - fraction);
    }
}

static tarn_status fade_marks(tarn_rain *rain, tarn_rain *from, float fraction)
{
    const gpu_field *expiry = &rain->pane.expiry;
    gpu_pool pool = tarn_gpu_pool(rain->context);
    gpu_program *program =
        tarn_gpu_program(&pool, "common/screen.vert", "rain/fade_marks.frag", NULL);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status)
        status = tarn_owned_field_resize(rain->context, &rain->faded, "mist and trails",
                                         expiry->width, expiry->height, expiry->format);
    if (status)
        return status;
    float early = fmaxf(1 - fraction / LATEST_RUNNER, 0);
    float late = fmaxf(1 - (1 - fraction) / DRYING, 0);
    tarn_pane_draw_marks(rain);
    tarn_pane_draw_marks(from);
    tarn_gpu_draw(&(gpu_draw){
        .program = program,
        .surface = gpu_surface_of(&rain->faded.field),
        .inputs = GPU_INPUTS(
            GPU_FIELD("incoming", *expiry), GPU_FIELD("outgoing", from->pane.expiry),
            GPU_FLOATS("clocks", (float)rain->pane.mist_clock + early,
                       (float)rain->pane.trail_clock + early, (float)from->pane.mist_clock + late,
                       (float)from->pane.trail_clock + late)),
    });
    return TARN_OK;
}

tarn_status tarn_rain_crossfade(tarn_rain *rain, tarn_rain *from, double fraction)
{
    if (!from || from->context != rain->context ||
        !same_bytes(from->params.size, rain->params.size, sizeof rain->params.size))
        return tarn_gpu_fail(rain->context, TARN_ERROR_INVALID,
                             "the rain to fade from must have the same context and the same size");
    if (!(fraction >= 0 && fraction <= 1))
        return tarn_gpu_fail(rain->context, TARN_ERROR_INVALID,
                             "the fraction of a crossfade is %g; allowed is 0 to 1", fraction);

    tarn_gpu_enter(rain->context, "tarn: rain crossfade");
    tarn_status status = fade_marks(rain, from, (float)fraction);
    tarn_gpu_leave(rain->context);
    if (!status) {
        fade_drops(rain, from, (float)fraction);
        fade_layers(rain, from, (float)fraction);
        rain->shown.is_faded = true;
    }
    return tarn_gpu_report(rain->context, status);
}
