#include "common/view.h"

#include "core/error.h"
#include "core/table.h"

#define PARAMS tarn_view
static const char *const OUTPUTS[] = {"srgb", "linear", NULL};
/* clang-format off */
static const tarn_param ROWS[] = {
    {PARAM_OBJECT(framebuffer, "What to draw into.")},
    {PARAM(INT, viewport), {0, 0, 0, 0}, {-65536, 65536}, {0, 4096}, "pixels",
        "Its x, y, width and height."},
    {PARAM_MATRIX(view, "From the world to the eye.")},
    {PARAM_MATRIX(projection, "From the eye to clip space.")},
    {PARAM_CHOICE(output, TARN_OUTPUT_SRGB, OUTPUTS, "Ready for a screen, or linear light.")},
};
/* clang-format on */
DEFINE_TABLE(tarn_view_table, "view", ROWS)

tarn_status tarn_view_import(const tarn_view *theirs, tarn_view *ours, tarn_error *error)
{
    if (tarn_params_import(tarn_view_table(), theirs, ours, error))
        return TARN_ERROR_INVALID;
    if (ours->viewport[2] < 1 || ours->viewport[3] < 1)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "view.viewport is %dx%d; it needs at least one pixel", ours->viewport[2],
                         ours->viewport[3]);
    return TARN_OK;
}
