/* The passes on a host's textures. Each copies its input into a fluid of its own, runs one of that
 * fluid's passes, and draws the result. */
#include "core/clock.h"
#include "effects/effect.h"
#include "effects/fluid/kernels.h"
#include "effects/fluid/solver/dye.h"
#include "effects/fluid/solver/project.h"
#include "effects/fluid/solver/velocity.h"
#include "render/textures.h"

#include <tarn/fluid_passes.h>

#define MAX_DIFFUSIVITY 1000 /* m²/s, as in the fluid's table */

struct tarn_passes {
    tarn_fluid *fluid;
    gpu_pool pool;
    gpu_field centres, mask; /* copies of the host's velocity and solids */
    centred_programs programs;
};

static tarn_status check_params(const tarn_passes_params *params, tarn_error *error)
{
    static const char *const SIDES[] = {"left", "right", "bottom", "top"};
    const int32_t edges[] = {params->left, params->right, params->bottom, params->top};
    for (int i = 0; i < 4; i++) {
        if (edges[i] == TARN_EDGE_INFLOW)
            return tarn_fail(error, TARN_ERROR_INVALID,
                             "passes.%s is inflow; make it an outflow, which is open both ways",
                             SIDES[i]);
        if (edges[i] == TARN_EDGE_PERIODIC && edges[i ^ 1] != TARN_EDGE_PERIODIC)
            return tarn_fail(error, TARN_ERROR_INVALID,
                             "passes.%s is periodic, so passes.%s must be too", SIDES[i],
                             SIDES[i ^ 1]);
    }
    if (params->advection == TARN_ADVECTION_FLOW_MAP)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "passes.advection is flow_map, which lasts for many steps and needs a "
                         "tarn_fluid; allowed are maccormack and linear");
    return TARN_OK;
}

static tarn_fluid_params fluid_params_for(const tarn_passes_params *passes)
{
    tarn_fluid_params params = tarn_fluid_defaults();
    for (int axis = 0; axis < 2; axis++)
        params.grid[axis] = params.dye_grid[axis] = passes->grid[axis];
    params.width = passes->width;
    params.left = passes->left;
    params.right = passes->right;
    params.bottom = passes->bottom;
    params.top = passes->top;
    params.advection = passes->advection;
    params.iterations = passes->iterations;
    params.dye_fade = params.vorticity = 0;
    params.conserve_dye = params.sleep = 0;
    return params;
}

static tarn_status allocate(tarn_passes *passes, tarn_context *context,
                            const tarn_passes_params *theirs)
{
    tarn_error *error = tarn_gpu_error(context);
    tarn_passes_params ours;
    if (tarn_params_import(tarn_passes_table(), theirs, &ours, error) || check_params(&ours, error))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);
    tarn_fluid_params params = fluid_params_for(&ours);
    passes->fluid = tarn_fluid_create(context, &params, NULL);
    if (!passes->fluid)
        return error->status;
    passes->fluid->has_dye = passes->fluid->has_signed_dye = true;

    gpu_pool *pool = &passes->pool;
    tarn_context_begin(context);
    passes->centres =
        tarn_gpu_field(pool, "host's velocity", ours.grid[0], ours.grid[1], GPU_RGBA32F);
    passes->mask = tarn_gpu_field(pool, "host's solids", ours.grid[0], ours.grid[1], GPU_R16F);
    passes->programs = tarn_fluid_load_centred(pool, &passes->fluid->storage->layout);
    tarn_resample(pool, &passes->centres, passes->mask.texture); /* so that no pass compiles it */
    tarn_status status = tarn_gpu_pool_check(pool);
    tarn_context_end(context);
    return tarn_gpu_report(context, status);
}

tarn_passes *tarn_passes_create(tarn_context *context, const tarn_passes_params *params,
                                tarn_error *error)
{
    tarn_passes *passes = effect_allocate(context, sizeof *passes, error);
    if (!passes)
        return NULL;
    passes->pool = tarn_gpu_pool(context);
    if (allocate(passes, context, params)) {
        tarn_passes_destroy(passes);
        return effect_fail(context, error);
    }
    return passes;
}

