/* Saving and restoring a water. */
#include "effects/water/bodies/bodies.h"
#include "effects/water/parts.h"
#include "effects/water/solver/ripples.h"
#include "effects/water/spray.h"
#include "gpu/archive.h"

#define MAX_MAP_SIDE 65536

static void expect_layout(archive *stream, const tarn_water_params *params)
{
    static const char *const KEYS[] = {"ripples", "model", "grid",   "size",
                                       "left",    "right", "bottom", "top"};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        tarn_archive_expect_param(stream, tarn_water_table(), KEYS[i], params);
    tarn_archive_expect(stream, "whether water.drying_speed is over 0",
                        &(int32_t){params->drying_speed > 0}, 1);
}

static void archive_obstacles(archive *stream, tarn_water *water)
{
    water_uses uses = water->uses;
    tarn_obstacles_archive(stream, &water->obstacles);
    uses.obstacles = water->obstacles.count > 0;
    if (archive_is_loading(stream))
        tarn_archive_check(stream, tarn_water_use(water, uses), tarn_gpu_error(water->context));
}

static void archive_body(archive *stream, water_body *body)
{
    ground_patch *ground = &body->ground;
    ARCHIVE_FLOATS(stream, body->center_of_mass);
    tarn_pose_archive(stream, &body->rigid.place);
    tarn_archive_floats(stream, &body->rigid.velocity, 6, 2 * MAX_BODY_SPEED);
    ARCHIVE_FLOATS(stream, body->rigid.inverse_inertia);
    ARCHIVE_FLOATS(stream, body->host_force);
    ARCHIVE_BITS(stream, body->serial);
    tarn_archive_bool(stream, &body->has_sample);
    ARCHIVE_FLOATS(stream, body->sample);

    ARCHIVE_FLOATS(stream, ground->centre);
    ARCHIVE_FLOATS(stream, ground->reach);
    ARCHIVE_FLOATS(stream, ground->heights);
    ARCHIVE_FLOATS(stream, ground->highest);
    tarn_archive_bool(stream, &ground->has_walls);
    if (ground->has_walls)
        ARCHIVE_FLOATS(stream, ground->wall_distances);

    tarn_archive_bool(stream, &body->has_stepped);
    tarn_archive_bool(stream, &body->has_floated);
    ARCHIVE_FLOATS(stream, body->displaced);
    ARCHIVE_FLOATS(stream, body->eased_immersion);
    tarn_archive_bool(stream, &body->is_settling);
    ARCHIVE_FLOATS(stream, body->calm_time);
}

static void archive_slot(archive *stream, tarn_water *water, int slot)
{
    water_body *const *slots = water->bodies->slots;
    bool is_taken = slots[slot] != NULL;
    tarn_body spec = is_taken ? slots[slot]->spec : tarn_body_defaults();
    tarn_archive_bool(stream, &is_taken);
    if (!is_taken)
        return;
    tarn_archive_params(stream, tarn_body_table(), &spec);
    if (archive_is_loading(stream))
        tarn_archive_check(stream, tarn_water_set_body(water, slot, &spec),
                           tarn_gpu_error(water->context));
    if (archive_is_ok(stream) && slots[slot])
        archive_body(stream, slots[slot]);
}

static void archive_bodies(archive *stream, tarn_water *water)
{
    bool has_bodies = water->bodies && water->bodies->serials > 0; /* ever */
    int32_t end = water->bodies ? water->bodies->end : 0;
    stream->part = "the bodies";
    tarn_archive_bool(stream, &has_bodies);
    for (int slot = 0; slot < end && archive_is_loading(stream); slot++)
        tarn_water_remove_body(water, slot);
    if (water->bodies && archive_is_loading(stream))
        water->bodies->serials = 0;
    if (has_bodies && archive_is_loading(stream))
        tarn_archive_check(stream, tarn_bodies_prepare(water), tarn_gpu_error(water->context));
    if (!has_bodies || !water->bodies || !archive_is_ok(stream))
        return;
    tarn_archive_int(stream, &end, 0, TARN_WATER_MAX_BODIES);
    for (int slot = 0; slot < end; slot++)
        archive_slot(stream, water, slot);
    ARCHIVE_BITS(stream, water->bodies->serials);
}

