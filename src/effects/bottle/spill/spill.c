/* Creates, steps and reads a spill. */
#include "core/clock.h"
#include "effects/bottle/contents.h"
#include "effects/bottle/spill/draw.h"
#include "effects/bottle/spill/falling.h"
#include "effects/bottle/spill/jets.h"
#include "effects/bottle/spill/puddles.h"
#include "effects/effect.h"

#define MAX_SUBSTEP (1.0 / 240)
#define SPILL_STREAM 0x7370696c

static void allocate_dry(tarn_context *context, const void *params)
{
    (void)params;
    tarn_spill_drawing_create(context);
}

tarn_status tarn_spill_precompile(tarn_context *context, const tarn_spill_params *params,
                                  tarn_error *error)
{
    return effect_precompile(context, tarn_spill_table(), params, &(tarn_spill_params){0},
                             allocate_dry, error);
}

tarn_spill *tarn_spill_create(tarn_context *context, const tarn_spill_params *params,
                              tarn_error *error)
{
    tarn_spill *spill = effect_allocate(context, sizeof *spill, error);
    if (!spill)
        return NULL;
    spill->context = context;
    spill->drawing.pool = tarn_gpu_pool(context);
    tarn_spill_precompile(context, params, NULL);
    if (tarn_spill_set_params(spill, params) || tarn_spill_drawing_start(spill)) {
        tarn_spill_destroy(spill);
        return effect_refuse(context, error);
    }
    tarn_spill_reset(spill);
    return spill;
}

void tarn_spill_destroy(tarn_spill *spill)
{
    if (!spill)
        return;
    tarn_gpu_pool_release(&spill->drawing.pool);
    free(spill->drawing.staged);
    free(spill);
}

tarn_status tarn_spill_set_params(tarn_spill *spill, const tarn_spill_params *params)
{
    tarn_spill_params ours;
    tarn_status status =
        tarn_params_import(tarn_spill_table(), params, &ours, tarn_gpu_error(spill->context));
    if (!status)
        spill->params = ours;
    return tarn_gpu_report(spill->context, status);
}

tarn_status tarn_spill_get_params(const tarn_spill *spill, tarn_spill_params *params)
{
    return tarn_gpu_report(spill->context,
                           tarn_params_export(tarn_spill_table(), &spill->params, params,
                                              tarn_gpu_error(spill->context)));
}

void tarn_spill_reset(tarn_spill *spill)
{
    memset(spill->jets, 0, sizeof spill->jets);
    for (int i = 0; i < MAX_JETS; i++)
        spill->jets[i].source = NO_VESSEL;
    spill->random = random_start(spill->params.seed, SPILL_STREAM);
    spill->drop_count = spill->puddle_count = spill->landing_count = 0;
    spill->time = spill->landed = 0;
    spill->puddles_move = false;
    spill->shown = (shown_time){0};
}

void tarn_spill_set_ground(tarn_spill *spill, tarn_ground_function ground, void *user)
{
    spill->ground = ground;
    spill->ground_user = user;
}

tarn_status tarn_spill_step(tarn_spill *spill, tarn_bottle *const *bottles, int count, double dt)
{
    tarn_error *error = tarn_gpu_error(spill->context);
    bool is_array = count == 0 || (count > 0 && bottles);
    if (!is_array)
        tarn_fail(error, TARN_ERROR_INVALID, "the array of %d bottles is %s", count,
                  count < 0 ? "of a negative length" : "NULL");
    if (!is_array || tarn_check_step(dt, error))
        return tarn_gpu_report(spill->context, TARN_ERROR_INVALID);

    spill->bottles = bottles;
    spill->bottle_count = count;
    spill->landing_count = 0;
    tarn_jets_begin_step(spill, (float)dt);
    int substeps = (int)ceil(dt / MAX_SUBSTEP * (1 - 1e-6));
    for (int i = 0; i < substeps; i++) {
        tarn_drops_step(spill, (float)(dt / substeps));
        tarn_jets_step(spill, (float)i / (float)substeps, (float)(i + 1) / (float)substeps,
                       (float)(dt / substeps));
    }
    tarn_puddles_step(spill, (float)dt);
    for (int i = 0; i < count; i++) {
        if (bottles[i] && bottles[i]->is_unsettled)
            tarn_contents_settle(bottles[i]);
    }
    spill->bottles = NULL;
    spill->bottle_count = 0;
    spill->time += dt;
    spill->shown = (shown_time){.step = (float)dt};
    return TARN_OK;
}

