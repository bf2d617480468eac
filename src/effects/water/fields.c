/* The water's fields as a host sees them: textures, and arrays. */
#include "effects/fields.h"
#include "core/color.h"
#include "core/table.h"
#include "effects/water/params.h"
#include "effects/water/solver/bed.h"
#include "effects/water/solver/grid.h"

#include <stdlib.h>

static const struct {
    const char *name;
    int channels;
    float limit; /* on what may be written; 0 if it cannot be */
} FIELDS[] = {
    [TARN_WATER_HEIGHT] = {"water.height", 1, MAX_HEIGHT},
    [TARN_WATER_FOAM] = {"water.foam", 1, 1},
    [TARN_WATER_CAUSTICS] = {"water.caustics", 3, 0},
    [TARN_WATER_BED] = {"water.bed", 1, MAX_HEIGHT},
    [TARN_WATER_VELOCITY] = {"water.velocity", 2, 1000},
    [TARN_WATER_DYE] = {"water.dye", 4, 1e6f},
    [TARN_WATER_HIGH_WATER] = {"water.high_water", 1, MAX_HEIGHT},
};

typedef struct stored_field {
    const gpu_field *field;
    int first_channel;
} stored_field;

static stored_field storage_of(const tarn_water *water, tarn_water_field field)
{
    const water_grid *grid = &water->grid;
    switch (field) {
    case TARN_WATER_FOAM:
        return water_has_bed(&water->params) ? (stored_field){&grid->shallow.foam.now, 0}
                                             : (stored_field){&grid->state.now, 3};
    case TARN_WATER_CAUSTICS:
        return (stored_field){&water->caustics.light, 0};
    case TARN_WATER_BED:
        return (stored_field){&grid->shallow.bed.now, 0};
    case TARN_WATER_DYE:
        return (stored_field){&grid->shallow.dye.now, 0};
    case TARN_WATER_HIGH_WATER:
        return (stored_field){&grid->high_water.now, 0};
    default:
        return (stored_field){&grid->state.now, field == TARN_WATER_VELOCITY};
    }
}

uint32_t tarn_water_texture(const tarn_water *water, tarn_water_field field)
{
    if (field == TARN_WATER_HEIGHT || field == TARN_WATER_FOAM)
        return water_shown_surface(&water->grid);
    if (field == TARN_WATER_VELOCITY)
        return water_shown_flow(&water->grid);
    return (unsigned)field < COUNT_OF(FIELDS) ? storage_of(water, field).field->texture : 0;
}

const char *tarn_water_glsl(void)
{
    return tarn_gpu_shader_text("host/water.glsl");
}

tarn_shape tarn_water_shape(const tarn_water *water, tarn_water_field field)
{
    if (!tarn_water_texture(water, field))
        return (tarn_shape){0};
    const gpu_field *stored = storage_of(water, field).field;
    return (tarn_shape){stored->height, stored->width, FIELDS[field].channels};
}

static tarn_status check_array(const tarn_water *water, tarn_water_field field, const float *values,
                               size_t count)
{
    tarn_error *error = tarn_gpu_error(water->context);
    if ((unsigned)field >= COUNT_OF(FIELDS))
        return tarn_fail(error, TARN_ERROR_INVALID, "the water has no field %d", (int)field);
    if (field >= TARN_WATER_BED && field <= TARN_WATER_DYE &&
        tarn_water_require_bed(water, FIELDS[field].name))
        return TARN_ERROR_INVALID;
    if (!tarn_water_texture(water, field))
        return tarn_fail(error, TARN_ERROR_INVALID, "there is no %s while water.%s is off",
                         FIELDS[field].name,
                         field == TARN_WATER_CAUSTICS ? "caustics"
                         : water->params.ripples      ? "drying_speed"
                                                      : "ripples");
    return tarn_check_array(FIELDS[field].name, tarn_water_shape(water, field), values, count,
                            error);
}

/* Averages each velocity with its neighbour's along its own axis, in place: from the faces to the
 * centres if `side` is -1, and back if it is 1. */
static void restagger(const tarn_water_params *params, float *velocity, int side)
{
    const size_t strides[] = {2, 2 * (size_t)params->grid[0]};
    for (int axis = 0; axis < 2; axis++) {
        int last = params->grid[axis] - 1;
        for (int line = 0; line < params->grid[1 - axis]; line++) {
            float *values = velocity + (size_t)line * strides[1 - axis] + axis;
            int first = side < 0 ? 0 : last;
            int32_t edge = water_edge(params, 2 * axis);
            float beyond = edge == TARN_WATER_EDGE_PERIODIC
                               ? values[(size_t)(last - first) * strides[axis]]
                               : 0;
            for (int i = 0; i <= last; i++) {
                float *value = &values[(size_t)(first - side * i) * strides[axis]];
                float own = *value;
                *value = (own + beyond) / 2;
                beyond = own;
            }
        }
    }
}