void tarn_passes_destroy(tarn_passes *passes)
{
    if (!passes)
        return;
    tarn_fluid_destroy(passes->fluid);
    tarn_gpu_pool_release(&passes->pool);
    free(passes);
}

/* `size` may be NULL for any. */
static tarn_status check_input(tarn_context *context, const char *name, uint32_t texture,
                               const int *size)
{
    tarn_error *error = tarn_gpu_error(context);
    return texture
               ? tarn_gpu_check_texture(context, name, texture, size, error)
               : tarn_fail(error, TARN_ERROR_INVALID, "the %s is 0; it must be a texture", name);
}

static tarn_status copy_input(tarn_context *context, const gpu_field *target, uint32_t texture)
{
    gpu_pool pool = tarn_gpu_pool(context);
    tarn_resample(&pool, target, texture);
    return tarn_gpu_pool_check(&pool);
}

static tarn_status set_solids(tarn_passes *passes, uint32_t mask)
{
    tarn_fluid *fluid = passes->fluid;
    fluid_layout layout = fluid->storage->layout;
    layout.obstacles = mask != 0;
    gpu_pool pool = tarn_gpu_pool(fluid->context);
    centred_programs programs = tarn_fluid_load_centred(&pool, &layout);
    tarn_status status = tarn_gpu_pool_check(&pool);
    if (!status && mask)
        status = copy_input(fluid->context, &passes->mask, mask);
    if (status)
        return tarn_gpu_report(fluid->context, status);

    tarn_obstacle solids = tarn_obstacle_defaults();
    solids.shape = TARN_OBSTACLE_MASK;
    solids.mask = passes->mask.texture;
    for (int axis = 0; axis < 2; axis++) {
        solids.size[axis] = (float)layout.grid[axis] * fluid->domain.cell_size;
        solids.position[axis] = solids.size[axis] / 2;
    }
    status = tarn_fluid_set_obstacles(fluid, &solids, mask != 0);
    if (!status)
        passes->programs = programs;
    fluid->storage->solid.moved = false; /* the host fills the cells that a solid has left */
    return status;
}

tarn_status tarn_passes_set_solids(tarn_passes *passes, uint32_t mask)
{
    tarn_context *context = passes->fluid->context;
    if (mask && check_input(context, "mask", mask, passes->fluid->setup.params.grid))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);
    tarn_gpu_enter(context, "tarn: passes solids");
    tarn_status status = set_solids(passes, mask);
    tarn_gpu_leave(context);
    return status;
}

/* What one call does. A texture that it does not use is 0. */
typedef struct pass {
    const char *name;
    void (*run)(tarn_fluid *fluid);
    bool moves_field; /* and not the velocity */
    bool uses_velocity;
    uint32_t field, velocity, framebuffer;
    double dt;
} pass;

static tarn_status check_pass(const tarn_fluid *fluid, const pass *job)
{
    tarn_context *context = fluid->context;
    const int *grid = fluid->setup.params.grid;
    bool is_invalid = tarn_check_step(job->dt, tarn_gpu_error(context)) ||
                      (job->moves_field && check_input(context, "field", job->field, grid)) ||
                      (job->uses_velocity && check_input(context, "velocity", job->velocity,
                                                         job->moves_field ? NULL : grid)) ||
                      tarn_gpu_check_target(context, "the framebuffer", job->framebuffer);
    return tarn_gpu_report(context, is_invalid ? TARN_ERROR_INVALID : TARN_OK);
}

static tarn_status load_inputs(tarn_passes *passes, const pass *job)
{
    tarn_fluid *fluid = passes->fluid;
    tarn_status status = TARN_OK;
    if (job->moves_field)
        status = copy_input(fluid->context, &fluid->storage->dye.now, job->field);
    if (!status && job->uses_velocity)
        status = copy_input(fluid->context, &passes->centres, job->velocity);
    if (!status && job->uses_velocity)
        tarn_gpu_advance(passes->programs.stagger, &fluid->storage->velocity,
                         GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("centres", passes->centres)));
    return status;
}

