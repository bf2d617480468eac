/* Weakly compressible SPH (Monaghan 1994): each substep moves the particles by their forces, sorts
 * them into cells, and sums their density, which also lists their neighbours. */
#include "effects/sph/step.h"
#include "effects/sph/inputs.h"
#include "effects/sph/reports.h"
#include "effects/sph/solids/bodies.h"
#include "effects/sph/solids/colliders.h"
#include "effects/sph/sort.h"

static const solid_passes *passes_of(const tarn_sph *sph)
{
    bool is_bare = sph->solids.count == 0 && !sph_is_open(&sph->params) && !sph->has_sink &&
                   sph->nozzle_count == 0;
    return is_bare ? &sph->solids.bare_passes : &sph->solids.passes;
}

/* Of each particle's compression, `compression_kept` stays and the rest joins its rest density.
 * Buffers are changed in place, and textures cannot be. */
static void compute_density(tarn_sph *sph, float dt, float compression_kept)
{
    sph_storage *storage = &sph->storage;
    tarn_sph_map(
        sph, passes_of(sph)->density,
        GPU_OUTPUTS(&storage->normals, &storage->spare_positions, &storage->spare_velocities,
                    &storage->spare_tags),
        GPU_INPUTS(GPU_FLOATS("dt", dt), GPU_FLOATS("compression_kept", compression_kept)));
    if (!sph->on_buffers) {
        SWAP(gpu_array, storage->positions, storage->spare_positions);
        SWAP(gpu_array, storage->velocities, storage->spare_velocities);
        SWAP(gpu_array, storage->tags, storage->spare_tags);
    }
}

/* Colour mixing, foam and anisotropy run once a step, not once a substep. */
static void compute_anisotropy_and_foam(tarn_sph *sph, float dt)
{
    const tarn_sph_params *params = &sph->params;
    sph_storage *storage = &sph->storage;
    float gravity = fmaxf(glms_vec3_norm(vector_load(params->gravity)), 1);
    tarn_sph_map(
        sph, sph->programs.anisotropy_and_foam,
        GPU_OUTPUTS(&storage->spare_positions, &storage->spare_velocities, &storage->spare_tags),
        GPU_INPUTS(GPU_FLOATS("mixing", smoothing_factor(params->color_mixing, dt)),
                   GPU_FLOATS("foaming", params->foam * dt / (1 + 1000 * params->viscosity)),
                   GPU_FLOATS("foam_decay", 1 - smoothing_factor(1 / params->foam_time, dt)),
                   GPU_FLOATS("dither", dither_threshold(sph->step_count)),
                   GPU_FLOATS("breaking_speed", sqrtf(gravity * params->spacing))));
    SWAP(gpu_array, storage->tags, storage->spare_tags);
}

void tarn_sph_list_neighbors(tarn_sph *sph)
{
    compute_density(sph, 0, 1);
}

void tarn_sph_keep_pressure(tarn_sph *sph, float old_sound_speed)
{
    tarn_gpu_enter(sph->context, "tarn: sph stiffen");
    tarn_colliders_place(sph, 0);
    compute_density(sph, 0, square(old_sound_speed / sph->tuning.sound_speed));
    compute_anisotropy_and_foam(sph, 0);
    tarn_gpu_leave(sph->context);
}

void tarn_sph_rebuild_grid(tarn_sph *sph, mat4s shift, const sph_additions *additions)
{
    sph_storage *storage = &sph->storage;
    tarn_colliders_place(sph, 0);
    tarn_sph_map(
        sph, passes_of(sph)->rebin,
        GPU_OUTPUTS(&storage->spare_positions, &storage->spare_velocities, &storage->spare_tags),
        GPU_INPUTS(
            GPU_ARRAY("shift", shift.raw, 16), GPU_INTS("replace_all", additions->replace_all),
            GPU_INTS("added", additions->count), GPU_FLOATS("clearance", additions->clearance),
            GPU_ARRAY("new_velocity", additions->velocity.raw, 3),
            GPU_INTS("has_motions", additions->has_motions),
            GPU_ARRAY("first_id", &additions->first_id, 1),
            GPU_ARRAY("new_color", additions->color.raw, 3)));
    if (!sph->on_buffers)
        SWAP(gpu_array, storage->tags, storage->spare_tags);
    tarn_sort_particles(sph);
    compute_density(sph, 0, 1);
    compute_anisotropy_and_foam(sph, 0);
    tarn_sort_update_host_cells(sph);
}

static void apply_thick_viscosity(tarn_sph *sph, float dt, float dither)
{
    sph_storage *storage = &sph->storage;
    const sph_tuning *tuning = &sph->tuning;
    float elastic_part = sph->params.viscosity - tuning->explicit_viscosity;
    tarn_sph_map(sph, storage->viscosity,
                 GPU_OUTPUTS(&storage->spare_stresses, &storage->spare_velocities),
                 GPU_INPUTS(GPU_FLOATS("dt", dt), GPU_FLOATS("dither", dither),
                            GPU_FLOATS("explicit_viscosity", tuning->explicit_viscosity),
                            GPU_FLOATS("shear_modulus", tuning->shear_modulus),
                            GPU_FLOATS("relaxation_time",
                                       fmaxf(elastic_part / tuning->shear_modulus, 1e-12f))));
    SWAP(gpu_array, storage->stresses, storage->spare_stresses);
    SWAP(gpu_array, storage->velocities, storage->spare_velocities);
}

