/* The figures of --stats, summed in double precision from the fields. */
#include "core/numeric.h"
#include "runtime/fields.h"

#include <math.h>
#include <stdlib.h>

typedef struct summary {
    double count, sum, squares, largest;
} summary;

static bool read_named(world *it, const char *name, npy_array *array, problem *why)
{
    named_field field;
    return field_find(it->scene, name, &field, why) && field_read(it, field, array, why);
}

/* Of the last channel if `last_only`, and else of each cell's length. */
static bool summarize(world *it, const char *name, bool last_only, summary *out, problem *why)
{
    npy_array array = {0};
    bool ok = read_named(it, name, &array, why);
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

static void write_bottle(const live_effect *bottle, FILE *stream)
{
    tarn_bottle_stats stats = tarn_bottle_get_stats(bottle->object);
    const char *const names[] = {"agitation", "foam", "bubbles", "frequency"};
    const float values[] = {stats.agitation, stats.foam, stats.bubbles, stats.frequency};
    for (int i = 0; i < COUNT_OF(names); i++) {
        fputs(", \"bottle.", stream);
        for (const char *at = bottle->source->name; *at; at++)
            fprintf(stream, strchr("\"\\", *at) || (unsigned char)*at < ' ' ? "\\u%04x%s" : "%c%s",
                    *at, at[1] ? "" : ".");
        fprintf(stream, "%s\": %.9g", names[i], values[i]);
    }
}

static bool write_sph(world *it, FILE *stream, problem *why)
{
    tarn_sph_params params = tarn_sph_defaults();
    tarn_sph_get_params(it->sph, &params);
    npy_array position = {0};
    npy_array velocity = {0};
    npy_array density = {0};
    bool ok = read_named(it, "sph.position", &position, why) &&
              read_named(it, "sph.velocity", &velocity, why) &&
              read_named(it, "sph.density", &density, why);
    size_t count = ok ? npy_count(&density) : 0;
    double kinetic = 0;
    double potential = 0;
    double fastest = 0;
    double compression = 0;
    for (size_t i = 0; i < count; i++) {
        double speed = glms_vec3_norm(vector_load(velocity.values + 3 * i));
        kinetic += speed * speed / 2;
        fastest = fmax(fastest, speed);
        potential -=
            glms_vec3_dot(vector_load(position.values + 3 * i), vector_load(params.gravity));
        compression += fmax(density.values[i] / params.density - 1, 0) / (double)count;
    }
    tarn_sph_stats stats = tarn_sph_get_stats(it->sph);
    write_figure(stream, "sph.count", (double)count);
    write_figure(stream, "sph.support_radius", stats.support_radius);
    write_figure(stream, "sph.substeps", ceil(it->step / stats.substep * (1 - 1e-6)));
    write_figure(stream, "sph.energy", stats.particle_mass * (kinetic + potential));
    write_figure(stream, "sph.kinetic_energy", stats.particle_mass * kinetic);
    write_figure(stream, "sph.max_speed", fastest);
    write_figure(stream, "sph.compression", compression);
    free(position.values);
    free(velocity.values);
    free(density.values);
    return ok;
}

bool stats_write(world *it, FILE *stream, problem *why)
{
    bool has_ripples = it->water && tarn_water_texture(it->water, TARN_WATER_HEIGHT);
    fprintf(stream, "{\"time\": %.12g", (double)it->steps * it->step);
    bool ok = (!it->fluid || write_fluid(it, stream, why)) &&
              (!has_ripples || write_water(it, stream, why)) &&
              (!it->sph || write_sph(it, stream, why));
    for (int i = 0; i < it->effect_count; i++) {
        if (it->effects[i].source->type == SECTION_BOTTLE)
            write_bottle(&it->effects[i], stream);
    }
    if (it->rain)
        write_rain(it, stream);
    if (it->floats.has_ball) {
        write_figure(stream, "ball.x", it->floats.items[0].position[0]);
        write_figure(stream, "ball.y", it->floats.items[0].position[1]);
    }
    fputs("}\n", stream);
    return ok;
}
