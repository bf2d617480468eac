#include "core/color_list.h"

#include "core/error.h"
#include "core/numeric.h"

tarn_status tarn_color_list_import(const float *colors, int count, color_list *list,
                                   tarn_error *error)
{
    if (count < 0 || count > MAX_LISTED_COLORS)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the palette has %d colours; allowed is 0 to %d", count,
                         MAX_LISTED_COLORS);
    if (count > 0 && !colors)
        return tarn_fail(error, TARN_ERROR_INVALID, "the palette's colours are NULL");
    color_list imported = {.count = count};
    for (int i = 0; i < 3 * count; i++) {
        if (!(colors[i] >= 0 && colors[i] <= 1))
            return tarn_fail(error, TARN_ERROR_INVALID,
                             "colour %d of the palette holds %g; allowed is 0 to 1", i / 3,
                             colors[i]);
        imported.srgb[i / 3][i % 3] = colors[i];
    }
    *list = imported;
    return TARN_OK;
}

void tarn_color_list_at(const color_list *list, double index, float srgb[3])
{
    double whole = floor(index);
    int first = (int)(whole - list->count * floor(whole / list->count));
    for (int i = 0; i < 3; i++)
        srgb[i] = mix_float(list->srgb[first][i], list->srgb[(first + 1) % list->count][i],
                            (float)(index - whole));
}