static tarn_status run_pass(tarn_passes *passes, const pass *job)
{
    tarn_fluid *fluid = passes->fluid;
    const int32_t *grid = fluid->setup.params.grid;
    fluid->domain.dt = (float)job->dt;
    tarn_gpu_enter(fluid->context, job->name);
    tarn_status status = load_inputs(passes, job);
    if (!status) {
        if (job->run)
            job->run(fluid);
        tarn_gpu_draw(&(gpu_draw){
            .program =
                job->moves_field ? passes->programs.draw_field : passes->programs.draw_velocity,
            .surface =
                {job->framebuffer, {0, 0, grid[0], grid[1]}, .is_foreign = true, .encodes = true},
            .inputs = GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("centres", passes->centres),
                                 GPU_FIELD("field", fluid->storage->dye.now)),
        });
    }
    tarn_gpu_leave(fluid->context);
    return tarn_gpu_report(fluid->context, status);
}

tarn_status tarn_passes_advect(tarn_passes *passes, uint32_t field, uint32_t velocity, double dt,
                               uint32_t framebuffer)
{
    const pass job = {.name = "tarn: passes advect",
                      .run = tarn_fluid_advect_dye,
                      .moves_field = true,
                      .uses_velocity = true,
                      .field = field,
                      .velocity = velocity,
                      .framebuffer = framebuffer,
                      .dt = dt};
    tarn_status status = check_pass(passes->fluid, &job);
    return status ? status : run_pass(passes, &job);
}

/* A rate of 0 leaves the fluid's own as it was, so that its solver stays allocated. */
static tarn_status run_diffusion(tarn_passes *passes, pass job, float rate)
{
    tarn_fluid *fluid = passes->fluid;
    if (!(rate >= 0 && rate <= MAX_DIFFUSIVITY))
        return tarn_gpu_fail(fluid->context, TARN_ERROR_INVALID,
                             "the %s is %g; allowed is 0 to %d m²/s",
                             job.moves_field ? "diffusivity" : "viscosity", rate, MAX_DIFFUSIVITY);
    tarn_fluid_params params = fluid->setup.params;
    float *own_rate = job.moves_field ? &params.dye_diffusion : &params.viscosity;
    tarn_status status = check_pass(fluid, &job);
    if (!status && rate > 0 && rate != *own_rate) {
        *own_rate = rate;
        status = tarn_fluid_set_params(fluid, &params);
    }
    if (rate > 0)
        job.run = job.moves_field ? tarn_fluid_diffuse_dye : tarn_fluid_diffuse_velocity;
    return status ? status : run_pass(passes, &job);
}

tarn_status tarn_passes_diffuse(tarn_passes *passes, uint32_t field, float diffusivity, double dt,
                                uint32_t framebuffer)
{
    const pass job = {.name = "tarn: passes diffuse",
                      .moves_field = true,
                      .field = field,
                      .framebuffer = framebuffer,
                      .dt = dt};
    return run_diffusion(passes, job, diffusivity);
}

tarn_status tarn_passes_diffuse_velocity(tarn_passes *passes, uint32_t velocity, float viscosity,
                                         double dt, uint32_t framebuffer)
{
    const pass job = {.name = "tarn: passes viscosity",
                      .uses_velocity = true,
                      .velocity = velocity,
                      .framebuffer = framebuffer,
                      .dt = dt};
    return run_diffusion(passes, job, viscosity);
}

/* The fluid's pressure adds up from step to step, and here each call stands alone. */
static void project_from_rest(tarn_fluid *fluid)
{
    tarn_gpu_clear(fluid->context, &fluid->storage->pressure.now);
    tarn_fluid_project(fluid);
}

tarn_status tarn_passes_project(tarn_passes *passes, uint32_t velocity, uint32_t framebuffer)
{
    const pass job = {.name = "tarn: passes project",
                      .run = project_from_rest,
                      .uses_velocity = true,
                      .velocity = velocity,
                      .framebuffer = framebuffer,
                      .dt = 1};
    tarn_status status = check_pass(passes->fluid, &job);
    return status ? status : run_pass(passes, &job);
}
