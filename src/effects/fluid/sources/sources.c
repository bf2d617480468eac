#include "core/color.h"
#include "core/dynamic_array.h"
#include "core/table.h"
#include "effects/fluid/sources/random_strokes.h"
#include "effects/fluid/state.h"
#include "geometry/path.h"

#include <stdlib.h>
#include <string.h>

tarn_status tarn_sources_reserve(fluid_sources *sources, tarn_error *error)
{
    int needed = sources->queued_count + 1 + MAX_EMITTERS + MAX_STROKE_SEGMENTS;
    if (!ARRAY_RESERVE(sources->queue, sources->queue_capacity, needed))
        return tarn_fail(error, TARN_ERROR_MEMORY, "no memory for splats");
    return TARN_OK;
}

void tarn_sources_reset(fluid_sources *sources)
{
    sources->queued_count = sources->due_count = 0;
    sources->emitter_count = 0;
    sources->stroke_phase = 0;
}

void tarn_sources_free(fluid_sources *sources)
{
    free(sources->queue);
}

/* `to` is NULL for a splat. Velocity and amount are multiplied by `scale`. */
static void add_splat(fluid_sources *sources, const tarn_splat *splat, const float *to, float scale)
{
    stroke_path path = path_between(splat->position, to);
    if (to && path.half_length == 0)
        return;

    float amount = splat->amount * scale;
    linear_color dye = tarn_linear_color(splat->color, amount);
    sources->queue[sources->queued_count++] = (queued_splat){
        .place = {path.middle[0], path.middle[1], splat->radius, path.half_length},
        .push = {path.direction[0], path.direction[1], splat->velocity[0] * scale,
                 splat->velocity[1] * scale},
        .dye = {dye.rgb[0], dye.rgb[1], dye.rgb[2], amount},
    };
}

static void add_random_strokes(fluid_sources *sources, const tarn_fluid_params *params, double dt)
{
    stroke_segment segments[MAX_STROKE_SEGMENTS];
    int count = tarn_random_strokes(params, &sources->colors, &sources->stroke_phase, dt, segments);
    for (int i = 0; i < count; i++)
        add_splat(sources, &segments[i].splat, segments[i].end, segments[i].taper);
}

void tarn_sources_gather(fluid_sources *sources, const tarn_fluid_params *params, double dt)
{
    int running = 0;
    for (int i = 0; i < sources->emitter_count; i++) {
        emitter current = sources->emitters[i];
        add_splat(sources, &current.splat, NULL, (float)fmin(dt, current.seconds_left));
        current.seconds_left -= dt;
        if (current.seconds_left > 1e-6 * dt)
            sources->emitters[running++] = current;
    }
    sources->emitter_count = running;
    if (params->stir > 0)
        add_random_strokes(sources, params, dt);
    sources->due_count = sources->queued_count;
}

void tarn_sources_finish(fluid_sources *sources)
{
    sources->queued_count -= sources->due_count;
    memmove(sources->queue, sources->queue + sources->due_count,
            (size_t)sources->queued_count * sizeof(queued_splat));
    sources->due_count = 0;
}

bool tarn_sources_next_batch(const fluid_sources *sources, splat_filter filter, splat_batch *batch)
{
    batch->count = 0;
    while (batch->next < sources->due_count && batch->count < SPLAT_BATCH) {
        const queued_splat *splat = &sources->queue[batch->next++];
        if (filter == SPLATS_WITH_DYE ? splat->dye[3] == 0
                                      : splat->push[2] == 0 && splat->push[3] == 0)
            continue;
        memcpy(batch->place[batch->count], splat->place, sizeof splat->place);
        memcpy(batch->push[batch->count], splat->push, sizeof splat->push);
        memcpy(batch->dye[batch->count], splat->dye, sizeof splat->dye);
        batch->count++;
    }
    return batch->count > 0;
}

static tarn_status import_splat(const tarn_splat *theirs, tarn_splat *ours, tarn_error *error)
{
    if (!theirs)
        return tarn_fail(error, TARN_ERROR_INVALID, "the splat is NULL");
    return tarn_params_import(tarn_splat_table(), theirs, ours, error);
}

static tarn_status enqueue(tarn_fluid *fluid, const tarn_splat *splat, const float *to)
{
    tarn_error *error = tarn_gpu_error(fluid->context);
    tarn_splat ours = {0};
    if (import_splat(splat, &ours, error))
        return TARN_ERROR_INVALID;
    if (fluid->sources.queued_count >= MAX_QUEUED_SPLATS)
        return tarn_fail(error, TARN_ERROR_INVALID, "the splat queue is full: at most %d in a step",
                         MAX_QUEUED_SPLATS);
    if (tarn_sources_reserve(&fluid->sources, error))
        return TARN_ERROR_MEMORY;
    add_splat(&fluid->sources, &ours, to, 1);
    return TARN_OK;
}

tarn_status tarn_fluid_splat(tarn_fluid *fluid, const tarn_splat *splat)
{
    return tarn_gpu_report(fluid->context, enqueue(fluid, splat, NULL));
}

tarn_status tarn_fluid_stroke(tarn_fluid *fluid, const tarn_splat *splat, const float to[2])
{
    tarn_status status = path_check_end(to, tarn_gpu_error(fluid->context));
    return tarn_gpu_report(fluid->context, status ? status : enqueue(fluid, splat, to));
}

static tarn_status add_emitter(fluid_sources *sources, const tarn_splat *splat, double duration,
                               tarn_error *error)
{
    emitter added = {.seconds_left = duration};
    if (import_splat(splat, &added.splat, error))
        return TARN_ERROR_INVALID;
    if (!(duration >= 0))
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "an emitter's duration is %g; allowed is 0 s or more", duration);
    if (sources->emitter_count == MAX_EMITTERS)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "%d emitters are running, which is the most allowed", MAX_EMITTERS);
    sources->emitters[sources->emitter_count++] = added;
    return TARN_OK;
}

tarn_status tarn_fluid_emit(tarn_fluid *fluid, const tarn_splat *splat, double duration)
{
    return tarn_gpu_report(fluid->context, add_emitter(&fluid->sources, splat, duration,
                                                       tarn_gpu_error(fluid->context)));
}

tarn_status tarn_fluid_set_palette(tarn_fluid *fluid, const float *colors, int count)
{
    return tarn_gpu_report(fluid->context,
                           tarn_color_list_import(colors, count, &fluid->sources.colors,
                                                  tarn_gpu_error(fluid->context)));
}