static mat4s to_sink(const tarn_sink *sink)
{
    pose frame = tarn_pose_from_euler(sink->origin, (const float[]){0, sink->rotation_degrees, 0});
    return glms_mat4_mul(glms_scale_make(point3(1 / sink->size[0], 1, -1 / sink->size[1])),
                         tarn_pose_inverse_matrix(frame));
}

static void move_particles(tarn_sph *sph, const gpu_input *substep, bool is_last)
{
    const tarn_sph_params *params = &sph->params;
    sph_storage *storage = &sph->storage;
    mat4s sink = sph->has_sink ? to_sink(&sph->sink) : glms_mat4_identity();
    uint32_t heights = sph->has_sink ? sph->sink.height_map : 0;
    tarn_sph_map(
        sph, passes_of(sph)->forces,
        GPU_OUTPUTS(&storage->spare_positions, &storage->spare_velocities,
                    sph->solids.any_is_measured ? &storage->spare_tags : NULL),
        GPU_INPUTS(GPU_GROUP(substep), GPU_ARRAY("gravity", params->gravity, 3),
                   GPU_FLOATS("viscosity", sph->tuning.is_thick ? 0 : params->viscosity),
                   GPU_FLOATS("floor_drag", sph->tuning.floor_drag),
                   GPU_FLOATS("wall_viscosity", params->viscosity),
                   GPU_FLOATS("damping", params->artificial_viscosity * sph->tuning.sound_speed *
                                             SUPPORT * params->spacing),
                   GPU_FLOATS("softening", square(0.1f * params->spacing)),
                   GPU_INTS("drain_count", sph->drain_count),
                   GPU_ARRAY("drains", sph->drains, 8 * sph->drain_count),
                   GPU_INTS("push_count", sph->push_count),
                   GPU_ARRAY("pushes", sph->pushes, 8 * sph->push_count),
                   GPU_INTS("nozzle_count", sph->nozzle_count),
                   GPU_ARRAY("nozzles", sph->nozzles, 8 * sph->nozzle_count),
                   GPU_INTS("is_last_substep", is_last), GPU_INTS("has_sink", sph->has_sink),
                   GPU_ARRAY("to_sink", sink.raw, 16), GPU_INTS("has_sink_heights", heights != 0),
                   GPU_INTS("sink_channel", sph->sink.height_channel),
                   GPU_TEXTURE("sink_heights", heights, GPU_NEAREST)));
}

/* One substep of symplectic Euler for the particles and the free colliders, while the tank moves to
 * `next`. */
static void apply_forces_and_move(tarn_sph *sph, pose next, float dt, float time_left,
                                  vec4s fall_limit)
{
    sph_inputs before;
    tarn_sph_gather_inputs(sph, &before);
    tank_motion old = sph->motion;
    sph->motion = (tank_motion){
        pose_inverse_rotate(next,
                            glms_vec3_divs(glms_vec3_sub(next.position, sph->tank.position), dt)),
        pose_inverse_rotate(next, glms_vec3_divs(tarn_pose_rotation_between(sph->tank, next), dt))};
    sph->tank = next;
    vec3s gravity = pose_inverse_rotate(next, vector_load(sph->params.gravity));
    const gpu_input *substep = GPU_INPUTS(
        GPU_FLOATS("dt", dt), GPU_FLOATS("time_left", time_left),
        GPU_ARRAY("previous_to_tank", before.to_tank.raw, 16),
        GPU_ARRAY("previous_to_unit_cube", before.to_unit_cube.raw, 16),
        GPU_ARRAY("tank_velocity", sph->motion.velocity.raw, 3),
        GPU_ARRAY("tank_spin", sph->motion.spin.raw, 3),
        GPU_ARRAY("old_tank_velocity", old.velocity.raw, 3),
        GPU_ARRAY("old_tank_spin", old.spin.raw, 3), GPU_ARRAY("tank_gravity", gravity.raw, 3),
        GPU_ARRAY("fall_limit", fall_limit.raw, 4));
    move_particles(sph, substep, time_left == 0);
    tarn_free_colliders_advance(sph, substep);
}

/* A substep ends with the density, so that the next, and any reader, finds the pressures current.
 */
void tarn_sph_advance(tarn_sph *sph, double seconds)
{
    int substeps = count_substeps(seconds, sph->tuning.substep);
    float dt = (float)(seconds / substeps);
    pose start = sph->tank;
    vec4s fall_limit = tarn_colliders_fall_limit(sph);
    tarn_colliders_place(sph, (float)seconds);
    for (int left = substeps - 1; left >= 0; left--) {
        pose tank =
            left ? tarn_pose_mix(start, sph->goal, 1 - (float)left / (float)substeps) : sph->goal;
        if (sph->tuning.is_thick)
            apply_thick_viscosity(sph, dt,
                                  dither_threshold((double)sph->step_count * substeps - left));
        apply_forces_and_move(sph, tank, dt, (float)left * dt, fall_limit);
        tarn_sort_particles(sph);
        if (left == 0)
            tarn_reports_start(sph, seconds);
        compute_density(sph, dt, 1);
    }
    compute_anisotropy_and_foam(sph, (float)seconds);
    tarn_sort_update_host_cells(sph);
}