tarn_status tarn_water_read(tarn_water *water, tarn_water_field field, float *values, size_t count)
{
    tarn_status status = check_array(water, field, values, count);
    if (!status) {
        stored_field stored = storage_of(water, field);
        tarn_context_begin(water->context);
        status = tarn_read_channels(water->context, stored.field, stored.first_channel,
                                    tarn_water_shape(water, field), values);
        tarn_context_end(water->context);
    }
    if (!status && field == TARN_WATER_VELOCITY)
        restagger(&water->params, values, -1);
    /* A flow that closes heaps foam up, though no more of it shows. */
    for (size_t i = 0; !status && field == TARN_WATER_FOAM && i < count; i++)
        values[i] = fminf(values[i], 1);
    return tarn_gpu_report(water->context, status);
}

/* Measures the state that has been written, for the substeps. */
static tarn_status measure_state(tarn_water *water)
{
    float(*texels)[4] = (float(*)[4])tarn_gpu_download(water->context, &water->grid.state.now);
    if (!texels)
        return TARN_ERROR_MEMORY;
    float top = -MAX_HEIGHT;
    float bottom = MAX_HEIGHT;
    float speed = 0;
    for (size_t i = 0; i < tarn_shape_count(tarn_water_shape(water, TARN_WATER_HEIGHT)); i++) {
        top = texels[i][0] > texels[i][3] ? fmaxf(top, texels[i][0]) : top;
        bottom = fminf(bottom, texels[i][0]);
        speed = fmaxf(speed, hypotf(texels[i][1], texels[i][2]));
    }
    free(texels);
    water->terrain.raised = fmaxf(top, 0);
    water->terrain.fall = fmaxf(top - bottom, 0) + square(speed) / (2 * GRAVITY);
    return TARN_OK;
}

static tarn_status write_field(tarn_water *water, tarn_water_field field, const float *values)
{
    stored_field stored = storage_of(water, field);
    water_shallow *shallow = &water->grid.shallow;
    tarn_status status = tarn_write_channels(water->context, stored.field, stored.first_channel,
                                             tarn_water_shape(water, field), values);
    shallow->has_dye |= field == TARN_WATER_DYE;
    if (status || !water_has_bed(&water->params) || stored.field != &water->grid.state.now)
        return status;
    tarn_shallow_settle(water);
    shallow->is_started = shallow->is_smoothed = false;
    return measure_state(water);
}

static tarn_status write_velocity(tarn_water *water, const float *values, size_t count)
{
    float *faces = malloc(count * sizeof *faces);
    if (!faces)
        return tarn_fail(tarn_gpu_error(water->context), TARN_ERROR_MEMORY,
                         "no memory for water.velocity");
    restagger(&water->params, memcpy(faces, values, count * sizeof *faces), 1);
    tarn_status status = write_field(water, TARN_WATER_VELOCITY, faces);
    free(faces);
    return status;
}

tarn_status tarn_water_write(tarn_water *water, tarn_water_field field, const float *values,
                             size_t count)
{
    tarn_status status = check_array(water, field, values, count);
    if (!status)
        status = tarn_check_values(FIELDS[field].name, tarn_water_shape(water, field), values,
                                   FIELDS[field].limit, tarn_gpu_error(water->context));
    if (!status) {
        tarn_context_begin(water->context);
        status = field == TARN_WATER_BED        ? tarn_shallow_write_bed(water, values)
                 : field == TARN_WATER_VELOCITY ? write_velocity(water, values, count)
                                                : write_field(water, field, values);
        tarn_water_compute_surface(water);
        if (field == TARN_WATER_BED || field == TARN_WATER_HEIGHT)
            tarn_water_reset_high_water(water);
        water_wake(water);
        tarn_context_end(water->context);
    }
    return tarn_gpu_report(water->context, status);
}

tarn_status tarn_water_add_dye(tarn_water *water, const tarn_splat *splat)
{
    tarn_splat ours;
    if (tarn_params_import(tarn_splat_table(), splat, &ours, tarn_gpu_error(water->context)) ||
        tarn_water_require_bed(water, "the water's own dye"))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);

    water_shallow *shallow = &water->grid.shallow;
    linear_color color = tarn_linear_color(ours.color, ours.amount);
    tarn_context_begin(water->context);
    tarn_gpu_advance(
        shallow->add_dye, &shallow->dye,
        GPU_INPUTS(WATER_GRID_INPUTS(water), GPU_FIELD("tracer", shallow->dye.now),
                   GPU_FLOATS("place", ours.position[0], ours.position[1],
                              1 / resolved_radius(&water->params, ours.radius)),
                   GPU_FLOATS("color", color.rgb[0], color.rgb[1], color.rgb[2], ours.amount)));
    tarn_context_end(water->context);
    shallow->has_dye = true;
    water_wake(water);
    return TARN_OK;
}
