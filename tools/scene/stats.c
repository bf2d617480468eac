/* The figures of --stats, summed in double precision from the fields. */
#include "scene/fields.h"

#include <math.h>
#include <stdlib.h>

typedef struct summary {
    double count, sum, squares, largest;
} summary;

/* Of the last channel if `last_only`, and else of each cell's length. */
static bool summarize(world *it, const char *name, bool last_only, summary *out, problem *why)
{
    named_field field;
    npy_array array = {0};
    bool ok = field_find(it->scene, name, &field, why) && field_read(it, field, &array, why);
    size_t channels = array.rank == 3 ? array.extent[2] : 1;
    size_t count = ok ? npy_count(&array) : 0;
    *out = (summary){0};
    for (size_t i = 0; i < count; i += channels) {
        double value = array.values[i + channels - 1];
        if (channels > 1 && !last_only)
            value = hypot(value, (double)array.values[i]);
        *out = (summary){out->count + 1, out->sum + value, out->squares + value * value,
                         fmax(out->largest, fabs(value))};
    }
    free(array.values);
    return ok;
}

/* JSON has no NaN. */
static void write_figure(FILE *stream, const char *name, double value)
{
    if (isfinite(value))
        fprintf(stream, ", \"%s\": %.9g", name, value);
    else
        fprintf(stream, ", \"%s\": null", name);
}

static bool write_fluid(world *it, FILE *stream, problem *why)
{
    summary speed;
    summary divergence;
    summary dye;
    if (!summarize(it, "fluid.velocity", false, &speed, why) ||
        !summarize(it, "fluid.divergence", true, &divergence, why) ||
        !summarize(it, "fluid.dye", true, &dye, why))
        return false;
    float size[2];
    scene_domain(it->scene, size);
    double area = (double)size[0] * size[1];
    write_figure(stream, "fluid.energy", area * speed.squares / speed.count / 2);
    write_figure(stream, "fluid.max_speed", speed.largest);
    write_figure(stream, "fluid.divergence", sqrt(divergence.squares / divergence.count));
    write_figure(stream, "fluid.dye", area * dye.sum / dye.count);
    return true;
}

static bool write_water(world *it, FILE *stream, problem *why)
{
    summary height;
    if (!summarize(it, "water.height", true, &height, why))
        return false;
    write_figure(stream, "water.mean_height", height.sum / height.count);
    write_figure(stream, "water.rms_height", sqrt(height.squares / height.count));
    write_figure(stream, "water.max_height", height.largest);
    return true;
}

static void write_rain(const world *it, FILE *stream)
{
    tarn_rain_stats totals = tarn_rain_get_stats(it->rain);
    write_figure(stream, "rain.drops", tarn_rain_shape(it->rain, TARN_RAIN_DROPS).rows);
    write_figure(stream, "rain.landed", totals.landed);
    write_figure(stream, "rain.on_glass", totals.on_glass);
    write_figure(stream, "rain.run_off", totals.run_off);
    write_figure(stream, "rain.evaporated", totals.evaporated);
}

bool stats_write(world *it, FILE *stream, problem *why)
{
    bool has_ripples = it->water && tarn_water_texture(it->water, TARN_WATER_HEIGHT);
    fprintf(stream, "{\"time\": %.12g", (double)it->steps * it->step);
    bool ok = (!it->fluid || write_fluid(it, stream, why)) &&
              (!has_ripples || write_water(it, stream, why));
    if (it->rain)
        write_rain(it, stream);
    if (it->floats.has_ball) {
        write_figure(stream, "ball.x", it->floats.items[0].position[0]);
        write_figure(stream, "ball.y", it->floats.items[0].position[1]);
    }
    fputs("}\n", stream);
    return ok;
}