static void replace_map(archive *stream, tarn_context *context, water_terrain *terrain,
                        const int32_t size[2])
{
    gpu_pool pool = tarn_gpu_pool(context);
    gpu_field map = {0};
    if (size[0] > 0 && size[1] > 0)
        map = tarn_gpu_field(&pool, "height map", size[0], size[1], GPU_R32F);
    if (!tarn_archive_check(stream, tarn_gpu_pool_check(&pool), tarn_gpu_error(context)))
        return;
    tarn_gpu_pool_release(&terrain->pool);
    terrain->pool = pool;
    terrain->map = map;
}

static void archive_terrain(archive *stream, tarn_context *context, water_terrain *terrain)
{
    int32_t size[] = {terrain->map.width, terrain->map.height};
    stream->part = "the bed";
    for (int axis = 0; axis < 2; axis++) {
        tarn_archive_int(stream, &size[axis], 0, MAX_MAP_SIDE);
        tarn_archive_double(stream, &terrain->corner[axis], FLT_MAX);
        tarn_archive_double(stream, &terrain->extent[axis], FLT_MAX);
    }
    tarn_archive_require(stream, 4.0 * size[0] * size[1] <= (double)stream->size);
    if (archive_is_loading(stream) &&
        (size[0] != terrain->map.width || size[1] != terrain->map.height))
        replace_map(stream, context, terrain, size);
    tarn_archive_field(stream, context, &terrain->map);
    tarn_archive_floats(stream, &terrain->lowest, 1, MAX_POSITION);
    tarn_archive_floats(stream, &terrain->highest, 1, MAX_POSITION);
    tarn_archive_bool(stream, &terrain->has_run);
    tarn_archive_bool(stream, &terrain->is_dug);
    ARCHIVE_FLOATS(stream, terrain->dug);
    ARCHIVE_FLOATS(stream, terrain->raised);
    ARCHIVE_FLOATS(stream, terrain->fall);
}

static void archive_shallow(archive *stream, tarn_context *context, water_shallow *shallow)
{
    const gpu_field *fields[] = {&shallow->bed.now, &shallow->foam.now, &shallow->flux,
                                 &shallow->drive, &shallow->flow};
    for (int i = 0; i < COUNT_OF(fields); i++)
        tarn_archive_field(stream, context, fields[i]);
    tarn_archive_bool(stream, &shallow->has_dye);
    if (shallow->has_dye)
        tarn_archive_field(stream, context, &shallow->dye.now);
    else if (archive_is_loading(stream))
        tarn_gpu_clear(context, &shallow->dye.now);
    tarn_archive_bool(stream, &shallow->is_started);
    tarn_archive_bool(stream, &shallow->is_smoothed);
    tarn_archive_require(stream, !shallow->is_smoothed || shallow->smoothed_before.texture);
    tarn_archive_field(stream, context, &shallow->solver.levels[0].solution.now);
    tarn_archive_field(stream, context, &shallow->smoothed_before);
}

static void archive_grid(archive *stream, tarn_water *water)
{
    water_grid *grid = &water->grid;
    tarn_solid_map_archive(stream, water->context, &grid->solid);
    stream->part = "the water's fields";
    const gpu_field *fields[] = {&grid->state.now, &grid->surface, &grid->dimples,
                                 &grid->high_water.now};
    for (int i = 0; i < COUNT_OF(fields); i++)
        tarn_archive_field(stream, water->context, fields[i]);
    if (water_has_bed(&water->params))
        archive_shallow(stream, water->context, &grid->shallow);
    else if (archive_is_loading(stream) && grid_has_solids(grid))
        tarn_ripples_find_openings(water);
    tarn_rest_archive(stream, water->context, &grid->rest);
}

