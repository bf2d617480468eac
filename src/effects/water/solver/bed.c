#include "effects/water/solver/bed.h"
#include "core/table.h"
#include "effects/fields.h"
#include "effects/water/params.h"
#include "effects/water/solver/shallow.h"

#include <stdlib.h>

static void lay_bed(tarn_water *water, const gpu_field *old_bed, const float dig[4],
                    const gpu_input *from)
{
    const tarn_water_params *params = &water->params;
    const water_terrain *terrain = &water->terrain;
    const int texels[] = {terrain->map.width, terrain->map.height};
    float scale[2];
    float shift[2];
    for (int axis = 0; axis < 2; axis++) {
        double extent = terrain->extent[axis] > 0 ? terrain->extent[axis] : params->size[axis];
        scale[axis] =
            (float)((double)params->size[axis] * texels[axis] / (extent * params->grid[axis]));
        shift[axis] = (float)(-terrain->corner[axis] * texels[axis] / extent);
    }
    tarn_gpu_run(water->grid.shallow.lay_bed, &water->grid.shallow.bed.next,
                 GPU_INPUTS(GPU_GROUP(from), WATER_GRID_INPUTS(water),
                            GPU_FIELD("old_bed", *old_bed), GPU_FIELD("map", terrain->map),
                            GPU_INTS("has_map", terrain->map.texture != 0),
                            GPU_ARRAY("map_scale", scale, 2), GPU_ARRAY("map_shift", shift, 2),
                            GPU_FLOATS("flat_height", -params->depth),
                            GPU_FLOATS("highest", MAX_HEIGHT), GPU_ARRAY("dig", dig, 4)));
    gpu_swap(&water->grid.shallow.bed);
}

static void settle(tarn_water *water, gpu_field old_state, gpu_field old_bed, bool keeps_depth,
                   const gpu_input *from)
{
    water_grid *grid = &water->grid;
    tarn_gpu_advance(grid->shallow.settle, &grid->state,
                     GPU_INPUTS(GPU_GROUP(from), GPU_FIELD("old_state", old_state),
                                GPU_FIELD("old_bed", old_bed),
                                GPU_FIELD("bed", grid->shallow.bed.now),
                                GPU_INTS("has_solids", grid_has_solids(grid)),
                                GPU_INTS("keeps_depth", keeps_depth), WATER_GRID_INPUTS(water)));
}

#define FROM_GRID(width, height, scale_x, scale_y, shift)                                      \
    GPU_INPUTS(GPU_INTS("old_grid", width, height), GPU_FLOATS("old_scale", scale_x, scale_y), \
               GPU_ARRAY("old_shift", shift, 2))

static const float NO_SHIFT[4] = {0};

void tarn_shallow_settle(tarn_water *water)
{
    const gpu_field *state = &water->grid.state.now;
    settle(water, *state, water->grid.shallow.bed.now, false,
           FROM_GRID(state->width, state->height, 1, 1, NO_SHIFT));
}

static void shift_field(const gpu_program *kernel, gpu_pair *field, gpu_field old,
                        const gpu_input *from)
{
    tarn_gpu_advance(kernel, field, GPU_INPUTS(GPU_FIELD("field", old), GPU_GROUP(from)));
}

void tarn_shallow_move(tarn_water *water, const water_grid *old, shallow_move move)
{
    water_shallow *shallow = &water->grid.shallow;
    const gpu_field old_bed = old->shallow.bed.now;
    const gpu_input *from = FROM_GRID(
        old_bed.width, old_bed.height, (float)old_bed.width / (float)water->params.grid[0],
        (float)old_bed.height / (float)water->params.grid[1], move.shift);
    lay_bed(water, &old_bed, move.dig, move.keeps_bed ? from : FROM_GRID(0, 0, 1, 1, NO_SHIFT));
    settle(water, old->state.now, old_bed, move.keeps_depth, from);
    if (old == &water->grid && move.shift[0] == 0 && move.shift[1] == 0)
        return;

    shallow->has_dye = old->shallow.has_dye;
    shift_field(shallow->shift[1], &shallow->foam, old->shallow.foam.now, from);
    if (shallow->has_dye)
        shift_field(shallow->shift[0], &shallow->dye, old->shallow.dye.now, from);
    for (int i = 0; i < 2 && shallow->is_smoothed; i++) {
        gpu_pair *smoothed = &shallow->solver.levels[0].solution;
        shift_field(shallow->shift[0], smoothed, smoothed->now, from);
        SWAP(gpu_field, smoothed->now, shallow->smoothed_before);
    }
}

static void fill_to_rest(tarn_water *water)
{
    water_shallow *shallow = &water->grid.shallow;
    const gpu_input *from_nothing = FROM_GRID(0, 0, 1, 1, NO_SHIFT);
    lay_bed(water, &shallow->bed.now, NO_SHIFT, from_nothing);
    settle(water, water->grid.state.now, shallow->bed.now, false, from_nothing);
    shallow->is_started = shallow->is_smoothed = false;
    water->terrain.raised = water->terrain.fall = 0;
}

void tarn_shallow_reset(tarn_water *water)
{
    water_shallow *shallow = &water->grid.shallow;
    fill_to_rest(water);
    tarn_gpu_clear(water->context, &shallow->foam.now);
    tarn_gpu_clear(water->context, &shallow->dye.now);
    shallow->has_dye = water->terrain.has_run = water->terrain.is_dug = false;
    water->terrain.dug = 0;
}

