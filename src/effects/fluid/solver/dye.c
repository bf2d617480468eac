/* Advection, sources and diffusion of the dye. */
#include "effects/fluid/solver/dye.h"
#include "effects/fluid/params.h"
#include "effects/fluid/solver/diffusion.h"
#include "effects/fluid/solver/dye_map.h"

#define SPLAT_REACH 4.0f /* radii, as in common/stroke.glsl */

/* Sums the dye that advection lost, and sets how much the source pass restores. */
static void update_mass_fixer(tarn_fluid *fluid, gpu_field before)
{
    fluid_storage *storage = fluid->storage;
    const gpu_field *loss = &storage->loss_sums;
    if (fluid->kernels.dye_loss)
        tarn_gpu_run2(fluid->kernels.dye_loss, loss, &storage->headroom_sums,
                      GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("before", before),
                                 GPU_FIELD("after", storage->dye.now),
                                 GPU_FIELD("limiter_headroom", storage->limiter_headroom),
                                 GPU_INTS("stride", loss->width, loss->height)));
    gpu_field totals = tarn_sum_terms(
        &storage->totals, fluid->kernels.dye_totals,
        GPU_INPUTS(GPU_FIELD("loss", *loss), GPU_FIELD("headroom", storage->headroom_sums)));
    tarn_gpu_advance(
        fluid->kernels.mass_fixer, &storage->mass_fixer,
        GPU_INPUTS(GPU_FIELD("totals", totals), GPU_FIELD("mass_fixer", storage->mass_fixer.now),
                   GPU_FLOATS("fade", fluid_decay(fluid, fluid->setup.params.dye_fade))));
}

void tarn_fluid_advect_dye(tarn_fluid *fluid)
{
    if (!fluid->has_dye)
        return;
    fluid_storage *storage = fluid->storage;
    bool conserve = storage->layout.conserve;
    bool is_mapped = storage->layout.flow_map;
    gpu_field before = is_mapped ? tarn_fluid_extend_dye_map(fluid) : storage->dye.now;
    const gpu_input *inputs =
        GPU_INPUTS(DOMAIN_INPUTS(fluid), DYE_MAP_INPUTS(&storage->dye_map),
                   GPU_TEXTURE("advected", before.texture,
                               storage->layout.half_dye ? GPU_LINEAR : GPU_NEAREST),
                   GPU_FLOATS("fade", fluid_decay(fluid, fluid->setup.params.dye_fade)),
                   DITHER_INPUT(fluid), GPU_INTS("solids_moved", storage->solid.moved));
    int tile = dye_tile(fluid->context);
    if (conserve && tarn_gpu_has_tiles(fluid->context))
        tarn_gpu_run_tiles(fluid->kernels.advect_dye,
                           GPU_TARGETS(&storage->dye.next, &storage->limiter_headroom,
                                       &storage->loss_sums, &storage->headroom_sums),
                           tile, tile, inputs);
    else
        tarn_gpu_run2(fluid->kernels.advect_dye, &storage->dye.next,
                      conserve ? &storage->limiter_headroom : NULL, inputs);
    gpu_swap(&storage->dye);
    if (conserve)
        update_mass_fixer(fluid, before);
    if (is_mapped)
        tarn_fluid_age_dye_map(fluid);
}

/* The rectangle of texels that a batch touches. With a periodic edge it is the whole grid. */
static void find_splat_bounds(const tarn_fluid *fluid, const splat_batch *splats, int part[4])
{
    const tarn_fluid_params *params = &fluid->setup.params;
    bool wraps = tarn_fluid_has_edge(params, TARN_EDGE_PERIODIC);
    float texels[2];
    for (int axis = 0; axis < 2; axis++)
        texels[axis] =
            (float)params->grid[axis] * fluid->domain.cell_size / (float)params->dye_grid[axis];
    for (int axis = 0; axis < 2; axis++) {
        float count = (float)params->dye_grid[axis];
        float low = count;
        float high = 0;
        for (int i = 0; i < splats->count; i++) {
            const float *place = splats->place[i];
            float reach =
                wraps ? INFINITY : SPLAT_REACH * (place[2] + texels[0] + texels[1]) + place[3];
            low = fminf(low, fmaxf((place[axis] - reach) / texels[axis], 0));
            high = fmaxf(high, fminf((place[axis] + reach) / texels[axis], count));
        }
        part[axis] = (int)low;
        part[2 + axis] = max_int((int)ceilf(high) - part[axis], 0);
    }
}

