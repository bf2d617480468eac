/* tarn tiles: the three textures of layered rain, as pictures to start one's own from. */
#include "cli/commands.h"
#include "core/numeric.h"
#include "io/file_plan.h"
#include "platform/headless/headless.h"

#include <tarn/rain.h>

#include <stdlib.h>

const char TILES_SUMMARY[] = "Write the three textures of layered rain as PNG files.";

static bool save_tile(tarn_context *context, tarn_rain *rain, tarn_rain_field tile,
                      const char *path, problem *why)
{
    tarn_shape shape = tarn_rain_shape(rain, tile);
    image picture = {0};
    size_t row = 4 * (size_t)shape.columns;
    size_t count = row * (size_t)shape.rows;
    float *values = malloc(count * sizeof *values);
    bool ok = (values || FAIL_MEMORY(why)) &&
              image_allocate(&picture, shape.columns, shape.rows, why) &&
              succeeded(tarn_rain_read(rain, tile, values, count), context, why);
    for (size_t i = 0; ok && i < count; i++) {
        float value = values[count - row - i / row * row + i % row];
        picture.pixels[i / 4][i % 4] = (uint8_t)lroundf(255 * clamp_float(value, 0, 1));
    }
    ok = ok && image_save(path, &picture, NULL, why);
    free(picture.pixels);
    free(values);
    return ok;
}

static bool save_tiles(const cli_options *options, char *const paths[3], problem *why)
{
    headless gl;
    gl_request request = options_request(options, NULL);
    if (!headless_open(&gl, &request, why))
        return false;
    tarn_error error;
    tarn_rain_params params = tarn_rain_defaults();
    params.mode = TARN_RAIN_LAYERED;
    tarn_rain *rain = tarn_rain_create(gl.context, &params, &error);
    bool ok = rain || FAIL_LIBRARY(why, &error);
    for (int i = 0; i < 3 && ok; i++)
        ok = save_tile(gl.context, rain, (tarn_rain_field)(TARN_RAIN_RUNS + i), paths[i], why);
    tarn_rain_destroy(rain);
    headless_close(&gl);
    return ok;
}

bool command_tiles(const cli_options *options, problem *why)
{
    static const char *const KEYS[] = {"runs_tile", "droplets_tile", "distortion_tile"};
    char *paths[3] = {0};
    file_plan files = {0};
    bool ok = true;
    for (int i = 0; i < 3 && ok; i++) {
        paths[i] = string_format("%s/%s.png", options->operands.words[0], KEYS[i]);
        ok = (paths[i] || FAIL_MEMORY(why)) &&
             (!file_exists(paths[i]) ||
              FAIL(why, EXIT_INPUT, "%s exists, and a tile never replaces a file", paths[i]));
        file_plan_write(&files, KEYS[i], ok ? paths[i] : NULL);
    }
    ok = file_plan_check(&files, why) && ok && save_tiles(options, paths, why);
    for (int i = 0; i < 3; i++)
        free(paths[i]);
    return ok;
}
