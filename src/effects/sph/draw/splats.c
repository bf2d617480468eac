#include "effects/sph/draw/splats.h"

#include <stdio.h>

#define SMOOTHING_ROUNDS 3

static const int COPIES[SPRITE_KIND_COUNT] = {4, 1, 2, 8, 4, 9, 8, 2};

void tarn_splats_compile(tarn_sph *sph, gpu_pool *pool, sprite_kind first, sprite_kind end)
{
    for (int kind = (int)first; kind < (int)end; kind++) {
        char defines[48];
        snprintf(defines, sizeof defines, "KIND=%d COPIES=%d BUFFERS=%d", kind, COPIES[kind],
                 sph->on_buffers);
        sph->programs.splat[kind] =
            sph->on_buffers
                ? tarn_gpu_compute(pool, "sph/draw/splat.comp", defines)
                : tarn_gpu_program(pool, "sph/draw/splat.vert", "sph/draw/splat.frag", defines);
    }
}

void tarn_splats_create(tarn_sph *sph)
{
    gpu_pool *pool = &sph->pool;
    sph_programs *programs = &sph->programs;
    tarn_splats_compile(sph, pool, SPRITE_SURFACE, SPRITE_DENSITY);
    programs->resolve = (sph->on_buffers ? tarn_gpu_compute_kernel : tarn_gpu_kernel2)(
        pool, "sph/draw/resolve.glsl", sph->on_buffers ? "BUFFERS=1" : "BUFFERS=0", GPU_R32F,
        GPU_RGBA16F);
    if (sph->on_buffers)
        programs->resolve_sums = tarn_gpu_compute_kernel(pool, "sph/draw/resolve_sums.glsl", NULL,
                                                         GPU_RGBA16F, GPU_NO_FORMAT);
    programs->smooth = tarn_gpu_kernel(pool, "sph/draw/smooth.glsl", NULL, GPU_R32F);
    programs->blur = tarn_gpu_kernel(pool, "sph/draw/blur_thickness.glsl", NULL, GPU_RGBA16F);
}

sph_surface tarn_surface_create(const tarn_sph *sph, gpu_pool *pool, int width, int height)
{
    sph_surface surface = {.depths = tarn_gpu_pair(pool, "surface", width, height, GPU_R32F)};
    surface.agitations = tarn_gpu_field(pool, "surface", width, height, GPU_RGBA16F);
    if (sph->on_buffers)
        surface.splats = tarn_gpu_buffer(pool, "splats", 4 * (size_t)width * (size_t)height);
    else
        surface.canvas = tarn_gpu_canvas(pool, "splats", width, height, GPU_RG32F, 1);
    return surface;
}

sph_sums tarn_sums_create(const tarn_sph *sph, gpu_pool *pool, int width, int height,
                          bool is_blurred)
{
    sph_sums sums = {.texels.now = tarn_gpu_field(pool, "splats", width, height, GPU_RGBA16F)};
    if (is_blurred)
        sums.texels.next = tarn_gpu_field(pool, "splats", width, height, GPU_RGBA16F);
    if (sph->on_buffers)
        sums.splats = tarn_gpu_buffer(pool, "splats", 16 * (size_t)width * (size_t)height);
    return sums;
}

/* `quads` has the surface and the switches, if the particles are in textures. */
static void splat(const tarn_sph *sph, sprite_kind kind, gpu_draw quads, const gpu_input *inputs)
{
    quads.program = sph->programs.splat[kind];
    quads.quads = COPIES[kind] * sph->storage.bound;
    quads.inputs = inputs;
    if (quads.quads > 0 && sph->on_buffers)
        tarn_gpu_dispatch(quads.program, quads.quads, inputs);
    else if (quads.quads > 0)
        tarn_gpu_draw(&quads);
}

void tarn_splat_surface(const tarn_sph *sph, sph_surface *surface, const gpu_input *inputs)
{
    const gpu_input *all = GPU_INPUTS(
        GPU_INTS("pixels", surface->agitations.width, surface->agitations.height),
        {.name = "splats", .texture = surface->splats.name | surface->canvas.color.texture},
        GPU_GROUP(inputs));
    if (!sph->on_buffers)
        tarn_gpu_canvas_clear(sph->context, &surface->canvas);
    splat(sph, SPRITE_SURFACE,
          (gpu_draw){.surface = surface->canvas.surface, .depth = GPU_DEPTH_LESS}, all);
    tarn_gpu_run2(sph->programs.resolve, &surface->depths.now, &surface->agitations, all);
}

/* Each round is half as wide as the one before, and takes out its streaks. */
void tarn_surface_smooth(const tarn_sph *sph, sph_surface *surface, const gpu_input *inputs)
{
    gpu_pair *depths = &surface->depths;
    if (sph->params.style == TARN_SPH_PARTICLES || sph->params.smoothing == 0)
        return;
    for (int pass = 0; pass < 2 * SMOOTHING_ROUNDS; pass++)
        tarn_gpu_advance(
            sph->programs.smooth, depths,
            GPU_INPUTS(GPU_FIELD("depths", depths->now), GPU_INTS("stride", pass % 2, !(pass % 2)),
                       GPU_INTS("pixels", depths->now.width, depths->now.height),
                       GPU_FLOATS("reach", sph->params.smoothing * sph->params.spacing /
                                               (float)(1 << pass / 2)),
                       GPU_GROUP(inputs)));
}

void tarn_splat_sums(const tarn_sph *sph, sprite_kind kind, sph_sums *sums, const gpu_input *inputs)
{
    gpu_pair *texels = &sums->texels;
    const gpu_input *all = GPU_INPUTS(GPU_INTS("pixels", texels->now.width, texels->now.height),
                                      GPU_BUFFER("splats", sums->splats), GPU_GROUP(inputs));
    if (!sph->on_buffers)
        tarn_gpu_clear(sph->context, &texels->now);
    splat(sph, kind, (gpu_draw){.surface = gpu_surface_of(&texels->now), .blend = GPU_ADD}, all);
    if (sph->on_buffers)
        tarn_gpu_run(sph->programs.resolve_sums, &texels->now, all);
    for (int axis = 0; axis < 2 && texels->next.texture; axis++)
        tarn_gpu_advance(sph->programs.blur, texels,
                         GPU_INPUTS(GPU_TEXTURE("thickness", texels->now.texture, GPU_LINEAR),
                                    GPU_INTS("stride", !axis, axis)));
}
