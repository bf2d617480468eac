/* Drawing the world at a share of the window's size, and choosing that share. */
#include "core/numeric.h"
#include "render/view.h"
#include "toy/toy.h"

#define SLOWEST_FPS 50.0 /* below it, or below the cap, the picture is made smaller */
#define SCALE_STEP 0.8f
#define LEAST_SCALE 0.4f
#define SETTLING_SECONDS 1.5

bool screen_create(toy *it, problem *why)
{
    const options *chosen = it->chosen;
    tarn_context *context = it->window.context;
    screen *own = &it->screen;
    *own = (screen){.pool = tarn_gpu_pool(context),
                    .scale = chosen->scale > 0 ? (float)chosen->scale : 1,
                    .max_fps = (float)fmax(chosen->max_fps, 0),
                    .adapts = chosen->scale < 0 && !chosen->full_quality,
                    .patience = 4 * SETTLING_SECONDS};
    tarn_context_begin(context);
    tarn_gpu_add_shaders(context, renderer_shader_files);
    own->stretch =
        tarn_gpu_program(&own->pool, "common/screen.vert", "renderer/stretch.frag", NULL);
    tarn_context_end(context);
    return succeeded(tarn_gpu_pool_check(&own->pool), context, why);
}

static bool draw_scaled(toy *it, const tarn_view *view, problem *why)
{
    screen *own = &it->screen;
    tarn_context *context = it->window.context;
    tarn_view scaled = *view;
    for (int i = 2; i < 4; i++)
        scaled.viewport[i] =
            clamp_int((int)lroundf(own->scale * (float)view->viewport[i]), 1, MAX_PICTURE_SIDE);
    if (own->picture.width != scaled.viewport[2] || own->picture.height != scaled.viewport[3]) {
        tarn_gpu_pool_release(&own->pool);
        own->picture = tarn_gpu_field(&own->pool, "scaled picture", scaled.viewport[2],
                                      scaled.viewport[3], GPU_RGBA8);
    }
    if (!succeeded(tarn_gpu_pool_check(&own->pool), context, why))
        return false;
    scaled.framebuffer = own->picture.framebuffer;
    tarn_gpu_clear(context, &own->picture);
    bool ok = world_draw(it->shown->running, &scaled, why);
    tarn_gpu_draw(&(gpu_draw){
        .program = own->stretch,
        .surface = tarn_view_surface(view),
        .inputs = GPU_INPUTS(GPU_TEXTURE("picture", own->picture.texture, GPU_LINEAR))});
    return ok;
}

bool screen_draw(toy *it, const tarn_view *view, problem *why)
{
    tarn_context *context = it->window.context;
    tarn_context_begin(context);
    tarn_gpu_clear(context, &(gpu_field){.framebuffer = view->framebuffer});
    bool ok = it->screen.scale == 1 ? world_draw(it->shown->running, view, why)
                                    : draw_scaled(it, view, why);
    tarn_context_end(context);
    return ok;
}

/* With vsync there is no telling how much time is spare. So a larger picture is tried now and then,
 * and less often each time that one has been too slow. */
void screen_adapt(toy *it, double frame_seconds)
{
    screen *own = &it->screen;
    double now = glfwGetTime();
    double wanted = 1.1 / fmin(fmin(SLOWEST_FPS, it->window.refresh_rate),
                               own->max_fps > 0 ? own->max_fps : INFINITY);
    own->frame_seconds +=
        0.15 * (fmin(frame_seconds, 3 * own->frame_seconds + wanted) - own->frame_seconds);
    if (!own->adapts || now - own->level_since < SETTLING_SECONDS)
        return;
    if (own->frame_seconds > wanted && own->scale > LEAST_SCALE) {
        own->scale = fmaxf(own->scale * SCALE_STEP, LEAST_SCALE);
        own->patience = fmin(2 * own->patience, 120);
        own->level_since = now;
    } else if (own->frame_seconds < wanted && own->scale < 1 &&
               now - own->level_since > own->patience) {
        own->scale = fminf(own->scale / SCALE_STEP + 0.001f, 1);
        own->level_since = now;
    }
}
