/* The 2D fluid, as other effects and the tests see it. */
#ifndef TARN_RUNTIME_EFFECTS_FLUID_FLUID_H
#define TARN_RUNTIME_EFFECTS_FLUID_FLUID_H

#include "core/color_list.h"
#include "runtime/world.h"

#include <tarn/fluid.h>
#include <tarn/ink.h>

typedef struct fluid_section {
    struct section base;
    tarn_fluid_params params;
    section_text picture, colors;
    color_list listed_colors;
} fluid_section;

typedef struct picture_entry {
    uint32_t struct_size;
    double at;
} picture_entry;

typedef struct picture_section {
    struct section base;
    tarn_picture params;
    picture_entry entry;
    section_text file;
} picture_section;

typedef struct splat_section {
    event_section event;
    tarn_splat params;
} splat_section;

extern const section_kind FLUID_SECTION, SPLAT_SECTION, EMITTER_SECTION, PICTURE_SECTION,
    INK_SECTION;

/* Reads a section's `colors` key, if it was given. */
bool read_color_list(const struct scene *scene, const struct section *section,
                     const section_text *colors, color_list *list, problem *why);

/* Whether the fluid has any picture in it. */
bool fluid_has_pictures(const struct scene *scene);

/* Gives a grid the shape of `width` by `height`, with `longer` cells along its longer side. */
void fit_grid(int32_t grid[2], float width, float height, int longer, int least);

/* Adds to the next step what an emitter pours in that many seconds. */
tarn_status fluid_pour(struct world *world, const tarn_splat *emitter, double seconds);

/* The colour that the brush's next press has. */
void fluid_next_color(struct effect *effect, const brush_params *brush, float color[3]);

static inline tarn_fluid *world_fluid(struct world *world)
{
    return world_object(world, &FLUID_SECTION);
}

/* Draws the fluid with an ink, as the frame's backdrop. */
typedef struct ink_layer {
    tarn_ink *ink;
    tarn_fluid *fluid;
    uint32_t background;
    bool is_low_quality;
} ink_layer;

void frame_set_ink(frame_builder *builder, ink_layer *layer);

#endif