tarn_status tarn_spill_interpolate(tarn_spill *spill, double fraction)
{
    return tarn_gpu_report(spill->context, tarn_shown_time_set(&spill->shown, fraction,
                                                               tarn_gpu_error(spill->context)));
}

tarn_activity tarn_spill_activity(const tarn_spill *spill)
{
    bool is_awake = spill->drop_count > 0 || spill->puddles_move;
    for (int i = 0; i < MAX_JETS; i++)
        is_awake |= spill->jets[i].source != NO_VESSEL;
    return is_awake ? TARN_AWAKE : TARN_ASLEEP;
}

typedef void blob_visitor(void *user, const blob *body);

static void visit_falling(const tarn_spill *spill, blob_visitor *visit, void *user)
{
    for (const jet *stream = spill->jets; stream < spill->jets + MAX_JETS; stream++) {
        for (int i = 0; i < stream->count; i++) {
            const blob *body = &stream->nodes[jet_index(stream, i)].point.body;
            if (body->volume > 0)
                visit(user, body);
        }
        if (stream->held > 0)
            visit(user, &(blob){stream->latest.position, stream->latest.velocity,
                                (float)stream->held, stream->made_of});
    }
    for (int i = 0; i < spill->drop_count; i++)
        visit(user, &spill->drops[i].body);
}

static void count_blob(void *user, const blob *body)
{
    tarn_spill_stats *stats = user;
    float radius = 2 * sphere_radius(body->volume);
    stats->falling += body->volume;
    stats->parcel_count++;
    for (int i = 0; i < 3; i++) {
        stats->min[i] = fminf(stats->min[i], body->position.raw[i] - radius);
        stats->max[i] = fmaxf(stats->max[i], body->position.raw[i] + radius);
    }
}

tarn_spill_stats tarn_spill_get_stats(const tarn_spill *spill)
{
    tarn_spill_stats stats = {.landed = spill->landed,
                              .puddle_count = spill->puddle_count,
                              .min = {FLT_MAX, FLT_MAX, FLT_MAX},
                              .max = {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    visit_falling(spill, count_blob, &stats);
    for (int i = 0; i < spill->puddle_count; i++)
        stats.puddled += spill->puddles[i].volume;
    return stats;
}

static params_writer start_writing(const tarn_spill *spill, tarn_parcel *parcels, int capacity)
{
    params_writer writer =
        tarn_params_writer(tarn_parcel_table(), parcels, capacity, tarn_gpu_error(spill->context));
    tarn_gpu_report(spill->context, writer.count < 0 ? TARN_ERROR_INVALID : TARN_OK);
    return writer;
}

static void write_blob(void *writer, const blob *body)
{
    tarn_parcel parcel = tarn_blob_export(body);
    tarn_params_write(writer, &parcel);
}

int tarn_spill_read_falling(const tarn_spill *spill, tarn_parcel *parcels, int capacity)
{
    params_writer writer = start_writing(spill, parcels, capacity);
    visit_falling(spill, write_blob, &writer);
    return writer.count;
}

int tarn_spill_read_puddles(const tarn_spill *spill, tarn_parcel *parcels, int capacity)
{
    params_writer writer = start_writing(spill, parcels, capacity);
    for (const puddle *each = spill->puddles; each < spill->puddles + spill->puddle_count; each++)
        write_blob(&writer, &(blob){.position = each->centre,
                                    .volume = (float)each->volume,
                                    .made_of = each->made_of});
    return writer.count;
}

int tarn_spill_read_landings(const tarn_spill *spill, tarn_parcel *parcels, int capacity)
{
    params_writer writer = start_writing(spill, parcels, capacity);
    for (int i = 0; i < spill->landing_count; i++)
        write_blob(&writer, &spill->landings[i]);
    return writer.count;
}