/* Takes a new map, whose pool holds it. */
static void replace_map(tarn_water *water, water_terrain created)
{
    water_terrain *terrain = &water->terrain;
    float old_lowest = terrain->map.texture ? terrain->lowest : -water->params.depth;
    created.has_run = terrain->has_run;
    created.fall = terrain->fall;
    created.raised = terrain->raised + fmaxf(created.lowest - old_lowest, 0);
    tarn_gpu_pool_release(&terrain->pool);
    *terrain = created;
    if (terrain->has_run)
        tarn_shallow_move(water, &water->grid, (shallow_move){.keeps_depth = true});
    else
        fill_to_rest(water);
    tarn_shallow_compute_surface(water, 0);
    water_wake(water);
}

/* Finds the map's range, and refuses it if a height is out of bounds. */
static tarn_status measure_map(tarn_context *context, water_terrain *created)
{
    float *texels = tarn_gpu_download(context, &created->map);
    size_t width = (size_t)created->map.width;
    tarn_status status = texels ? TARN_OK : TARN_ERROR_MEMORY;
    created->lowest = INFINITY;
    created->highest = -INFINITY;
    for (size_t i = 0; !status && i < width * (size_t)created->map.height; i++) {
        if (first_out_of_range(&texels[4 * i], 1, MAX_HEIGHT) == 0)
            status = tarn_fail(
                tarn_gpu_error(context), TARN_ERROR_INVALID,
                "the bed is NaN or out of range at row %zu, column %zu; allowed is %g to %g m",
                i / width, i % width, -MAX_HEIGHT, MAX_HEIGHT);
        created->lowest = fminf(created->lowest, texels[4 * i]);
        created->highest = fmaxf(created->highest, texels[4 * i]);
    }
    free(texels);
    return status;
}

static tarn_status import_map(tarn_context *context, const tarn_water_bed *bed,
                              water_terrain *created)
{
    if (bed->texture_size[0] < 1 || bed->texture_size[1] < 1)
        return tarn_fail(tarn_gpu_error(context), TARN_ERROR_INVALID,
                         "bed.texture_size is %dx%d; it must be the texture's",
                         bed->texture_size[0], bed->texture_size[1]);
    if (tarn_gpu_check_texture(context, "bed", bed->texture, bed->texture_size,
                               tarn_gpu_error(context)))
        return TARN_ERROR_INVALID;
    created->map = tarn_gpu_field(&created->pool, "height map", bed->texture_size[0],
                                  bed->texture_size[1], GPU_R32F);
    gpu_program *kernel =
        tarn_gpu_kernel(&created->pool, "water/shallow/import_map.glsl", NULL, GPU_R32F);
    tarn_status status = tarn_gpu_pool_check(&created->pool);
    if (status)
        return status;
    tarn_gpu_run(kernel, &created->map,
                 GPU_INPUTS(GPU_TEXTURE("source", bed->texture, GPU_NEAREST),
                            GPU_ARRAY("size", bed->texture_size, 2),
                            GPU_ARRAY("range", bed->range, 2)));
    return measure_map(context, created);
}

tarn_status tarn_water_set_bed(tarn_water *water, const tarn_water_bed *bed)
{
    tarn_water_bed ours;
    if (tarn_params_import(tarn_water_bed_table(), bed, &ours, tarn_gpu_error(water->context)) ||
        tarn_water_require_bed(water, "a bed"))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);

    water_terrain created = {.pool = tarn_gpu_pool(water->context),
                             .corner = {ours.corner[0], ours.corner[1]},
                             .extent = {ours.size[0], ours.size[1]},
                             .lowest = -water->params.depth};
    tarn_context_begin(water->context);
    tarn_status status = ours.texture ? import_map(water->context, &ours, &created) : TARN_OK;
    if (status)
        tarn_gpu_pool_release(&created.pool);
    else
        replace_map(water, created);
    tarn_context_end(water->context);
    return tarn_gpu_report(water->context, status);
}

tarn_status tarn_shallow_write_bed(tarn_water *water, const float *heights)
{
    const int32_t *cells = water->params.grid;
    water_terrain created = {.pool = tarn_gpu_pool(water->context)};
    created.map = tarn_gpu_field(&created.pool, "height map", cells[0], cells[1], GPU_R32F);
    tarn_status status = tarn_gpu_pool_check(&created.pool);
    if (!status)
        status = tarn_write_channels(water->context, &created.map, 0,
                                     (tarn_shape){cells[1], cells[0], 1}, heights);
    if (!status)
        status = measure_map(water->context, &created);
    if (status)
        tarn_gpu_pool_release(&created.pool);
    else
        replace_map(water, created);
    return status;
}

tarn_status tarn_water_dig(tarn_water *water, const tarn_drop *hollow)
{
    tarn_drop ours;
    if (tarn_params_import(tarn_drop_table(), hollow, &ours, tarn_gpu_error(water->context)) ||
        tarn_water_require_bed(water, "digging"))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);

    /* Many hollows seldom lie on one spot, so their depths are added as a random walk's steps. */
    float radius = resolved_radius(&water->params, ours.radius);
    water->terrain.dug = hypotf(water->terrain.dug, ours.depth);
    water->terrain.is_dug = true;
    tarn_context_begin(water->context);
    tarn_shallow_move(
        water, &water->grid,
        (shallow_move){.keeps_bed = true,
                       .keeps_depth = true,
                       .dig = {ours.position[0], ours.position[1], 1 / radius, ours.depth}});
    tarn_shallow_compute_surface(water, 0);
    tarn_context_end(water->context);
    water_wake(water);
    return TARN_OK;
}
