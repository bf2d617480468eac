/* The water's fields as a host sees them: textures, and arrays. */
#include "effects/fields.h"
#include "effects/water/ripples.h"

static const struct {
    const char *name;
    int first_channel, channels;
    float limit; /* on what may be written; 0 if it cannot be */
} FIELDS[] = {
    [TARN_WATER_HEIGHT] = {"water.height", 0, 1, 1000},
    [TARN_WATER_FOAM] = {"water.foam", 3, 1, 1},
    [TARN_WATER_CAUSTICS] = {"water.caustics", 0, 3, 0},
};

static const gpu_field *texture_of(const tarn_water *water, tarn_water_field field)
{
    return field == TARN_WATER_CAUSTICS ? &water->caustics.light : &water->ripples.state.now;
}

uint32_t tarn_water_texture(const tarn_water *water, tarn_water_field field)
{
    if ((unsigned)field >= COUNT_OF(FIELDS))
        return 0;
    return field == TARN_WATER_CAUSTICS ? water->caustics.light.texture
                                        : water->ripples.surface.texture;
}

const char *tarn_water_glsl(void)
{
    return tarn_gpu_shader_text("host/water.glsl");
}

tarn_shape tarn_water_shape(const tarn_water *water, tarn_water_field field)
{
    if (!tarn_water_texture(water, field))
        return (tarn_shape){0};
    const gpu_field *stored = texture_of(water, field);
    return (tarn_shape){stored->height, stored->width, FIELDS[field].channels};
}

static tarn_status check_array(const tarn_water *water, tarn_water_field field, const float *values,
                               size_t count)
{
    tarn_error *error = tarn_gpu_error(water->context);
    if ((unsigned)field >= COUNT_OF(FIELDS))
        return tarn_fail(error, TARN_ERROR_INVALID, "the water has no field %d", (int)field);
    if (!tarn_water_texture(water, field))
        return tarn_fail(error, TARN_ERROR_INVALID, "there is no %s while water.%s is off",
                         FIELDS[field].name, field == TARN_WATER_CAUSTICS ? "caustics" : "ripples");
    return tarn_check_array(FIELDS[field].name, tarn_water_shape(water, field), values, count,
                            error);
}

tarn_status tarn_water_read(tarn_water *water, tarn_water_field field, float *values, size_t count)
{
    tarn_status status = check_array(water, field, values, count);
    if (!status) {
        tarn_context_begin(water->context);
        status =
            tarn_read_channels(water->context, texture_of(water, field),
                               FIELDS[field].first_channel, tarn_water_shape(water, field), values);
        tarn_context_end(water->context);
    }
    return tarn_gpu_report(water->context, status);
}

tarn_status tarn_water_write(tarn_water *water, tarn_water_field field, const float *values,
                             size_t count)
{
    tarn_shape shape = tarn_water_shape(water, field);
    tarn_status status = check_array(water, field, values, count);
    if (!status)
        status = tarn_check_values(FIELDS[field].name, shape, values, FIELDS[field].limit,
                                   tarn_gpu_error(water->context));
    if (!status) {
        tarn_context_begin(water->context);
        status = tarn_write_channels(water->context, texture_of(water, field),
                                     FIELDS[field].first_channel, shape, values);
        tarn_ripples_compute_slopes(water);
        rest_wake(&water->ripples.rest);
        tarn_context_end(water->context);
    }
    return tarn_gpu_report(water->context, status);
}
