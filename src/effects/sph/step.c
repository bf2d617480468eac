/* Weakly compressible SPH (Monaghan 1994): each substep moves the particles by their forces, sorts
 * them into cells, and sums their density, which also lists their neighbours. */
#include "effects/sph/step.h"

static vec3s spin_of(const tarn_collider *collider)
{
    return glms_vec3_scale(vector_load(collider->spin_degrees), to_radians(1));
}

static pose collider_pose_after(const tarn_collider *collider, float seconds)
{
    pose later = tarn_pose_turned(tarn_pose_of(collider->position, collider->rotation_degrees),
                                  glms_vec3_scale(spin_of(collider), seconds));
    later.position = glms_vec3_muladds(vector_load(collider->velocity), seconds, later.position);
    return later;
}

void tarn_collider_extrapolate(tarn_collider *collider, double seconds)
{
    pose later = collider_pose_after(collider, (float)seconds);
    memcpy(collider->position, later.position.raw, sizeof collider->position);
    tarn_pose_angles(later, collider->rotation_degrees);
}

/* Every collider is the SDF of a rounded box, which includes spheres and capsules. */
static void pack_collider(const tarn_collider *collider, float time_left, mat4s *to_own,
                          vec4s rows[3])
{
    vec3s velocity = vector_load(collider->velocity);
    vec3s spin = spin_of(collider);
    pose now = collider_pose_after(collider, -time_left);
    *to_own = tarn_pose_inverse_matrix(now);
    rows[0] = collider->shape == TARN_COLLIDER_BOX
                  ? glms_vec4(glms_vec3_scale(vector_load(collider->size), 0.5f), 0)
                  : (vec4s){{0, collider->shape == TARN_COLLIDER_CAPSULE ? collider->length / 2 : 0,
                             0, collider->radius}};
    rows[1] = glms_vec4(pose_unturn(now, velocity), 0);
    rows[2] = glms_vec4(pose_unturn(now, spin), 0);
}

static mat4s to_unit_cube(const tarn_sph *sph, mat4s to_tank)
{
    return glms_mat4_mul(
        glms_scale_make(glms_vec3_div(GLMS_VEC3_ONE, vector_load(sph->params.tank))), to_tank);
}

void tarn_sph_gather_inputs(const tarn_sph *sph, float time_left, sph_inputs *out)
{
    const sph_storage *storage = &sph->storage;
    out->to_tank = tarn_pose_inverse_matrix(sph->tank);
    out->to_unit_cube = to_unit_cube(sph, out->to_tank);
    out->support_squared = square(SUPPORT * sph->params.spacing);
    out->inverse_support = 1 / (SUPPORT * sph->params.spacing);
    for (int axis = 0; axis < 3; axis++)
        out->cells_per_reach.raw[axis] =
            REACH * sph->params.spacing * (float)storage->cells[axis] / sph->params.tank[axis];
    for (int i = 0; i < sph->collider_count; i++)
        pack_collider(&sph->colliders[i], time_left, &out->to_colliders[i], out->collider_rows[i]);
    const gpu_input list[] = {
        GPU_BUFFER("positions", storage->positions),
        GPU_BUFFER("velocities", storage->velocities),
        GPU_BUFFER("tags", storage->tags),
        GPU_BUFFER("spare_positions", storage->spare_positions),
        GPU_BUFFER("spare_velocities", storage->spare_velocities),
        GPU_BUFFER("spare_tags", storage->spare_tags),
        GPU_BUFFER("normals", storage->normals),
        GPU_ARRAY("tension", &sph->tuning.tension, 1),
        GPU_BUFFER("lists", storage->lists),
        GPU_ARRAY("listed", &storage->listed, 1),
        GPU_BUFFER("counts", storage->counts),
        GPU_BUFFER("starts", storage->starts),
        GPU_ARRAY("cells", storage->cells, 3),
        GPU_ARRAY("cell_count", &storage->cell_count, 1),
        GPU_ARRAY("cells_per_reach", out->cells_per_reach.raw, 3),
        GPU_ARRAY("support_squared", &out->support_squared, 1),
        GPU_ARRAY("inverse_support", &out->inverse_support, 1),
        GPU_ARRAY("bound", &storage->bound, 1),
        GPU_ARRAY("to_unit_cube", out->to_unit_cube.raw, 16),
        GPU_ARRAY("spacing", &sph->params.spacing, 1),
        GPU_ARRAY("to_tank", out->to_tank.raw, 16),
        GPU_ARRAY("tank", sph->params.tank, 3),
        GPU_ARRAY("sound_speed", &sph->tuning.sound_speed, 1),
        GPU_ARRAY("relaxation", &sph->tuning.relaxation, 1),
        GPU_ARRAY("collider_count", &sph->collider_count, 1),
        GPU_ARRAY("to_colliders", out->to_colliders, 16 * sph->collider_count),
        GPU_ARRAY("collider_rows", out->collider_rows, 12 * sph->collider_count),
        {0}};
    _Static_assert(sizeof list <= sizeof out->list, "the list is too short");
    memcpy(out->list, list, sizeof list);
}

