/* Sheets: flat dye redrawn as the sheets of a volume. */
#ifndef TARN_EFFECTS_INK_SHEETS_H
#define TARN_EFFECTS_INK_SHEETS_H

#include "gpu/gpu.h"

#include <tarn/ink.h>

typedef struct sheet_kernels {
    gpu_program *haze, *smooth, *fold, *sweep, *resolve;
} sheet_kernels;

typedef struct ink_sheets {
    sheet_kernels kernels;
    gpu_pool pool;
    gpu_pair dye;
    gpu_field haze;
} ink_sheets;

/* A failure is the pool's error. */
sheet_kernels tarn_sheets_load(gpu_pool *pool);

/* Replaces `*dye` by a texture of the sheets, for a domain that is drawn at that many pixels. It
 * allocates only when their number changes. */
tarn_status tarn_sheets_run(ink_sheets *sheets, const float pixels[2],
                            const tarn_ink_params *params, uint32_t *dye);

#endif
