/* The fluid's fields as a host sees them: textures, and arrays. */
#include "effects/fields.h"
#include "effects/fluid/sleep.h"
#include "effects/fluid/sources/picture.h"
#include "effects/fluid/state.h"
#include "render/textures.h"

#include <stdlib.h>

static const struct {
    const char *name;
    float limit; /* on what may be written; 0 if it cannot be */
} FIELDS[] = {
    [TARN_FLUID_DYE] = {"fluid.dye", 1e6f},
    [TARN_FLUID_VELOCITY] = {"fluid.velocity", 0},
    [TARN_FLUID_U] = {"fluid.u", 1e4f},
    [TARN_FLUID_V] = {"fluid.v", 1e4f},
    [TARN_FLUID_PRESSURE] = {"fluid.pressure", 1e20f},
    [TARN_FLUID_DIVERGENCE] = {"fluid.divergence", 0},
    [TARN_FLUID_SOLID] = {"fluid.solid", 0},
};

static const char *name_of(tarn_fluid_field field)
{
    return (unsigned)field < COUNT_OF(FIELDS) ? FIELDS[field].name : "";
}

static const gpu_field *texture_of(const fluid_storage *storage, tarn_fluid_field field)
{
    switch (field) {
    case TARN_FLUID_DYE:
        return visible_dye(storage);
    case TARN_FLUID_VELOCITY:
    case TARN_FLUID_U:
    case TARN_FLUID_V:
    case TARN_FLUID_DIVERGENCE:
        return &storage->velocity.now;
    case TARN_FLUID_PRESSURE:
        return &storage->pressure.now;
    case TARN_FLUID_SOLID:
        return storage->layout.obstacles ? &storage->solid.cells.now : NULL;
    default:
        return NULL;
    }
}

uint32_t tarn_fluid_texture(const tarn_fluid *fluid, tarn_fluid_field field)
{
    if (field == TARN_FLUID_DYE && fluid->shown.lag > 0)
        return fluid->storage->dye.next.texture;
    if (field == TARN_FLUID_SOLID && fluid->shown.lag > 0 &&
        tarn_obstacles_have_motion(&fluid->obstacles))
        return fluid->storage->shown_solid.cells.now.texture;
    const gpu_field *stored = texture_of(fluid->storage, field);
    return stored ? stored->texture : 0;
}

const char *tarn_fluid_glsl(void)
{
    return tarn_gpu_shader_text("host/fluid.glsl");
}

tarn_shape tarn_fluid_shape(const tarn_fluid *fluid, tarn_fluid_field field)
{
    const tarn_fluid_params *params = &fluid->setup.params;
    if ((unsigned)field >= COUNT_OF(FIELDS))
        return (tarn_shape){0};
    if (field == TARN_FLUID_DYE)
        return (tarn_shape){params->dye_grid[1], params->dye_grid[0], 4};
    return (tarn_shape){params->grid[1] + (field == TARN_FLUID_V),
                        params->grid[0] + (field == TARN_FLUID_U),
                        field == TARN_FLUID_VELOCITY ? 2 : 1};
}

static tarn_status read_solid(tarn_fluid *fluid, float *values)
{
    tarn_shape shape = tarn_fluid_shape(fluid, TARN_FLUID_SOLID);
    const gpu_field *map = texture_of(fluid->storage, TARN_FLUID_SOLID);
    if (map && tarn_read_channels(fluid->context, map, 0, shape, values))
        return TARN_ERROR_MEMORY;
    for (size_t i = 0; i < tarn_shape_count(shape); i++)
        values[i] = map && values[i] > 0.5f ? 1 : 0;
    return TARN_OK;
}

/* The two fields that follow from each cell's four faces. */
static tarn_status read_from_faces(tarn_fluid *fluid, tarn_fluid_field field, float *values)
{
    if (field == TARN_FLUID_DIVERGENCE && read_solid(fluid, values))
        return TARN_ERROR_MEMORY;
    float *faces = tarn_gpu_download(fluid->context, &fluid->storage->velocity.now);
    if (!faces)
        return TARN_ERROR_MEMORY;

    size_t columns = (size_t)fluid->setup.params.grid[0];
    size_t rows = (size_t)fluid->setup.params.grid[1];
    for (size_t cell = 0; cell < rows * columns; cell++) {
        const float *low = faces + 4 * (cell + cell / columns);
        float right = low[4];
        float top = low[4 * (columns + 1) + 1];
        if (field == TARN_FLUID_VELOCITY) {
            values[2 * cell] = (low[0] + right) / 2;
            values[2 * cell + 1] = (low[1] + top) / 2;
        } else {
            float outflow = (right - low[0]) + (top - low[1]);
            values[cell] = values[cell] > 0 ? 0 : outflow / fluid->domain.cell_size;
        }
    }
    free(faces);
    return TARN_OK;
}

