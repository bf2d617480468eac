/* The surface's plane. Its normal is a spherical pendulum under the apparent gravity,
 * with the frequency and the damping of the vessel's first sloshing mode (Abramson 1966, NASA
 * SP-106). */
#include "effects/bottle/surface/slosh.h"

#include "core/random.h"

/* Times the section's standard deviation. It is 0.921 for a circle, and 0.907 for a rectangle. */
#define WAVENUMBER 0.914f
#define MAX_SUBSTEP_ANGLE 0.12f /* radians of the oscillation in a substep */
#define MAX_SUBSTEPS 24
#define MAX_ACCELERATION 400.0f /* m/s² */
#define BREAKING 0.45f          /* the damping ratio at a slope of 1, as its waves break */
#define BREAKING_SLOPE 0.06f    /* below which they do not */
#define FOAM_DAMPING 0.07f      /* the ratio that a full head adds */
#define WALL_FRICTION 50.0f     /* slows a liquid whose boundary layer fills the vessel */
#define PERTURBATION 0.08f      /* of the gravity that pulls an inverted surface down */
#define MAX_SWIRL 40.0f

static void find_modes(bottle_slosh *slosh, slosh_inputs inputs, const cross_section *section)
{
    const volume_tree *tree = inputs.tree;
    float scale = inputs.motion->scale;
    const float *covariance = section->covariance;
    float mean = (covariance[0] + covariance[2]) / 2;
    float difference = (covariance[0] - covariance[2]) / 2;
    float excess = sqrtf(square(difference) + square(covariance[1]));
    slosh->axis = excess <= 1e-4f * mean ? (vec2s){{1, 0}}
                  : difference > 0       ? (vec2s){{difference + excess, covariance[1]}}
                                         : (vec2s){{covariance[1], excess - difference}};
    slosh->axis = glms_vec2_divs(slosh->axis, glms_vec2_norm(slosh->axis) + 1e-30f);

    float area = fmaxf(section->area, 1e-4f * square(tree->radius));
    float depth = scale * fmaxf(inputs.params->fill * tree->capacity / area, 1e-3f * tree->radius);
    slosh->max_height =
        scale * fminf(inputs.params->fill, 1 - inputs.params->fill) * tree->capacity / area;
    for (int mode = 0; mode < 2; mode++) {
        slosh->deviation[mode] = scale * sqrtf(fmaxf(mode ? mean - excess : mean + excess,
                                                     1e-4f * square(tree->radius)));
        float wavenumber = WAVENUMBER / slosh->deviation[mode];
        slosh->stiffness[mode] = wavenumber * tanhf(wavenumber * depth);
    }

    /* Damping in the boundary layers of the wall and the floor. The floor's dominates in shallow
     * liquid, until the liquid is so viscous that friction in the bulk takes its place. */
    float viscosity = inputs.params->viscosity;
    float wavenumber = WAVENUMBER / slosh->deviation[0];
    float radius = 2 * slosh->deviation[0];
    slosh->omega = sqrtf(slosh->stiffness[0] *
                         fmaxf(glms_vec3_norm(vector_load(inputs.params->gravity)), 0.1f));
    float rate = slosh->omega;
    float gravity = square(rate) / slosh->stiffness[0];
    float layer = 0.8f * sqrtf(viscosity / (radius * sqrtf(gravity * radius)));
    float bulk = (2 + WALL_FRICTION * fminf(square(layer), 0.2f)) * viscosity * square(wavenumber);
    float floor_layer =
        sqrtf(viscosity * rate / 2) * wavenumber / sinhf(fminf(2 * wavenumber * depth, 30));
    slosh->damping = layer * rate + fmaxf(floor_layer, bulk);
}

/* A plane that turns about its section's centroid keeps its volume to first order, so from there
 * one cut is nearly always enough. */
void tarn_slosh_fit_plane(bottle_slosh *slosh, slosh_inputs inputs)
{
    const volume_tree *tree = inputs.tree;
    vec3s up = pose_inverse_rotate(inputs.motion->now, slosh->up);
    vec3s across = pose_inverse_rotate(inputs.motion->now, slosh->across);
    slosh->frame = (mat3s){.col = {across, up, glms_vec3_cross(across, up)}};

    float fill = inputs.params->fill > 0 ? fminf(inputs.params->fill + slosh->vacant, 1) : 0;
    float scale = inputs.motion->scale;
    cross_section section = {0};
    float level = fill <= 0 || fill >= 1
                      ? (2 * fill - 1) * 1.01f * tree->radius
                      : tarn_volume_level(tree, slosh->frame, fill * tree->capacity,
                                          glms_vec3_dot(up, slosh->centroid) / scale, &section);
    slosh->level = scale * level;
    slosh->centroid = glms_mat3_mulv(
        slosh->frame,
        glms_vec3_scale(point3(section.centroid.x, level, section.centroid.y), scale));
    slosh->handedness = handedness(inputs.motion);
    find_modes(slosh, inputs, &section);
}

void tarn_slosh_settle(bottle_slosh *slosh, slosh_inputs inputs)
{
    vec3s up = normalize_or(glms_vec3_negate(vector_load(inputs.params->gravity)), GLMS_YUP);
    *slosh = (bottle_slosh){
        .up = up,
        .across = normalize_or(vector_reject(GLMS_XUP, up), GLMS_ZUP),
        .normal_gravity = glms_vec3_norm(vector_load(inputs.params->gravity)),
    };
    tarn_slosh_fit_plane(slosh, inputs);
}

