#include "core/color.h"
#include "core/table.h"
#include "effects/fluid/state.h"
#include "geometry/path.h"

#include <stdlib.h>
#include <string.h>

#define MAX_DABS 65536 /* between two steps */

tarn_status tarn_sources_reserve(fluid_sources *sources, tarn_error *error)
{
    int needed = sources->dab_count + 1 + MAX_EMITTERS + MOST_STIR_DABS;
    if (needed > sources->dab_capacity) {
        dab *dabs = realloc(sources->dabs, 2 * (size_t)needed * sizeof *dabs);
        if (!dabs)
            return tarn_fail(error, TARN_ERROR_MEMORY, "no memory for splats");
        sources->dabs = dabs;
        sources->dab_capacity = 2 * needed;
    }
    return TARN_OK;
}

void tarn_sources_reset(fluid_sources *sources)
{
    sources->dab_count = sources->due_count = 0;
    sources->emitter_count = 0;
    sources->stir_phase = 0;
}

void tarn_sources_free(fluid_sources *sources)
{
    free(sources->dabs);
}

void tarn_sources_add(fluid_sources *sources, const tarn_splat *splat, const float *to, float scale)
{
    stroke_path path = path_between(splat->position, to);
    if (to && path.half_length == 0)
        return;

    float amount = splat->amount * scale;
    linear_color dye = tarn_linear_color(splat->color, amount);
    sources->dabs[sources->dab_count++] = (dab){
        .place = {path.middle[0], path.middle[1], splat->radius, path.half_length},
        .push = {path.direction[0], path.direction[1], splat->velocity[0] * scale,
                 splat->velocity[1] * scale},
        .dye = {dye.rgb[0], dye.rgb[1], dye.rgb[2], amount},
    };
}

void tarn_sources_gather(fluid_sources *sources, const tarn_fluid_params *params, double dt)
{
    int running = 0;
    for (int i = 0; i < sources->emitter_count; i++) {
        emitter it = sources->emitters[i];
        tarn_sources_add(sources, &it.splat, NULL, (float)fmin(dt, it.seconds_left));
        it.seconds_left -= dt;
        if (it.seconds_left > 1e-6 * dt)
            sources->emitters[running++] = it;
    }
    sources->emitter_count = running;
    if (params->stir > 0)
        tarn_sources_stir(sources, params, dt);
    sources->due_count = sources->dab_count;
}

void tarn_sources_finish(fluid_sources *sources)
{
    sources->dab_count -= sources->due_count;
    memmove(sources->dabs, sources->dabs + sources->due_count,
            (size_t)sources->dab_count * sizeof(dab));
    sources->due_count = 0;
}

bool tarn_sources_next_batch(const fluid_sources *sources, splat_filter filter, splat_batch *batch)
{
    batch->count = 0;
    while (batch->next < sources->due_count && batch->count < SPLAT_BATCH) {
        const dab *it = &sources->dabs[batch->next++];
        if (filter == SPLATS_WITH_DYE ? it->dye[3] == 0 : it->push[2] == 0 && it->push[3] == 0)
            continue;
        memcpy(batch->place[batch->count], it->place, sizeof it->place);
        memcpy(batch->push[batch->count], it->push, sizeof it->push);
        memcpy(batch->dye[batch->count], it->dye, sizeof it->dye);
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

static tarn_status queue(tarn_fluid *fluid, const tarn_splat *splat, const float *to)
{
    tarn_error *error = tarn_gpu_error(fluid->context);
    tarn_splat ours = {0};
    if (import_splat(splat, &ours, error))
        return TARN_ERROR_INVALID;
    if (fluid->sources.dab_count >= MAX_DABS)
        return tarn_fail(error, TARN_ERROR_INVALID, "one step can take %d splats, and has them",
                         MAX_DABS);
    if (tarn_sources_reserve(&fluid->sources, error))
        return TARN_ERROR_MEMORY;
    tarn_sources_add(&fluid->sources, &ours, to, 1);
    return TARN_OK;
}

tarn_status tarn_fluid_splat(tarn_fluid *fluid, const tarn_splat *splat)
{
    return tarn_gpu_report(fluid->context, queue(fluid, splat, NULL));
}

tarn_status tarn_fluid_stroke(tarn_fluid *fluid, const tarn_splat *splat, const float to[2])
{
    tarn_status status = path_check_end(to, tarn_gpu_error(fluid->context));
    return tarn_gpu_report(fluid->context, status ? status : queue(fluid, splat, to));
}

static tarn_status add_emitter(fluid_sources *sources, const tarn_splat *splat, double duration,
                               tarn_error *error)
{
    emitter it = {.seconds_left = duration};
    if (import_splat(splat, &it.splat, error))
        return TARN_ERROR_INVALID;
    if (!(duration >= 0))
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "an emitter's duration is %g; allowed is 0 s or more", duration);
    if (sources->emitter_count == MAX_EMITTERS)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "%d emitters are running, which is the most allowed", MAX_EMITTERS);
    sources->emitters[sources->emitter_count++] = it;
    return TARN_OK;
}

tarn_status tarn_fluid_emit(tarn_fluid *fluid, const tarn_splat *splat, double duration)
{
    return tarn_gpu_report(fluid->context, add_emitter(&fluid->sources, splat, duration,
                                                       tarn_gpu_error(fluid->context)));
}
