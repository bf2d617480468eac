/* A spill's totals, and its liquid as a host's array of parcels. */
#include "core/table.h"
#include "effects/bottle/spill/state.h"

typedef void parcel_visitor(void *user, const liquid_parcel *body);

static void visit_falling(const tarn_spill *spill, parcel_visitor *visit, void *user)
{
    for (const jet *stream = spill->jets; stream < spill->jets + MAX_JETS; stream++) {
        for (int i = 0; i < stream->count; i++) {
            const liquid_parcel *body = &stream->nodes[jet_index(stream, i)].point.body;
            if (body->volume > 0)
                visit(user, body);
        }
        if (stream->held > 0)
            visit(user, &(liquid_parcel){stream->latest.position, stream->latest.velocity,
                                         (float)stream->held, stream->material});
    }
    for (int i = 0; i < spill->drop_count; i++)
        visit(user, &spill->drops[i].body);
}

static void count_parcel(void *user, const liquid_parcel *body)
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
    visit_falling(spill, count_parcel, &stats);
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

static void write_parcel(void *writer, const liquid_parcel *body)
{
    tarn_parcel parcel = tarn_parcel_export(body);
    tarn_params_write(writer, &parcel);
}

int tarn_spill_read_falling(const tarn_spill *spill, tarn_parcel *parcels, int capacity)
{
    params_writer writer = start_writing(spill, parcels, capacity);
    visit_falling(spill, write_parcel, &writer);
    return writer.count;
}

int tarn_spill_read_puddles(const tarn_spill *spill, tarn_parcel *parcels, int capacity)
{
    params_writer writer = start_writing(spill, parcels, capacity);
    for (const puddle *each = spill->puddles; each < spill->puddles + spill->puddle_count; each++)
        write_parcel(&writer, &(liquid_parcel){.position = each->centre,
                                               .volume = (float)each->volume,
                                               .material = each->material});
    return writer.count;
}

int tarn_spill_read_landings(const tarn_spill *spill, tarn_parcel *parcels, int capacity)
{
    params_writer writer = start_writing(spill, parcels, capacity);
    for (int i = 0; i < spill->landing_count; i++)
        write_parcel(&writer, &spill->landings[i]);
    return writer.count;
}
