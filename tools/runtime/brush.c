#include "runtime/brush.h"

#include "core/table.h"

static const char *const PALETTES[] = {"scene",  "single",  "aurora",  "ember", "ocean",
                                       "orchid", "pigment", "rainbow", NULL};

/* clang-format off */
#define PARAMS brush_params
static const tarn_param ROWS[] = {
    {PARAM(FLOAT, size), {1}, {0.1, 8}, {0.25, 4}, "", "How wide a stroke is."},
    {PARAM(FLOAT, force), {1}, {0, 8}, {0, 3}, "", "How hard a stroke pushes."},
    {PARAM_CHOICE(palette, BRUSH_SCENE_COLORS, PALETTES, "Where each stroke takes its colour from.")},
    {PARAM_COLOR(color, 1, 0.25, 0.1, "The colour of every stroke, with the palette `single`.")},
};
/* clang-format on */
DEFINE_TABLE(brush_table, "brush", ROWS)

brush_params brush_defaults(void)
{
    brush_params brush;
    tarn_params_init(brush_table(), &brush, sizeof brush);
    return brush;
}