/* Friction is against the vessel, so a thick liquid turns over with it and then creeps back. */
static void integrate_pendulum(bottle_slosh *slosh, slosh_inputs inputs, vec3s apparent,
                               float damping, float dt)
{
    vec3s along = glms_vec3_muladds(slosh->across, slosh->axis.x,
                                    glms_vec3_scale(slosh_sideways(slosh), slosh->axis.y));
    vec3s force = glms_vec3_muladds(
        along, (slosh->stiffness[0] - slosh->stiffness[1]) * glms_vec3_dot(apparent, along),
        glms_vec3_scale(apparent, slosh->stiffness[1]));
    force = glms_vec3_muladds(glms_vec3_cross(inputs.motion->angular_velocity, slosh->up),
                              2 * slosh->damping, force);
    slosh->up_velocity =
        glms_vec3_divs(vector_reject(glms_vec3_muladds(force, dt, slosh->up_velocity), slosh->up),
                       1 + 2 * damping * dt);
    slosh->up = normalize_or(glms_vec3_muladds(slosh->up_velocity, dt, slosh->up), slosh->up);

    vec3s across = glms_vec3_muladds(glms_vec3_cross(slosh->up, slosh->across), slosh->swirl * dt,
                                     slosh->across);
    slosh->across = normalize_or(vector_reject(across, slosh->up), any_perpendicular(slosh->up));
}

/* Ekman spin-up, by the wall's rotation and by a wave that runs round the vessel. */
static void spin_up(bottle_slosh *slosh, slosh_inputs inputs, float dt)
{
    float wall = clamp_float(glms_vec3_dot(inputs.motion->angular_velocity, slosh->up), -MAX_SWIRL,
                             MAX_SWIRL);
    vec3s rest = normalize_or(glms_vec3_negate(vector_load(inputs.params->gravity)), slosh->up);
    float wave = 0.5f * glms_vec3_dot(glms_vec3_cross(slosh->up, slosh->up_velocity), rest);
    float goal = clamp_float(wall + wave, -MAX_SWIRL, MAX_SWIRL);
    float rate = 0.6f + 2 * slosh->damping * sqrtf(1 + fabsf(goal - slosh->swirl) / slosh->omega);
    slosh->swirl += (goal - slosh->swirl) * smoothing_factor(rate, dt);
    slosh->swirl = fabsf(slosh->swirl) > 1e-5f ? slosh->swirl : 0;
}

void tarn_slosh_refit_if_turned(bottle_slosh *slosh, slosh_inputs inputs, float tolerance)
{
    pose vessel = inputs.motion->now;
    if (glms_vec3_distance2(pose_inverse_rotate(vessel, slosh->up), slosh->frame.col[1]) +
            glms_vec3_distance2(pose_inverse_rotate(vessel, slosh->across), slosh->frame.col[0]) >=
        square(tolerance))
        tarn_slosh_fit_plane(slosh, inputs);
}

void tarn_slosh_step(bottle_slosh *slosh, slosh_inputs inputs, float foam, float dt)
{
    vec3s apparent =
        glms_vec3_sub(inputs.motion->acceleration, vector_load(inputs.params->gravity));
    float strength = glms_vec3_norm(apparent);
    slosh->normal_gravity = glms_vec3_dot(apparent, slosh->up);
    slosh->lateral_gravity = glms_vec3_norm(vector_reject(apparent, slosh->up));
    /* An inverted surface is unstable (Rayleigh-Taylor), so it is perturbed. */
    if (slosh->normal_gravity < 0) {
        float angle =
            random_between(&(random_stream){(uint32_t)inputs.params->seed}, 0, 2 * (float)PI);
        vec3s side = glms_vec3_muladds(
            slosh->across, cosf(angle),
            glms_vec3_scale(glms_vec3_cross(slosh->across, slosh->up), sinf(angle)));
        apparent = glms_vec3_muladds(side, PERTURBATION * slosh->normal_gravity, apparent);
    }

    float limit = fminf(MAX_ACCELERATION,
                        square(4 * MAX_SUBSTEP_ANGLE * MAX_SUBSTEPS / dt) / slosh->stiffness[1]);
    apparent = glms_vec3_scale(apparent, fminf(limit / (strength + 1e-9f), 1));
    float speed = glms_vec3_norm(slosh->up_velocity);
    float rate = fmaxf(sqrtf(slosh->stiffness[1] * glms_vec3_norm(apparent)), speed);
    float steepness = fminf(speed / slosh->omega, 2);
    float damping = slosh->damping +
                    slosh->omega * (BREAKING * fmaxf(steepness - BREAKING_SLOPE, 0) * steepness +
                                    FOAM_DAMPING * foam);
    int substeps = (int)clamp_float(ceilf(rate * dt / MAX_SUBSTEP_ANGLE), 1, MAX_SUBSTEPS);
    spin_up(slosh, inputs, dt);
    for (int i = 0; i < substeps; i++)
        integrate_pendulum(slosh, inputs, apparent, damping, dt / (float)substeps);
    if (glms_vec3_norm2(slosh->up_velocity) < 1e-20f)
        slosh->up_velocity = GLMS_VEC3_ZERO;
}
