/* A host's view, checked and ready to draw into. */
#ifndef TARN_COMMON_VIEW_H
#define TARN_COMMON_VIEW_H

#include "gpu/gpu.h"

tarn_status tarn_view_import(const tarn_view *theirs, tarn_view *ours, tarn_error *error);

static inline gpu_surface view_surface(const tarn_view *view)
{
    const int32_t *box = view->viewport;
    return (gpu_surface){view->framebuffer, {box[0], box[1], box[2], box[3]}};
}

#endif
