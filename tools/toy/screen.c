#include "toy/screen.h"

#include "runtime/view.h"
#include "scene/settings.h"

#define SLOWEST_FPS 50.0 /* below it, or below the cap, the picture is made smaller */
#define SCALE_STEP 0.8f
#define LEAST_SCALE 0.4f
#define SETTLING_SECONDS 1.5

bool screen_create(struct screen *screen, tarn_context *context, const toy_options *options,
                   problem *why)
{
    *screen = (struct screen){.pool = tarn_gpu_pool(context),
                              .scale = options->scale > 0 ? (float)options->scale : 1,
                              .max_fps = (float)fmax(options->max_fps, 0),
                              .adapts = options->scale < 0 && !options->full_quality,
                              .upscale_delay = 4 * SETTLING_SECONDS};
    tarn_context_begin(context);
    tarn_gpu_add_shaders(context, renderer_shader_files);
    screen->stretch =
        tarn_gpu_program(&screen->pool, "common/screen.vert", "renderer/stretch.frag", NULL);
    tarn_context_end(context);
    return succeeded(tarn_gpu_pool_check(&screen->pool), context, why);
}

void screen_destroy(struct screen *screen)
{
    tarn_gpu_pool_release(&screen->pool);
}

static bool draw_scaled(struct screen *screen, struct world *world, const tarn_view *view,
                        problem *why)
{
    tarn_view scaled = *view;
    for (int i = 2; i < 4; i++)
        scaled.viewport[i] =
            clamp_int((int)lroundf(screen->scale * (float)view->viewport[i]), 1, MAX_PICTURE_SIDE);
    if (screen->picture.width != scaled.viewport[2] ||
        screen->picture.height != scaled.viewport[3]) {
        tarn_gpu_pool_release(&screen->pool);
        screen->picture = tarn_gpu_field(&screen->pool, "scaled picture", scaled.viewport[2],
                                         scaled.viewport[3], GPU_RGBA8);
    }
    if (!succeeded(tarn_gpu_pool_check(&screen->pool), world->context, why))
        return false;
    scaled.framebuffer = screen->picture.framebuffer;
    tarn_gpu_clear(world->context, &screen->picture);
    bool ok = world_draw(world, &scaled, why);
    tarn_gpu_draw(&(gpu_draw){
        .program = screen->stretch,
        .surface = tarn_view_surface(view),
        .inputs = GPU_INPUTS(GPU_TEXTURE("picture", screen->picture.texture, GPU_LINEAR))});
    return ok;
}

bool screen_draw(struct screen *screen, struct world *world, const tarn_view *view, problem *why)
{
    tarn_context_begin(world->context);
    tarn_gpu_clear(world->context, &(gpu_field){.framebuffer = view->framebuffer});
    bool ok = screen->scale == 1 && !screen->keeps_picture ? world_draw(world, view, why)
                                                           : draw_scaled(screen, world, view, why);
    tarn_context_end(world->context);
    return ok;
}

/* With vsync there is no telling how much time is spare. So a larger picture is tried now and then,
 * and less often each time that one has been too slow. */
void screen_adapt(struct screen *screen, double now, double frame_seconds, int refresh_rate)
{
    double wanted = 1.1 / fmin(fmin(SLOWEST_FPS, refresh_rate),
                               screen->max_fps > 0 ? screen->max_fps : INFINITY);
    screen->frame_seconds +=
        0.15 * (fmin(frame_seconds, 3 * screen->frame_seconds + wanted) - screen->frame_seconds);
    if (!screen->adapts || now - screen->scaled_at < SETTLING_SECONDS)
        return;
    if (screen->frame_seconds > wanted && screen->scale > LEAST_SCALE) {
        /* The cost goes as the area. A dense screen on a slow GPU may need several steps at once.
         */
        float needed = (float)sqrt(wanted / screen->frame_seconds);
        screen->scale = fmaxf(
            screen->scale * clamp_float(needed, SCALE_STEP * SCALE_STEP * SCALE_STEP, SCALE_STEP),
            LEAST_SCALE);
        screen->upscale_delay = fmin(2 * screen->upscale_delay, 120);
        screen->scaled_at = now;
    } else if (screen->frame_seconds < wanted && screen->scale < 1 &&
               now - screen->scaled_at > screen->upscale_delay) {
        screen->scale = fminf(screen->scale / SCALE_STEP + 0.001f, 1);
        screen->scaled_at = now;
    }
}
