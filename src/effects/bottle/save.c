/* Saving and restoring a bottle. */
#include "effects/bottle/pouring/contents.h"
#include "effects/bottle/state.h"
#include "gpu/archive.h"

static void archive_motion(archive *stream, bottle_motion *motion)
{
    stream->part = "the bottle's motion";
    tarn_pose_archive(stream, &motion->now);
    tarn_pose_archive(stream, &motion->stepped);
    ARCHIVE_FLOATS(stream, motion->scale);
    tarn_archive_require(stream, motion->scale >= MIN_SCALE && motion->scale <= MAX_SCALE);
    tarn_trajectory_archive(stream, &motion->path);
    tarn_archive_bool(stream, &motion->is_placed);
    tarn_archive_bool(stream, &motion->has_teleported);
    ARCHIVE_FLOATS(stream, motion->measured);
    ARCHIVE_FLOATS(stream, motion->velocity);
    ARCHIVE_FLOATS(stream, motion->acceleration);
    ARCHIVE_FLOATS(stream, motion->angular_velocity);
}

static void archive_froth(archive *stream, bottle_froth *froth)
{
    ARCHIVE_FLOATS(stream, froth->agitation);
    ARCHIVE_FLOATS(stream, froth->turbulence);
    ARCHIVE_FLOATS(stream, froth->foam);
    ARCHIVE_FLOATS(stream, froth->bubbles);
    ARCHIVE_FLOATS(stream, froth->poured);
    tarn_archive_double(stream, &froth->noise_phase, DBL_MAX);
    for (int i = 0; i < COUNT_OF(froth->rise_phase); i++)
        tarn_archive_double(stream, &froth->rise_phase[i], DBL_MAX);
    ARCHIVE_FLOATS(stream, froth->noise_rate);
    ARCHIVE_FLOATS(stream, froth->rise_rate);
}

static void archive_pouring(archive *stream, tarn_bottle *bottle)
{
    bottle_neck *neck = &bottle->neck;
    bottle_outflow *outflow = &bottle->outflow;
    bottle_plunge *plunge = &bottle->plunge;
    stream->part = "the bottle's pouring";
    ARCHIVE_FLOATS(stream, neck->front);
    ARCHIVE_FLOATS(stream, neck->speed);
    tarn_archive_bool(stream, &neck->is_ahead);
    ARCHIVE_FLOATS(stream, neck->sill);
    ARCHIVE_FLOATS(stream, neck->descent);

    ARCHIVE_FLOATS(stream, outflow->latest);
    ARCHIVE_FLOATS(stream, outflow->material);
    tarn_archive_double(stream, &outflow->pending_volume, FLT_MAX);
    ARCHIVE_FLOATS(stream, outflow->flow);
    ARCHIVE_FLOATS(stream, outflow->head);
    ARCHIVE_FLOATS(stream, outflow->glug);
    tarn_archive_double(stream, &outflow->glug_phase, DBL_MAX);

    ARCHIVE_FLOATS(stream, plunge->point);
    ARCHIVE_FLOATS(stream, plunge->impulse);
    ARCHIVE_FLOATS(stream, plunge->strength);
    tarn_archive_double(stream, &plunge->phase, DBL_MAX);
}

static void archive_bottle(archive *stream, void *object)
{
    tarn_bottle *bottle = object;
    tarn_archive_expect_floats(stream, "the size of the bottle's hollow",
                               glms_vec3_scale(bottle->vessel->half_size, 2).raw, 3);
    tarn_archive_expect_floats(stream, "the bottle's capacity", &bottle->vessel->tree.capacity, 1);
    archive_motion(stream, &bottle->motion);

    stream->part = "the bottle's liquid";
    tarn_contents_archive(stream, bottle);
    ARCHIVE_BITS(stream, bottle->random.state);
    ARCHIVE_FLOATS(stream, bottle->slosh);
    ARCHIVE_FLOATS(stream, bottle->waves);
    archive_froth(stream, &bottle->froth);
    ARCHIVE_FLOATS(stream, bottle->film.height);
    tarn_archive_bool(stream, &bottle->film.is_draining);
    tarn_archive_double(stream, &bottle->calm_seconds, DBL_MAX);
    archive_pouring(stream, bottle);
    if (stream->input) {
        bottle->tracer.photon_key = 0;
        bottle->shown = (draw_time){0};
    }
}

size_t tarn_bottle_save(tarn_bottle *bottle, void *data, size_t capacity)
{
    return tarn_gpu_save(bottle->context, (archived){"bottle", archive_bottle, bottle}, data,
                         capacity);
}

tarn_status tarn_bottle_restore(tarn_bottle *bottle, const void *data, size_t size)
{
    return tarn_gpu_restore(bottle->context, (archived){"bottle", archive_bottle, bottle}, data,
                            size);
}
