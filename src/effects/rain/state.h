/* The state of a rain. Each part's header declares the functions that work on it. */
#ifndef TARN_EFFECTS_RAIN_STATE_H
#define TARN_EFFECTS_RAIN_STATE_H

#include "core/clock.h"
#include "core/random.h"
#include "effects/rain/backdrop.h"
#include "effects/rain/drops.h"
#include "effects/rain/pane.h"
#include "render/textures.h"

#define LIST_WIDTH 512 /* texels in a row of a list on the GPU; an entry takes two */
#define TILE_COUNT 3

typedef struct rain_programs {
    gpu_program *mark, *rebase_expiry, *downsample, *defocus, *scatter;
    gpu_program *pane[2], *drops[2]; /* into the glass texture, and into the picture */
    bool is_merged; /* the picture's drops then go into `splats`, which its pane reads */
} rain_programs;

/* What the draws show until the next step: see instances.c. */
typedef struct rain_display {
    draw_time time;
    bool is_faded; /* from another rain. Its drops are then staged already */
    int drop_count;
    float layer_offsets[TARN_RAIN_MAX_LAYERS]; /* tiles */
} rain_display;

struct tarn_rain {
    tarn_context *context;
    tarn_rain_params params;
    rain_programs programs;
    rain_drops drops;
    rain_pane pane;
    rain_backdrop backdrop;
    owned_field tiles[TILE_COUNT]; /* from TARN_RAIN_RUNS on */
    owned_field glass;
    owned_field splats; /* the drops, summed over the viewport: see rain/merge.glsl */
    owned_field faded;  /* the time that mist and trails have left, in a cross-fade */
    rain_display shown;

    random_stream random;
    int32_t next_id;
    double spawn_remainder[2]; /* fractions of a drop and of a droplet that have yet to land */
    tarn_rain_stats totals;
    double travel; /* metres that a layer at the base speed has scrolled */
};

static inline double rain_layer_speed(const tarn_rain_params *params)
{
    return params->speed * sinf(to_radians(params->tilt_degrees));
}

#endif
