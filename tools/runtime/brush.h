/* How large, how strong and what colour the pointer's strokes are. */
#ifndef TARN_RUNTIME_BRUSH_H
#define TARN_RUNTIME_BRUSH_H

#include <tarn/tarn.h>

typedef enum brush_palette {
    BRUSH_SCENE_COLORS,
    BRUSH_ONE_COLOR,
    BRUSH_FIRST_PALETTE /* the library's follow, in their order */
} brush_palette;

typedef struct brush_params {
    uint32_t struct_size;
    float size, force; /* multiples of what suits the scene */
    int32_t palette;
    float color[3];
} brush_params;

const tarn_param_table *brush_table(void);
brush_params brush_defaults(void);

#endif