static void archive_wakes(archive *stream, tarn_context *context, water_wakes *wakes)
{
    stream->part = "the wakes";
    tarn_archive_int(stream, &wakes->count, 0, wakes->program ? MAX_WAKE_SPLATS / 2 : 0);
    if (wakes->count == 0)
        return;
    gpu_field used = wakes->splats;
    used.height = divide_up(2 * wakes->count, WAKE_ROW);
    ARCHIVE_FLOATS(stream, wakes->anchor);
    tarn_archive_field(stream, context, &used);
    tarn_archive_field(stream, context, &wakes->pressure);
}

static void archive_probes(archive *stream, tarn_water *water)
{
    bool has_probes = tarn_probes_are_in_use(water->probes);
    stream->part = "the water's probes";
    tarn_archive_bool(stream, &has_probes);
    if (archive_is_loading(stream) && has_probes && !water->probes) {
        water_uses uses = water->uses;
        uses.probes = true;
        tarn_archive_check(stream, tarn_water_use(water, uses), tarn_gpu_error(water->context));
    }
    tarn_probes_archive(stream, water, has_probes);
}

static void archive_sources(archive *stream, tarn_water *water)
{
    stream->part = "the springs and drops";
    tarn_archive_int(stream, &water->spring_count, 0, TARN_WATER_MAX_SPRINGS);
    for (int i = 0; i < water->spring_count; i++)
        tarn_archive_params(stream, tarn_spring_table(), &water->springs[i]);
    tarn_archive_int(stream, &water->inflow_count, 0, TARN_WATER_MAX_PARCELS);
    for (int i = 0; i < water->inflow_count; i++)
        tarn_archive_params(stream, tarn_parcel_table(), &water->inflows[i]);
    tarn_archive_int(stream, &water->disturbance_count, 0, MAX_DISTURBANCES);
    for (int i = 0; i < water->disturbance_count; i++)
        ARCHIVE_FLOATS(stream, water->disturbances[i]);
    ARCHIVE_BITS(stream, water->rain.state);
    tarn_archive_double(stream, &water->raindrops_due, 2);
}

static void archive_place_and_time(archive *stream, tarn_water *water)
{
    stream->part = "the water's place and time";
    tarn_archive_bool(stream, &water->is_following);
    if (water->is_following)
        tarn_archive_floats(stream, water->params.origin, 3, MAX_POSITION);
    for (int axis = 0; axis < 2; axis++)
        tarn_archive_double(stream, &water->followed[axis], FLT_MAX);
    tarn_archive_double(stream, &water->time, DBL_MAX);
    tarn_archive_double(stream, &water->wind.age, DBL_MAX);
    tarn_archive_bool(stream, &water->has_changed);
}

/* The bodies come early, since the first one makes parts that are listed later. */
static void archive_water(archive *stream, void *object)
{
    tarn_water *water = object;
    expect_layout(stream, &water->params);
    archive_obstacles(stream, water);
    archive_bodies(stream, water);
    archive_terrain(stream, water->context, &water->terrain);
    if (water->params.ripples)
        archive_grid(stream, water);
    archive_wakes(stream, water->context, &water->wakes);
    archive_probes(stream, water);
    tarn_spray_archive(stream, water);
    archive_sources(stream, water);
    archive_place_and_time(stream, water);
    if (stream->input)
        water_clear_history(water);
}

size_t tarn_water_save(tarn_water *water, void *data, size_t capacity)
{
    return tarn_gpu_save(water->context, (archived){"water", archive_water, water}, data, capacity);
}

tarn_status tarn_water_restore(tarn_water *water, const void *data, size_t size)
{
    return tarn_gpu_restore(water->context, (archived){"water", archive_water, water}, data, size);
}
