/* Advection, forces and viscosity. */
#include "effects/fluid/solver/velocity.h"
#include "effects/fluid/solver/diffusion.h"
#include "effects/fluid/solver/project.h"

/* Confinement is explicit: more than this fraction of an eddy's speed in one step would overshoot.
 */
#define MAX_CONFINEMENT 0.5f

void tarn_fluid_advect_velocity(tarn_fluid *fluid)
{
    tarn_gpu_advance(fluid->kernels.advect_velocity, &fluid->storage->velocity,
                     GPU_INPUTS(DOMAIN_INPUTS(fluid)));
}

void tarn_fluid_apply_old_pressure(tarn_fluid *fluid)
{
    if (!fluid->kernels.old_pressure)
        return;
    tarn_fluid_extrapolate_pressure(fluid);
    tarn_gpu_advance(
        fluid->kernels.old_pressure, &fluid->storage->velocity,
        GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FLOATS("fade", 1),
                   GPU_FIELD("pressure", fluid->storage->pressure.now),
                   GPU_FLOATS("pressure_retention", tarn_fluid_pressure_retention(fluid))));
}

static bool has_steady_forces(const tarn_fluid *fluid)
{
    const tarn_fluid_params *params = &fluid->setup.params;
    return has_pressure_force(&fluid->storage->layout) || params->velocity_fade > 0 ||
           params->vorticity > 0 || params->buoyancy != 0 || params->weight > 0 ||
           fluid->setup.force;
}

static void run_forces(tarn_fluid *fluid, const splat_batch *splats, float dt)
{
    const tarn_fluid_params *params = &fluid->setup.params;
    fluid_storage *storage = fluid->storage;
    tarn_gpu_advance(
        fluid->kernels.forces[splats->count > 0], &storage->velocity,
        GPU_INPUTS(
            GPU_FLOATS("dt", dt), DOMAIN_INPUTS(fluid), SPLAT_INPUTS(splats),
            GPU_FLOATS("fade", expf(-params->velocity_fade * dt)),
            GPU_FIELD("pressure", storage->pressure.now),
            GPU_FLOATS("pressure_retention", tarn_fluid_pressure_retention(fluid)),
            GPU_FIELD("curl", storage->curl),
            GPU_FLOATS("confinement", fminf(params->vorticity, MAX_CONFINEMENT / fluid->domain.dt)),
            GPU_TEXTURE("dye", visible_dye(storage)->texture, GPU_LINEAR_32F),
            GPU_FLOATS("buoyancy", params->buoyancy), GPU_FLOATS("weight", params->weight),
            GPU_TEXTURE("force", fluid->setup.force, GPU_LINEAR_32F),
            GPU_FLOATS("force_scale", fluid->setup.force_scale)));
}

void tarn_fluid_apply_forces(tarn_fluid *fluid)
{
    const fluid_layout *layout = &fluid->storage->layout;
    if (has_pressure_force(layout))
        tarn_fluid_extrapolate_pressure(fluid);
    if (has_curl_field(layout, fluid->context))
        tarn_gpu_run(fluid->kernels.curl, &fluid->storage->curl, GPU_INPUTS(DOMAIN_INPUTS(fluid)));

    splat_batch splats = {0};
    if (tarn_sources_next_batch(&fluid->sources, SPLATS_WITH_VELOCITY, &splats) ||
        has_steady_forces(fluid))
        run_forces(fluid, &splats, fluid->domain.dt);
    /* With no time passing, the same kernel adds only its splats. */
    while (tarn_sources_next_batch(&fluid->sources, SPLATS_WITH_VELOCITY, &splats))
        run_forces(fluid, &splats, 0);
}

void tarn_fluid_diffuse_velocity(tarn_fluid *fluid)
{
    float viscosity = fluid->setup.params.viscosity;
    if (viscosity == 0)
        return;
    gpu_field u_change = tarn_fluid_solve_diffusion(fluid, SYSTEM_U, viscosity, NULL);
    gpu_field v_change = tarn_fluid_solve_diffusion(fluid, SYSTEM_V, viscosity, NULL);
    tarn_gpu_advance(fluid->kernels.diffuse_velocity, &fluid->storage->velocity,
                     GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("u_change", u_change),
                                GPU_FIELD("v_change", v_change)));
}
