#include "runtime/capture.h"

#include "runtime/view.h"

#include <stdlib.h>

static void allocate_resolve(struct capture *capture, int supersample)
{
    gpu_pool *pool = &capture->pool;
    const gpu_field *pixels = &capture->pixels;
    /* Where full floats cannot be filtered, as a rule they cannot be blended either. */
    bool draws_32f = capture->depth != IMAGE_8_BIT && tarn_gpu_filters_32f(pool->context);
    tarn_gpu_add_shaders(pool->context, renderer_shader_files);
    capture->drawn =
        tarn_gpu_field(pool, "picture", supersample * pixels->width, supersample * pixels->height,
                       draws_32f ? GPU_RGBA32F : GPU_RGBA16F);
    capture->resolve = tarn_gpu_kernel(pool, "renderer/resolve.glsl", "FINISHES=1", pixels->format);
}

bool capture_create(struct capture *capture, const struct world *world, const int size[2],
                    int supersample, image_depth depth, problem *why)
{
    *capture = (struct capture){.pool = tarn_gpu_pool(world->context), .depth = depth};
    bool is_deep = depth != IMAGE_8_BIT;
    gpu_pool *pool = &capture->pool;
    tarn_context_begin(world->context);
    capture->pixels =
        tarn_gpu_field(pool, "picture", size[0], size[1], is_deep ? GPU_RGBA32F : GPU_RGBA8);
    if (is_deep || supersample > 1 || scene_is_transparent(&world->live))
        allocate_resolve(capture, supersample);
    for (int i = 0; i < 2; i++)
        capture->readbacks[i] = tarn_gpu_readback(pool, "picture", &capture->pixels);
    tarn_context_end(world->context);
    return succeeded(tarn_gpu_pool_check(pool), world->context, why);
}

bool capture_reserve_sum(struct capture *capture, problem *why)
{
    gpu_pool *pool = &capture->pool;
    tarn_context *context = pool->context;
    tarn_context_begin(context);
    if (!capture->resolve)
        allocate_resolve(capture, 1);
    capture->sum =
        tarn_gpu_pair(pool, "picture", capture->pixels.width, capture->pixels.height, GPU_RGBA32F);
    capture->add = tarn_gpu_kernel(pool, "renderer/resolve.glsl", "FINISHES=0", GPU_RGBA32F);
    tarn_context_end(context);
    return succeeded(tarn_gpu_pool_check(pool), context, why);
}

void capture_destroy(struct capture *capture)
{
    tarn_gpu_pool_release(&capture->pool);
}

static void resolve(const struct capture *capture, const gpu_program *kernel,
                    const gpu_field *target)
{
    tarn_gpu_run(
        kernel, target,
        GPU_INPUTS(GPU_FIELD("drawn", capture->drawn), GPU_FIELD("earlier", capture->sum.now),
                   GPU_INTS("has_earlier", capture->added > 1),
                   GPU_FLOATS("weight", capture->weight),
                   GPU_INTS("factor", capture->drawn.width / capture->pixels.width),
                   GPU_FLOATS("levels", capture->depth == IMAGE_8_BIT ? 255.0f : 65535.0f)));
}

bool capture_add(struct capture *capture, struct world *world, float weight, problem *why)
{
    const gpu_field *target = capture->resolve ? &capture->drawn : &capture->pixels;
    tarn_view view = tarn_view_defaults();
    view.framebuffer = target->framebuffer;
    view.viewport[2] = target->width;
    view.viewport[3] = target->height;
    view.dither = capture->depth == IMAGE_8_BIT;

    tarn_context_begin(world->context);
    if (capture->added > 0) {
        resolve(capture, capture->add, &capture->sum.next);
        gpu_swap(&capture->sum);
    }
    tarn_gpu_clear(world->context, target);
    bool ok = world_draw(world, &view, why);
    tarn_context_end(world->context);
    capture->added++;
    capture->weight = weight;
    return ok;
}

void capture_start(struct capture *capture)
{
    tarn_context *context = capture->pool.context;
    tarn_context_begin(context);
    if (capture->resolve)
        resolve(capture, capture->resolve, &capture->pixels);
    tarn_gpu_readback_start(context, &capture->readbacks[capture->started++ % 2], &capture->pixels);
    tarn_context_end(context);
    capture->added = 0;
}

/* GL's first row is the bottom one. */
static void flip_rows(image *picture)
{
    size_t bytes = (size_t)picture->width * image_pixel_size(picture);
    uint8_t *top = picture->pixels[0];
    for (uint8_t *bottom = top + bytes * (size_t)(picture->height - 1); top < bottom;
         top += bytes, bottom -= bytes) {
        for (size_t i = 0; i < bytes; i++)
            SWAP(uint8_t, top[i], bottom[i]);
    }
}

/* In place. The floats are already encoded. */
static void round_to_16_bits(image *picture)
{
    for (size_t i = 0; i < image_area(picture); i++) {
        float color[4];
        uint16_t levels[4];
        memcpy(color, picture->pixels_float[i], sizeof color);
        for (int channel = 0; channel < 4; channel++)
            levels[channel] = (uint16_t)lroundf(65535 * clamp_float(color[channel], 0, 1));
        memcpy(picture->pixels_16[i], levels, sizeof levels);
    }
    picture->depth = IMAGE_16_BIT;
}

bool capture_collect(struct capture *capture, image *picture, problem *why)
{
    tarn_context *context = capture->pool.context;
    *picture = (image){.width = capture->pixels.width,
                       .height = capture->pixels.height,
                       .depth = capture->depth == IMAGE_8_BIT ? IMAGE_8_BIT : IMAGE_FLOAT};
    picture->pixels = malloc(image_area(picture) * image_pixel_size(picture));
    if (!picture->pixels)
        return FAIL_MEMORY(why);
    tarn_context_begin(context);
    tarn_status status = tarn_gpu_readback_collect(
        context, &capture->readbacks[capture->collected++ % 2], picture->pixels);
    tarn_context_end(context);
    if (!status && picture->depth == IMAGE_FLOAT)
        round_to_16_bits(picture);
    if (!status)
        flip_rows(picture);
    return succeeded(status, context, why);
}

bool capture_once(struct world *world, const int size[2], int supersample, image *picture,
                  problem *why)
{
    struct capture capture;
    *picture = (image){0};
    bool ok = capture_create(&capture, world, size, supersample, IMAGE_8_BIT, why) &&
              capture_add(&capture, world, 1, why);
    if (ok)
        capture_start(&capture);
    ok = ok && capture_collect(&capture, picture, why);
    capture_destroy(&capture);
    return ok;
}
