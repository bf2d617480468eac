/* Weakly compressible SPH (Monaghan 1994): each substep moves the particles by their forces, sorts
 * them into cells, and sums their density. */
#include "core/clock.h"
#include "effects/sph/state.h"

#define COURANT 1.0f        /* spacings that sound goes in a substep */
#define FURTHEST 0.6f       /* and that a particle goes */
#define VISCOUS_LIMIT 0.2f  /* of spacing² / viscosity */
#define LEAST_TENSION 0.01f /* of a particle's weight; less is not worth its cost */

float tarn_sph_sound_speed(float gravity, float depth, float fall)
{
    /* The mean compression at rest is g h / 2 c². An impact's is about half the Mach number
     * squared. */
    return fmaxf(fmaxf(sqrtf(fabsf(gravity * depth) / (2 * 0.004f)),
                       4.5f * sqrtf(2 * fabsf(gravity * fall))),
                 1);
}

sph_tuning tarn_sph_tune(const tarn_sph_params *params)
{
    float spacing = params->spacing;
    float shortest = 1 / (60.0f * (float)params->max_substeps);
    float stiffest = COURANT * spacing / shortest;

    /* Sound must outrun what surface tension and gravity do to a single particle. */
    float capillary =
        fminf(10 * sqrtf(params->surface_tension / (params->density * spacing)), stiffest);
    float falling = 3 * sqrtf(glms_vec3_norm(vector_load(params->gravity)) * spacing);
    sph_tuning it = {
        .sound_speed = fminf(fmaxf(params->sound_speed, fmaxf(capillary, falling)), stiffest),
        .max_speed = fminf(params->max_speed, FURTHEST * spacing / shortest),
        .viscosity = fminf(params->viscosity, VISCOUS_LIMIT * square(spacing) / shortest),
        .tension = square(capillary / 10) < LEAST_TENSION * square(falling / 3)
                       ? 0
                       : square(capillary / 10) * spacing,
    };
    float acoustic = it.sound_speed * (1 + 2 * fmaxf(params->artificial_viscosity - 0.1f, 0)) /
                     (COURANT * spacing);
    float viscous = it.viscosity / (VISCOUS_LIMIT * square(spacing));
    it.substep =
        1 / fmaxf(viscous / 2 + hypotf(viscous / 2, acoustic), it.max_speed / (FURTHEST * spacing));
    return it;
}

/* A sphere and a capsule are boxes with rounded edges. */
static void describe_collider(const tarn_collider *it, float time_left, mat4s *to_own,
                              vec4s rows[3])
{
    vec3s velocity = vector_load(it->velocity);
    vec3s spin = glms_vec3_scale(vector_load(it->spin_degrees), to_radians(1));
    pose now = tarn_pose_turned(tarn_pose_of(it->position, it->rotation_degrees),
                                glms_vec3_scale(spin, -time_left));
    now.position = glms_vec3_muladds(velocity, -time_left, now.position);
    *to_own = tarn_pose_inverse_matrix(now);
    rows[0] =
        it->shape == TARN_COLLIDER_BOX
            ? glms_vec4(glms_vec3_scale(vector_load(it->size), 0.5f), 0)
            : (vec4s){{0, it->shape == TARN_COLLIDER_CAPSULE ? it->length / 2 : 0, 0, it->radius}};
    rows[1] = glms_vec4(pose_unturn(now, velocity), 0);
    rows[2] = glms_vec4(pose_unturn(now, spin), 0);
}

void tarn_sph_gather_inputs(const tarn_sph *sph, float time_left, sph_inputs *out)
{
    const sph_storage *it = &sph->storage;
    out->to_tank = tarn_pose_inverse_matrix(sph->tank);
    out->to_unit_cube = glms_mat4_mul(
        glms_scale_make(glms_vec3_div(GLMS_VEC3_ONE, vector_load(sph->params.tank))), out->to_tank);
    for (int i = 0; i < sph->collider_count; i++)
        describe_collider(&sph->colliders[i], time_left, &out->to_colliders[i],
                          out->collider_rows[i]);
    const gpu_input list[] = {
        GPU_BUFFER("positions", it->positions),
        GPU_BUFFER("velocities", it->velocities),
        GPU_BUFFER("tags", it->tags),
        GPU_BUFFER("spare_positions", it->spare_positions),
        GPU_BUFFER("spare_velocities", it->spare_velocities),
        GPU_BUFFER("spare_tags", it->spare_tags),
        GPU_BUFFER("normals", it->normals),
        GPU_ARRAY("tension", &sph->tuning.tension, 1),
        GPU_BUFFER("order", it->order),
        GPU_BUFFER("counts", it->counts),
        GPU_BUFFER("starts", it->starts),
        GPU_BUFFER("block_sums", it->block_sums),
        GPU_ARRAY("cells", it->cells, 3),
        GPU_ARRAY("bound", &it->bound, 1),
        GPU_ARRAY("to_unit_cube", out->to_unit_cube.raw, 16),
        GPU_ARRAY("spacing", &sph->params.spacing, 1),
        GPU_ARRAY("to_tank", out->to_tank.raw, 16),
        GPU_ARRAY("tank", sph->params.tank, 3),
        GPU_ARRAY("sound_speed", &sph->tuning.sound_speed, 1),
        GPU_ARRAY("collider_count", &sph->collider_count, 1),
        GPU_ARRAY("to_colliders", out->to_colliders, 16 * sph->collider_count),
        GPU_ARRAY("collider_rows", out->collider_rows, 12 * sph->collider_count),
        {0}};
    _Static_assert(sizeof list <= sizeof out->list, "the list has no room");
    memcpy(out->list, list, sizeof list);
}

