/* Saving and restoring a spill. */
#include "effects/bottle/spill/state.h"
#include "gpu/archive.h"

static void archive_particle(archive *stream, particle *point)
{
    ARCHIVE_FLOATS(stream, point->body);
    ARCHIVE_FLOATS(stream, point->age);
    tarn_archive_int(stream, &point->vessel, NO_VESSEL, INT32_MAX);
    tarn_archive_bool(stream, &point->is_sliding);
    ARCHIVE_FLOATS(stream, point->clinging);
    ARCHIVE_FLOATS(stream, point->splashing);
    tarn_archive_floats(stream, &point->clearance, 1, INFINITY);
    ARCHIVE_FLOATS(stream, point->around);
    ARCHIVE_FLOATS(stream, point->stretched);
    ARCHIVE_FLOATS(stream, point->stretch);
}

static void archive_node(archive *stream, jet_node *node)
{
    archive_particle(stream, &node->point);
    tarn_archive_floats(stream, &node->break_age, 1, INFINITY);
    ARCHIVE_FLOATS(stream, node->phase);
    tarn_archive_bool(stream, &node->starts_drop);
    tarn_archive_bool(stream, &node->follows);
    ARCHIVE_FLOATS(stream, node->label);
    ARCHIVE_FLOATS(stream, node->roughness);
    ARCHIVE_FLOATS(stream, node->radius);
}

static void archive_jet(archive *stream, jet *pouring)
{
    tarn_archive_int(stream, &pouring->first, 0, JET_NODES - 1);
    tarn_archive_int(stream, &pouring->count, 0, JET_NODES);
    for (int i = 0; i < pouring->count; i++)
        archive_node(stream, &pouring->nodes[jet_index(pouring, i)]);
    tarn_archive_int(stream, &pouring->source, NO_VESSEL, INT32_MAX);
    tarn_archive_bool(stream, &pouring->is_attached);
    ARCHIVE_FLOATS(stream, pouring->before);
    ARCHIVE_FLOATS(stream, pouring->latest);
    ARCHIVE_FLOATS(stream, pouring->flow_before);
    ARCHIVE_FLOATS(stream, pouring->flow);
    ARCHIVE_FLOATS(stream, pouring->material);
    tarn_archive_double(stream, &pouring->held, FLT_MAX);
    ARCHIVE_FLOATS(stream, pouring->clock);
    ARCHIVE_FLOATS(stream, pouring->idle);
    ARCHIVE_FLOATS(stream, pouring->phase);
    ARCHIVE_FLOATS(stream, pouring->drop_size);
    ARCHIVE_FLOATS(stream, pouring->label);
}

static void archive_puddle(archive *stream, puddle *lying)
{
    ARCHIVE_FLOATS(stream, lying->centre);
    tarn_archive_double(stream, &lying->volume, FLT_MAX);
    ARCHIVE_FLOATS(stream, lying->material);
    ARCHIVE_FLOATS(stream, lying->radius);
    ARCHIVE_FLOATS(stream, lying->shape);
    ARCHIVE_FLOATS(stream, lying->impact_point);
    ARCHIVE_FLOATS(stream, lying->rippling);
}

static void archive_spill(archive *stream, void *object)
{
    tarn_spill *spill = object;
    stream->part = "the jets";
    for (int i = 0; i < MAX_JETS; i++)
        archive_jet(stream, &spill->jets[i]);

    stream->part = "the drops and puddles";
    tarn_archive_int(stream, &spill->drop_count, 0, MAX_DROPS);
    for (int i = 0; i < spill->drop_count; i++)
        archive_particle(stream, &spill->drops[i]);
    tarn_archive_int(stream, &spill->puddle_count, 0, MAX_PUDDLES);
    for (int i = 0; i < spill->puddle_count; i++)
        archive_puddle(stream, &spill->puddles[i]);
    tarn_archive_bool(stream, &spill->puddles_move);
    tarn_archive_int(stream, &spill->landing_count, 0, TARN_SPILL_MAX_LANDINGS);
    for (int i = 0; i < spill->landing_count; i++)
        ARCHIVE_FLOATS(stream, spill->landings[i]);

    tarn_archive_double(stream, &spill->landed, DBL_MAX);
    ARCHIVE_FLOATS(stream, spill->ground_level);
    ARCHIVE_BITS(stream, spill->random.state);
    tarn_archive_double(stream, &spill->time, DBL_MAX);
    if (stream->input)
        spill->shown = (draw_time){0};
}

size_t tarn_spill_save(tarn_spill *spill, void *data, size_t capacity)
{
    return tarn_gpu_save(spill->context, (archived){"spill", archive_spill, spill}, data, capacity);
}

tarn_status tarn_spill_restore(tarn_spill *spill, const void *data, size_t size)
{
    return tarn_gpu_restore(spill->context, (archived){"spill", archive_spill, spill}, data, size);
}
