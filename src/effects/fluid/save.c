/* Saving and restoring a fluid. */
#include "effects/fluid/setup.h"
#include "effects/fluid/solver/solids.h"
#include "effects/fluid/sources/picture.h"
#include "gpu/archive.h"

static void expect_layout(archive *stream, const tarn_fluid *fluid)
{
    static const char *const KEYS[] = {"grid", "dye_grid", "width",  "mixing",
                                       "left", "right",    "bottom", "top"};
    const fluid_layout *layout = &fluid->storage->layout;
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        tarn_archive_expect_param(stream, tarn_fluid_table(), KEYS[i], &fluid->setup.params);
    tarn_archive_expect(stream, "fluid.advection = flow_map", &layout->flow_map, 1);
    tarn_archive_expect(stream, "fluid.conserve_dye", &layout->conserve, 1);
    tarn_archive_expect(stream, "the number of the fluid's pictures", &layout->pictures, 1);
}

static void archive_solids(archive *stream, tarn_fluid *fluid)
{
    tarn_obstacles_archive(stream, &fluid->obstacles);
    fluid_setup setup = fluid->setup;
    setup.has_obstacles = fluid->obstacles.count > 0 || setup.params.reserve_obstacles;
    if (archive_is_loading(stream))
        tarn_archive_check(stream, tarn_fluid_apply_setup(fluid, &setup),
                           tarn_gpu_error(fluid->context));
    tarn_solid_map_archive(stream, fluid->context, &fluid->storage->solid);
    if (archive_is_loading(stream) && fluid->storage->layout.obstacles)
        tarn_fluid_update_solver_weights(fluid);
}

static void archive_maps(archive *stream, tarn_context *context, fluid_storage *storage)
{
    vorticity_map *vorticity = &storage->vorticity_map;
    dye_map *dye = &storage->dye_map;
    stream->part = "the flow maps";
    tarn_archive_int(stream, &vorticity->age, 0, storage->layout.flow_map * INT16_MAX);
    if (vorticity->age > 0) {
        tarn_archive_field(stream, context, &vorticity->map.now);
        tarn_archive_field(stream, context, &vorticity->first_curl);
    }
    tarn_archive_int(stream, &dye->age, 0, storage->layout.flow_map * INT16_MAX);
    if (dye->age > 0) {
        tarn_archive_field(stream, context, &dye->map.now);
        tarn_archive_field(stream, context, &dye->unmapped.now);
        tarn_archive_field(stream, context, &dye->first_dye);
        ARCHIVE_FLOATS(stream, dye->first_fade);
        ARCHIVE_FLOATS(stream, dye->unmapped_fade);
    }
}

static void archive_pictures(archive *stream, tarn_fluid *fluid)
{
    stream->part = "the fluid's pictures";
    for (int i = 0; i < fluid->setup.picture_count; i++) {
        tarn_archive_double(stream, &fluid->pictures[i].elapsed, DBL_MAX);
        tarn_archive_double(stream, &fluid->pictures[i].opacity, 1);
        tarn_archive_bool(stream, &fluid->pictures[i].has_entered);
        tarn_archive_field(stream, fluid->context, &fluid->storage->origins[i]);
    }
}

static void archive_sources(archive *stream, fluid_sources *sources)
{
    int32_t queued = sources->queued_count;
    stream->part = "the splats and emitters";
    tarn_archive_int(stream, &queued, 0, MAX_QUEUED_SPLATS);
    if (archive_is_loading(stream)) {
        sources->queued_count = queued;
        if (tarn_sources_reserve(sources, &stream->error))
            sources->queued_count = 0;
    }
    for (int i = 0; i < sources->queued_count; i++)
        ARCHIVE_FLOATS(stream, sources->queue[i]);
    tarn_archive_int(stream, &sources->emitter_count, 0, MAX_EMITTERS);
    for (int i = 0; i < sources->emitter_count; i++) {
        tarn_archive_params(stream, tarn_splat_table(), &sources->emitters[i].splat);
        tarn_archive_double(stream, &sources->emitters[i].seconds_left, INFINITY);
    }
    tarn_archive_double(stream, &sources->stroke_phase, 1e15);
}

static void archive_probes(archive *stream, tarn_fluid *fluid)
{
    fluid_probes *probes = &fluid->probes;
    bool are_used = probes->count > 0;
    for (int i = 0; i < PROBE_SLOTS; i++)
        are_used |= probes->slot_counts[i] > 0;
    stream->part = "the fluid's probes";
    tarn_archive_bool(stream, &are_used);
    if (archive_is_loading(stream) && are_used)
        tarn_archive_check(stream, tarn_fluid_set_probes(fluid, NULL, 0),
                           tarn_gpu_error(fluid->context));
    int32_t maximum = are_used ? TARN_FLUID_MAX_PROBES : 0;
    tarn_archive_int(stream, &probes->count, 0, maximum);
    if (probes->count > 0)
        tarn_archive_field(stream, fluid->context, &probes->points);
    for (int age = 0; age < PROBE_SLOTS; age++) {
        int i = (probes->oldest + age) % PROBE_SLOTS;
        tarn_archive_int(stream, &probes->slot_counts[i], 0, maximum);
        tarn_archive_readback(stream, fluid->context, probes->slots[i],
                              4 * (size_t)probes->slot_counts[i]);
    }
}

static void archive_fluid(archive *stream, void *object)
{
    tarn_fluid *fluid = object;
    if (fluid->next_stage != TARN_FLUID_STAGE_ADVECT) {
        tarn_fail(&stream->error, TARN_ERROR_INVALID,
                  "the fluid is between the stages of a step; finish that first");
        return;
    }
    expect_layout(stream, fluid);
    archive_solids(stream, fluid);

    fluid_storage *storage = fluid->storage;
    stream->part = "the fluid's fields";
    tarn_archive_field(stream, fluid->context, &storage->velocity.now);
    tarn_archive_field(stream, fluid->context, &storage->pressure.now);
    tarn_archive_field(stream, fluid->context, &storage->dye.now);
    tarn_archive_field(stream, fluid->context, &storage->mass_fixer.now);
    archive_maps(stream, fluid->context, storage);
    archive_pictures(stream, fluid);
    archive_sources(stream, &fluid->sources);
    archive_probes(stream, fluid);

    tarn_rest_archive(stream, fluid->context, &storage->sleep.monitor);
    tarn_archive_double(stream, &storage->sleep.dye_left, 1);
    tarn_archive_double(stream, &storage->sleep.displacement_left, 1);
    tarn_archive_double(stream, &fluid->pending_fade, DBL_MAX);
    tarn_archive_bool(stream, &fluid->has_dye);
    ARCHIVE_BITS(stream, fluid->step_count);
    if (archive_is_loading(stream)) {
        fluid->shown = (draw_time){0};
        tarn_fluid_composite_dye(fluid);
    }
}

size_t tarn_fluid_save(tarn_fluid *fluid, void *data, size_t capacity)
{
    return tarn_gpu_save(fluid->context, (archived){"fluid", archive_fluid, fluid}, data, capacity);
}

tarn_status tarn_fluid_restore(tarn_fluid *fluid, const void *data, size_t size)
{
    return tarn_gpu_restore(fluid->context, (archived){"fluid", archive_fluid, fluid}, data, size);
}