/* A counting sort of the spare buffers, whose cells are already counted. Within a cell, particles
 * keep their order, so nothing depends on which atomic came first. */
static void sort(tarn_sph *sph, const gpu_input *inputs)
{
    sph_storage *it = &sph->storage;
    int blocks = divide_up(it->cell_count + 1, SCAN_BLOCK);
    tarn_gpu_dispatch(sph->programs.sum_cells, blocks * GPU_GROUP_SIZE, inputs);
    tarn_gpu_dispatch(sph->programs.scan_cells, blocks * GPU_GROUP_SIZE, inputs);
    tarn_gpu_dispatch(sph->programs.scatter, it->bound, inputs);
    tarn_gpu_dispatch(sph->programs.reorder, it->bound, inputs);
    SWAP(gpu_buffer, it->tags, it->spare_tags);
}

static void measure_density(const tarn_sph *sph, const gpu_input *inputs, float dt)
{
    tarn_gpu_dispatch(
        sph->programs.density, sph->storage.bound,
        GPU_INPUTS(GPU_BUFFER("tags", sph->storage.tags), GPU_FLOATS("dt", dt), GPU_GROUP(inputs)));
}

/* Colour, foam and the shapes for drawing need only one visit in a step. */
static void describe(tarn_sph *sph, float dt)
{
    const tarn_sph_params *params = &sph->params;
    float gravity = fmaxf(glms_vec3_norm(vector_load(params->gravity)), 1);
    sph_inputs inputs;
    tarn_sph_gather_inputs(sph, 0, &inputs);
    tarn_gpu_dispatch(
        sph->programs.describe, sph->storage.bound,
        GPU_INPUTS(GPU_GROUP(inputs.list), GPU_FLOATS("mixing", approach(params->color_mixing, dt)),
                   GPU_FLOATS("foaming", params->foam * dt / (1 + 1000 * params->viscosity)),
                   GPU_FLOATS("foam_kept", 1 - approach(1 / params->foam_time, dt)),
                   GPU_FLOATS("breaking_speed", sqrtf(gravity * params->spacing))));
    SWAP(gpu_buffer, sph->storage.tags, sph->storage.spare_tags);
}

void tarn_sph_refile(tarn_sph *sph, int added, mat4s shift)
{
    sph_inputs inputs;
    tarn_sph_gather_inputs(sph, 0, &inputs);
    tarn_gpu_dispatch(sph->programs.recount, sph->storage.bound,
                      GPU_INPUTS(GPU_GROUP(inputs.list), GPU_INTS("added", added),
                                 GPU_ARRAY("shift", shift.raw, 16)));
    sort(sph, inputs.list);
    measure_density(sph, inputs.list, 0);
    describe(sph, 0);
}

/* `before` is the tank's grid as the particles are filed now. */
static void accelerate_and_move(const tarn_sph *sph, const gpu_input *inputs, pose before, float dt)
{
    const sph_tuning *tuning = &sph->tuning;
    mat4s was_to_tank = tarn_pose_inverse_matrix(before);
    vec3s velocity = glms_vec3_divs(glms_vec3_sub(sph->tank.position, before.position), dt);
    vec3s spin = glms_vec3_divs(tarn_pose_turn_between(before, sph->tank), dt);
    tarn_gpu_dispatch(
        sph->programs.forces, sph->storage.bound,
        GPU_INPUTS(
            GPU_GROUP(inputs), GPU_FLOATS("dt", dt), GPU_ARRAY("was_to_tank", was_to_tank.raw, 16),
            GPU_ARRAY("tank_velocity", pose_unturn(sph->tank, velocity).raw, 3),
            GPU_ARRAY("tank_spin", pose_unturn(sph->tank, spin).raw, 3),
            GPU_ARRAY("gravity", sph->params.gravity, 3),
            GPU_FLOATS("max_speed", tuning->max_speed), GPU_FLOATS("viscosity", tuning->viscosity),
            GPU_FLOATS("damping", sph->params.artificial_viscosity),
            GPU_INTS("drain_count", sph->drain_count),
            GPU_ARRAY("drains", sph->drains, 8 * sph->drain_count),
            GPU_INTS("push_count", sph->push_count),
            GPU_ARRAY("pushes", sph->pushes, 8 * sph->push_count)));
}

static void advance(tarn_sph *sph, double seconds)
{
    int substeps = (int)ceil(seconds / sph->tuning.substep * (1 - 1e-6));
    float dt = (float)(seconds / substeps);
    pose start = sph->tank;
    for (int i = 1; i <= substeps; i++) {
        pose before = sph->tank;
        sph_inputs inputs;
        sph->tank =
            i == substeps ? sph->goal : tarn_pose_mix(start, sph->goal, (float)i / (float)substeps);
        tarn_sph_gather_inputs(sph, (float)(substeps - i) * dt, &inputs);
        accelerate_and_move(sph, inputs.list, before, dt);
        sort(sph, inputs.list);
        measure_density(sph, inputs.list, dt);
    }
    describe(sph, (float)seconds);
}

tarn_status tarn_sph_step(tarn_sph *sph, double dt)
{
    if (tarn_check_step(dt, tarn_gpu_error(sph->context)))
        return tarn_gpu_report(sph->context, TARN_ERROR_INVALID);
    if (sph->storage.bound > 0) {
        tarn_gpu_enter(sph->context, "tarn: sph step");
        advance(sph, dt);
        tarn_gpu_leave(sph->context);
    }
    sph->tank = sph->goal;
    sph->time += dt;
    sph->drain_count = sph->push_count = 0;
    return TARN_OK;
}