tarn_status tarn_fluid_read(tarn_fluid *fluid, tarn_fluid_field field, float *values, size_t count)
{
    tarn_context *context = fluid->context;
    tarn_shape shape = tarn_fluid_shape(fluid, field);
    tarn_status status =
        tarn_check_array(name_of(field), shape, values, count, tarn_gpu_error(context));
    if (status)
        return tarn_gpu_report(context, status);

    tarn_context_begin(context);
    if (field == TARN_FLUID_SOLID)
        status = read_solid(fluid, values);
    else if (field == TARN_FLUID_VELOCITY || field == TARN_FLUID_DIVERGENCE)
        status = read_from_faces(fluid, field, values);
    else
        status = tarn_read_channels(context, texture_of(fluid->storage, field),
                                    field == TARN_FLUID_V, shape, values);
    tarn_context_end(context);
    if (field == TARN_FLUID_DYE && !status && fluid->pending_fade > 0 &&
        fluid->setup.picture_count == 0) {
        float fade = (float)exp(-fluid->pending_fade);
        for (size_t i = 0; i < count; i++)
            values[i] *= fade;
    }
    return tarn_gpu_report(context, status);
}

/* The mass fixer's deficit belonged to the old dye. */
static void on_dye_replaced(tarn_fluid *fluid)
{
    if (fluid->storage->layout.conserve)
        tarn_gpu_clear(fluid->context, &fluid->storage->mass_fixer.now);
    if (fluid->storage->layout.pigment)
        tarn_gpu_advance(fluid->kernels.to_pigments, &fluid->storage->dye,
                         GPU_INPUTS(GPU_FIELD("dye", fluid->storage->dye.now)));
    fluid->storage->dye_map.age = 0;
    fluid->has_dye = true;
    fluid->pending_fade = 0;
    tarn_fluid_composite_dye(fluid);
}

tarn_status tarn_fluid_write(tarn_fluid *fluid, tarn_fluid_field field, const float *values,
                             size_t count)
{
    tarn_context *context = fluid->context;
    tarn_shape shape = tarn_fluid_shape(fluid, field);
    tarn_error *error = tarn_gpu_error(context);
    if (tarn_check_array(name_of(field), shape, values, count, error) ||
        tarn_check_values(name_of(field), shape, values, FIELDS[field].limit, error))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);

    tarn_status status;
    tarn_fluid_wake(fluid);
    tarn_context_begin(context);
    if (field == TARN_FLUID_DYE) {
        status = tarn_gpu_upload(context, &fluid->storage->dye.now, values);
        if (!status)
            on_dye_replaced(fluid);
    } else {
        status = tarn_write_channels(context, texture_of(fluid->storage, field),
                                     field == TARN_FLUID_V, shape, values);
    }
    tarn_context_end(context);
    return tarn_gpu_report(context, status);
}

tarn_status tarn_fluid_replace(tarn_fluid *fluid, tarn_fluid_field field, uint32_t texture)
{
    fluid_storage *storage = fluid->storage;
    gpu_pair *pair = field == TARN_FLUID_DYE        ? &storage->dye
                     : field == TARN_FLUID_VELOCITY ? &storage->velocity
                     : field == TARN_FLUID_PRESSURE ? &storage->pressure
                                                    : NULL;
    if (!pair || !texture || texture == pair->next.texture)
        return tarn_gpu_fail(
            fluid->context, TARN_ERROR_INVALID,
            "only dye, velocity and pressure can be replaced, and by a texture of the host's");

    if (tarn_gpu_check_texture(fluid->context, "replacement", texture,
                               (const int[]){pair->next.width, pair->next.height},
                               tarn_gpu_error(fluid->context)))
        return tarn_gpu_report(fluid->context, TARN_ERROR_INVALID);

    gpu_pool pool = tarn_gpu_pool(fluid->context);
    tarn_gpu_enter(fluid->context, "tarn: fluid replace");
    tarn_resample(&pool, &pair->next, texture);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status) {
        gpu_swap(pair);
        tarn_fluid_wake(fluid);
    }
    if (!status && field == TARN_FLUID_DYE)
        on_dye_replaced(fluid);
    tarn_gpu_leave(fluid->context);
    return tarn_gpu_report(fluid->context, status);
}
