/* The rain's fields as textures and arrays, and its totals. */
#include "effects/fields.h"
#include "core/error.h"
#include "effects/rain/state.h"

#include <string.h>

static const char *const NAMES[] = {"rain.drops", "rain.glass", "rain.runs", "rain.droplets",
                                    "rain.distortion"};

static gpu_field texture_field(const tarn_rain *rain, tarn_rain_field field)
{
    if (field >= TARN_RAIN_RUNS && field <= TARN_RAIN_DISTORTION)
        return rain->tiles[field - TARN_RAIN_RUNS].field;
    return field == TARN_RAIN_GLASS ? rain->glass.field : (gpu_field){0};
}

uint32_t tarn_rain_texture(const tarn_rain *rain, tarn_rain_field field)
{
    return texture_field(rain, field).texture;
}

const char *tarn_rain_glsl(void)
{
    return tarn_gpu_shader_text("host/rain.glsl");
}

tarn_rain_stats tarn_rain_get_stats(const tarn_rain *rain)
{
    tarn_rain_stats totals = rain->totals;
    for (int i = 0; i < rain->drops.slots; i++) {
        const rain_drop *drop = &rain->drops.all[i];
        double volume = drop_volume(drop_radius(&rain->drops, drop));
        totals.on_glass += volume;
        totals.evaporated += drop_volume(drop->radius) - volume;
    }
    return totals;
}

static int count_drops(const rain_drops *drops)
{
    int count = 0;
    for (int i = 0; i < drops->slots; i++)
        count += drop_radius(drops, &drops->all[i]) > 0;
    return count;
}

static void read_drops(const rain_drops *drops, float *values)
{
    for (const rain_drop *drop = drops->all; drop < drops->all + drops->slots; drop++) {
        const float row[] = {(float)drop->id, drop->position[0], drop->position[1],
                             drop_radius(drops, drop)};
        if (row[3] > 0) {
            memcpy(values, row, sizeof row);
            values += COUNT_OF(row);
        }
    }
}

tarn_shape tarn_rain_shape(const tarn_rain *rain, tarn_rain_field field)
{
    gpu_field texels = texture_field(rain, field);
    return field == TARN_RAIN_DROPS
               ? (tarn_shape){count_drops(&rain->drops), 4, 1}
               : (tarn_shape){texels.height, texels.width, texels.texture ? 4 : 0};
}

tarn_status tarn_rain_read(tarn_rain *rain, tarn_rain_field field, float *values, size_t count)
{
    tarn_shape shape = tarn_rain_shape(rain, field);
    tarn_status status = tarn_check_array(shape.channels ? NAMES[field] : "", shape, values, count,
                                          tarn_gpu_error(rain->context));
    if (!status && field == TARN_RAIN_DROPS) {
        read_drops(&rain->drops, values);
    } else if (!status) {
        gpu_field texels = texture_field(rain, field);
        tarn_context_begin(rain->context);
        status = tarn_read_channels(rain->context, &texels, 0, shape, values);
        tarn_context_end(rain->context);
    }
    return tarn_gpu_report(rain->context, status);
}

static tarn_status check_drops(const tarn_rain *rain, const float *values, size_t count,
                               tarn_error *error)
{
    if (count % 4 || (count && !values) || count / 4 > (size_t)rain->drops.capacity)
        return tarn_fail(
            error, TARN_ERROR_INVALID,
            "rain.drops takes 4 values for each of at most %d drops, and the array has %zu",
            rain->drops.capacity, values ? count : 0);
    for (size_t row = 0; row < count / 4; row++, values += 4) {
        if (!(values[0] >= 0 && values[0] < ID_PERIOD && values[3] >= DRY_RADIUS &&
              values[3] <= 1) ||
            first_out_of_range(values + 1, 2, 1000) < 2)
            return tarn_fail(
                error, TARN_ERROR_INVALID,
                "rain.drops holds %g %g %g %g at row %zu; allowed is an id from 0 to %d, a "
                "position within 1000 m, and a radius from 1e-6 to 1 m",
                values[0], values[1], values[2], values[3], row, ID_PERIOD - 1);
    }
    return TARN_OK;
}

tarn_status tarn_rain_write(tarn_rain *rain, tarn_rain_field field, const float *values,
                            size_t count)
{
    tarn_error *error = tarn_gpu_error(rain->context);
    tarn_status status = field == TARN_RAIN_DROPS
                             ? check_drops(rain, values, count, error)
                             : tarn_fail(error, TARN_ERROR_INVALID,
                                         "of the rain's fields, only the drops can be written");
    if (status)
        return tarn_gpu_report(rain->context, status);

    rain->totals = tarn_rain_get_stats(rain);
    rain->totals.run_off += rain->totals.on_glass;
    rain->totals.on_glass = 0;
    tarn_drops_clear(&rain->drops);
    for (size_t row = 0; row < count / 4; row++, values += 4) {
        rain_drop drop = {
            .position = {values[1], values[2]}, .radius = values[3], .id = (int32_t)values[0]};
        tarn_drops_insert(&rain->drops, &drop);
        rain->next_id = max_int(rain->next_id, drop.id + 1) % ID_PERIOD;
        rain->totals.landed += drop_volume(drop.radius);
    }
    return TARN_OK;
}
