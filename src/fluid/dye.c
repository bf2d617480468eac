/* The stages that move, add and spread the dye. */
#include "fluid/state.h"

/* Totals what advection lost, and decides how much of it the next pass gives back. */
static void settle_ledger(tarn_fluid *fluid)
{
    fluid_storage *storage = fluid->storage;
    gpu_field loss = tarn_sum_terms(
        &storage->total_loss, fluid->kernels.dye_loss,
        GPU_INPUTS(GPU_FIELD("before", storage->dye.next), GPU_FIELD("after", storage->dye.now)));
    gpu_field room = tarn_sum_field(&storage->total_room, &storage->room);
    tarn_gpu_advance(
        fluid->kernels.dye_ledger, &storage->ledger,
        GPU_INPUTS(GPU_FIELD("total_loss", loss), GPU_FIELD("total_room", room),
                   GPU_FIELD("ledger", storage->ledger.now),
                   GPU_FLOATS("fade", fluid_decay(fluid, fluid->setup.params.dye_fade))));
}

void tarn_fluid_advect_dye(tarn_fluid *fluid)
{
    if (!fluid->has_dye)
        return;
    fluid_storage *storage = fluid->storage;
    bool conserve = storage->layout.conserve;
    tarn_gpu_run2(fluid->kernels.advect_dye, &storage->dye.next, conserve ? &storage->room : NULL,
                  GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("carried", storage->dye.now),
                             GPU_INTS("solids_moved", storage->solid.moved)));
    gpu_swap(&storage->dye);
    if (conserve)
        settle_ledger(fluid);
}

static void run_sources(tarn_fluid *fluid, const splat_batch *splats, float fade, float repayment)
{
    fluid_storage *storage = fluid->storage;
    tarn_gpu_advance(
        fluid->kernels.dye_sources, &storage->dye,
        GPU_INPUTS(DOMAIN_INPUTS(fluid), SPLAT_INPUTS(splats), GPU_FIELD("dye", storage->dye.now),
                   GPU_FIELD("room", storage->room), GPU_FIELD("ledger", storage->ledger.now),
                   GPU_FLOATS("fade", fade), GPU_FLOATS("repayment", repayment)));
    fluid->has_dye = true;
}

void tarn_fluid_add_dye(tarn_fluid *fluid)
{
    float fade = fluid_decay(fluid, fluid->setup.params.dye_fade);
    bool changes = fluid->has_dye && (fade < 1 || fluid->storage->layout.conserve);
    splat_batch splats = {0};
    if (tarn_sources_next_batch(&fluid->sources, SPLATS_WITH_DYE, &splats) || changes)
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
        tarn_gpu_advance(fluid->kernels.diffuse_dye, dye,
                         GPU_INPUTS(GPU_FIELD("change", change), GPU_GROUP(inputs)));
    }
}