/* A counting sort of the spare buffers, whose cells are already counted. Within a cell, particles
 * keep their order, so nothing depends on which atomic came first. */
static void sort(tarn_sph *sph, const gpu_input *shared)
{
    sph_storage *storage = &sph->storage;
    int blocks = divide_up(storage->cell_count + 1, SCAN_BLOCK);
    int rounds = divide_up(blocks, MAX_SCAN_GROUPS);
    int threads = divide_up(blocks, rounds) * GPU_GROUP_SIZE;
    const gpu_input *inputs =
        GPU_INPUTS(GPU_GROUP(shared), GPU_BUFFER("group_sums", storage->group_sums),
                   GPU_BUFFER("order", storage->lists), GPU_INTS("blocks", blocks),
                   GPU_INTS("rounds", rounds));
    tarn_gpu_dispatch(sph->programs.sum_cells, threads, inputs);
    tarn_gpu_dispatch(sph->programs.scan_cells, threads, inputs);
    tarn_gpu_dispatch(sph->programs.scatter, storage->bound, inputs);
    tarn_gpu_dispatch(sph->programs.reorder, storage->bound, inputs);
    SWAP(gpu_buffer, storage->tags, storage->spare_tags);
}

/* Of each particle's compression, `compression_kept` stays and the rest joins its rest density. */
static void compute_density(const tarn_sph *sph, const gpu_input *inputs, float dt,
                            float compression_kept)
{
    tarn_gpu_dispatch(sph->programs.density, sph->storage.bound,
                      GPU_INPUTS(GPU_BUFFER("tags", sph->storage.tags), GPU_FLOATS("dt", dt),
                                 GPU_FLOATS("compression_kept", compression_kept),
                                 GPU_GROUP(inputs)));
}

void tarn_sph_keep_pressure(tarn_sph *sph, float old_sound_speed)
{
    sph_inputs inputs;
    tarn_sph_gather_inputs(sph, 0, &inputs);
    tarn_gpu_enter(sph->context, "tarn: sph stiffen");
    compute_density(sph, inputs.list, 0, square(old_sound_speed / sph->tuning.sound_speed));
    tarn_gpu_leave(sph->context);
}