static void run_sources(tarn_fluid *fluid, const splat_batch *splats, float fade,
                        float correction_weight)
{
    fluid_storage *storage = fluid->storage;
    int part[4];
    find_splat_bounds(fluid, splats, part);
    tarn_gpu_run_split(
        fluid->kernels.dye_fade, fluid->kernels.dye_sources, &storage->dye.next, part,
        GPU_INPUTS(DOMAIN_INPUTS(fluid), SPLAT_INPUTS(splats), GPU_FIELD("dye", storage->dye.now),
                   GPU_FIELD("limiter_headroom", storage->limiter_headroom),
                   GPU_FIELD("mass_fixer", storage->mass_fixer.now), DITHER_INPUT(fluid),
                   GPU_FLOATS("fade", fade), GPU_FLOATS("correction_weight", correction_weight)));
    gpu_swap(&storage->dye);
    fluid->has_dye = true;

    dye_map *mapped = &storage->dye_map;
    if (mapped->age == 0 || splats->count == 0)
        return;
    gpu_program *const *kernels = fluid->kernels.unmapped_sources;
    tarn_gpu_run_split(kernels[0], kernels[1], &mapped->unmapped.next, part,
                       GPU_INPUTS(DOMAIN_INPUTS(fluid), SPLAT_INPUTS(splats), DITHER_INPUT(fluid),
                                  GPU_FIELD("dye", mapped->unmapped.now),
                                  GPU_FLOATS("fade", mapped->unmapped_fade)));
    gpu_swap(&mapped->unmapped);
    mapped->unmapped_fade = 1;
}

void tarn_fluid_add_dye(tarn_fluid *fluid)
{
    bool conserve = fluid->storage->layout.conserve;
    float fade = conserve ? fluid_decay(fluid, fluid->setup.params.dye_fade) : 1;
    splat_batch splats = {0};
    if (tarn_sources_next_batch(&fluid->sources, SPLATS_WITH_DYE, &splats) ||
        (fluid->has_dye && conserve))
        run_sources(fluid, &splats, fade, fluid->has_dye);
    while (tarn_sources_next_batch(&fluid->sources, SPLATS_WITH_DYE, &splats))
        run_sources(fluid, &splats, 1, 0);
}

void tarn_fluid_diffuse_dye(tarn_fluid *fluid)
{
    float diffusivity = fluid->setup.params.dye_diffusion;
    if (!fluid->has_dye || diffusivity == 0)
        return;
    gpu_pair *dye = &fluid->storage->dye;
    for (int i = 0; i < 4; i++) {
        const gpu_input *inputs = GPU_INPUTS(GPU_FIELD("dye", dye->now),
                                             GPU_FLOATS("channel", i == 0, i == 1, i == 2, i == 3));
        gpu_field change = tarn_fluid_solve_diffusion(fluid, SYSTEM_DYE, diffusivity, inputs);
        gpu_field totals =
            tarn_sum_terms(&fluid->storage->diffusion_totals, fluid->kernels.diffusion_totals,
                           GPU_INPUTS(GPU_FIELD("change", change)));
        tarn_gpu_advance(fluid->kernels.diffuse_dye, dye,
                         GPU_INPUTS(GPU_FIELD("change", change), GPU_FIELD("totals", totals),
                                    GPU_INTS("is_signed", fluid->has_signed_dye),
                                    DITHER_INPUT(fluid), GPU_GROUP(inputs)));
    }
}
