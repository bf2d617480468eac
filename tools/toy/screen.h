/* Dynamic resolution: drawing the world at a share of the window's size, and choosing that share.
 */
#ifndef TARN_TOY_SCREEN_H
#define TARN_TOY_SCREEN_H

#include "toy/toy.h"

struct screen {
    gpu_pool pool;
    gpu_field picture;
    gpu_program *stretch;
    float scale, max_fps;
    bool adapts;
    bool keeps_picture;   /* so it draws by way of `picture` even at full size */
    double frame_seconds; /* a running mean */
    double scaled_at;     /* when the scale last changed */
    double upscale_delay; /* before a larger one is tried */
};

bool screen_create(struct screen *screen, tarn_context *context, const toy_options *options,
                   problem *why);
void screen_destroy(struct screen *screen);
bool screen_draw(struct screen *screen, struct world *world, const tarn_view *view, problem *why);
void screen_adapt(struct screen *screen, double now, double frame_seconds, int refresh_rate);

#endif
