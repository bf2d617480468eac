#include "runtime/capture.h"

#include "core/numeric.h"

bool capture_create(capture *it, const world *source, const int size[2], int supersample,
                    problem *why)
{
    *it = (capture){.pool = tarn_gpu_pool(source->context)};
    gpu_pool *pool = &it->pool;
    tarn_context_begin(source->context);
    it->pixels = tarn_gpu_field(pool, "picture", size[0], size[1], GPU_RGBA8);
    if (supersample > 1 || scene_is_transparent(source->scene)) {
        tarn_gpu_add_shaders(source->context, renderer_shader_files);
        it->drawn = tarn_gpu_field(pool, "picture", supersample * size[0], supersample * size[1],
                                   GPU_RGBA16F);
        it->resolve = tarn_gpu_kernel(pool, "renderer/resolve.glsl", NULL, GPU_RGBA8);
    }
    for (int i = 0; i < 2; i++)
        it->readbacks[i] = tarn_gpu_readback(pool, "picture", &it->pixels);
    tarn_context_end(source->context);
    return succeeded(tarn_gpu_pool_check(pool), source->context, why);
}

void capture_destroy(capture *it)
{
    tarn_gpu_pool_release(&it->pool);
}

bool capture_start(capture *it, world *source, problem *why)
{
    const gpu_field *target = it->resolve ? &it->drawn : &it->pixels;
    tarn_view view = tarn_view_defaults();
    view.framebuffer = target->framebuffer;
    view.viewport[2] = target->width;
    view.viewport[3] = target->height;

    tarn_context_begin(source->context);
    tarn_gpu_clear(source->context, target);
    bool ok = world_draw(source, &view, why);
    if (it->resolve)
        tarn_gpu_run(it->resolve, &it->pixels,
                     GPU_INPUTS(GPU_FIELD("drawn", it->drawn),
                                GPU_INTS("factor", target->width / it->pixels.width)));
    tarn_gpu_readback_start(source->context, &it->readbacks[it->started++ % 2], &it->pixels);
    tarn_context_end(source->context);
    return ok;
}

/* GL's first row is the bottom one. */
static void turn_over(image *picture)
{
    size_t bytes = (size_t)picture->width * sizeof *picture->pixels;
    uint8_t *top = picture->pixels[0];
    for (uint8_t *bottom = top + bytes * (size_t)(picture->height - 1); top < bottom;
         top += bytes, bottom -= bytes) {
        for (size_t i = 0; i < bytes; i++)
            SWAP(uint8_t, top[i], bottom[i]);
    }
}

bool capture_collect(capture *it, image *picture, problem *why)
{
    tarn_context *context = it->pool.context;
    if (!image_allocate(picture, it->pixels.width, it->pixels.height, why))
        return false;
    tarn_context_begin(context);
    tarn_status status =
        tarn_gpu_readback_collect(context, &it->readbacks[it->collected++ % 2], picture->pixels);
    tarn_context_end(context);
    if (!status)
        turn_over(picture);
    return succeeded(status, context, why);
}

bool capture_once(world *source, const int size[2], int supersample, image *picture, problem *why)
{
    capture it;
    *picture = (image){0};
    bool ok = capture_create(&it, source, size, supersample, why) &&
              capture_start(&it, source, why) && capture_collect(&it, picture, why);
    capture_destroy(&it);
    return ok;
}