/* Colour mixing, foam and anisotropy run once a step, not once a substep. */
static void compute_anisotropy_and_foam(tarn_sph *sph, float dt)
{
    const tarn_sph_params *params = &sph->params;
    float gravity = fmaxf(glms_vec3_norm(vector_load(params->gravity)), 1);
    sph_inputs inputs;
    tarn_sph_gather_inputs(sph, 0, &inputs);
    tarn_gpu_dispatch(
        sph->programs.anisotropy_and_foam, sph->storage.bound,
        GPU_INPUTS(GPU_GROUP(inputs.list), GPU_FLOATS("mixing", approach(params->color_mixing, dt)),
                   GPU_FLOATS("foaming", params->foam * dt / (1 + 1000 * params->viscosity)),
                   GPU_FLOATS("foam_decay", 1 - approach(1 / params->foam_time, dt)),
                   GPU_FLOATS("dither", dither_threshold(sph->step_count)),
                   GPU_FLOATS("breaking_speed", sqrtf(gravity * params->spacing))));
    SWAP(gpu_buffer, sph->storage.tags, sph->storage.spare_tags);
}

static void update_host_cells(const tarn_sph *sph)
{
    const sph_storage *storage = &sph->storage;
    tarn_gpu_dispatch(sph->programs.host_cells, storage->cell_count / storage->slices + 1,
                      GPU_INPUTS(GPU_BUFFER("starts", storage->starts),
                                 GPU_BUFFER("host_starts", storage->host_starts),
                                 GPU_INTS("cell_count", storage->cell_count),
                                 GPU_INTS("slices", storage->slices)));
}

void tarn_sph_rebuild_grid(tarn_sph *sph, int added, mat4s shift)
{
    sph_inputs inputs;
    tarn_sph_gather_inputs(sph, 0, &inputs);
    tarn_gpu_dispatch(sph->programs.rebin, sph->storage.bound,
                      GPU_INPUTS(GPU_GROUP(inputs.list), GPU_INTS("added", added),
                                 GPU_ARRAY("shift", shift.raw, 16)));
    sort(sph, inputs.list);
    compute_density(sph, inputs.list, 0, 1);
    compute_anisotropy_and_foam(sph, 0);
    update_host_cells(sph);
}

/* `before` is the tank's pose when the grid was last built. */
static void integrate(const tarn_sph *sph, const gpu_input *inputs, pose before, float dt)
{
    const sph_tuning *tuning = &sph->tuning;
    mat4s previous_to_tank = tarn_pose_inverse_matrix(before);
    vec3s velocity = glms_vec3_divs(glms_vec3_sub(sph->tank.position, before.position), dt);
    vec3s spin = glms_vec3_divs(tarn_pose_turn_between(before, sph->tank), dt);
    tarn_gpu_dispatch(
        sph->programs.forces, sph->storage.bound,
        GPU_INPUTS(GPU_GROUP(inputs), GPU_FLOATS("dt", dt),
                   GPU_ARRAY("previous_to_tank", previous_to_tank.raw, 16),
                   GPU_ARRAY("previous_to_unit_cube", to_unit_cube(sph, previous_to_tank).raw, 16),
                   GPU_ARRAY("tank_velocity", pose_unturn(sph->tank, velocity).raw, 3),
                   GPU_ARRAY("tank_spin", pose_unturn(sph->tank, spin).raw, 3),
                   GPU_ARRAY("gravity", sph->params.gravity, 3),
                   GPU_FLOATS("max_speed", tuning->max_speed),
                   GPU_FLOATS("viscosity", tuning->viscosity),
                   GPU_FLOATS("damping", sph->params.artificial_viscosity * tuning->sound_speed *
                                             SUPPORT * sph->params.spacing),
                   GPU_FLOATS("softening", square(0.1f * sph->params.spacing)),
                   GPU_INTS("drain_count", sph->drain_count),
                   GPU_ARRAY("drains", sph->drains, 8 * sph->drain_count),
                   GPU_INTS("push_count", sph->push_count),
                   GPU_ARRAY("pushes", sph->pushes, 8 * sph->push_count)));
}

void tarn_sph_advance(tarn_sph *sph, double seconds)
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
        integrate(sph, inputs.list, before, dt);
        sort(sph, inputs.list);
        compute_density(sph, inputs.list, dt, 1);
    }
    compute_anisotropy_and_foam(sph, (float)seconds);
    update_host_cells(sph);
}
