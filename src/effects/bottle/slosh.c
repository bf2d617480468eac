/* The surface's plane. Its normal is a spherical pendulum in the gravity that the liquid feels,
 * with the frequency and the damping of the vessel's first sloshing mode (Abramson 1966, NASA
 * SP-106). */
#include "effects/bottle/state.h"

/* Times the section's standard deviation. It is 0.921 for a circle, and 0.907 for a rectangle. */
#define WAVENUMBER 0.914f
#define MOST_SWING 0.12f /* radians of the oscillation in a substep */
#define MOST_SUBSTEPS 24
#define STRONGEST 400.0f     /* m/s² */
#define BREAKING 0.45f       /* the damping ratio at a slope of 1, as its waves break */
#define BREAKING_SLOPE 0.06f /* below which they do not */
#define FOAM_DAMPING 0.07f   /* the ratio that a full head adds */
#define WALL_GRIP 50.0f      /* slows a liquid whose wall layer fills the vessel */
#define FASTEST_SWIRL 40.0f

static vec3s without(vec3s vector, vec3s unit)
{
    return glms_vec3_muladds(unit, -glms_vec3_dot(vector, unit), vector);
}

static void describe_section(tarn_bottle *bottle, const cut *section)
{
    bottle_slosh *it = &bottle->slosh;
    const volume_tree *tree = &bottle->vessel.tree;
    const float *spread = section->spread;
    float mean = (spread[0] + spread[2]) / 2;
    float difference = (spread[0] - spread[2]) / 2;
    float excess = sqrtf(square(difference) + square(spread[1]));
    it->axis = excess <= 1e-4f * mean ? (vec2s){{1, 0}}
               : difference > 0       ? (vec2s){{difference + excess, spread[1]}}
                                      : (vec2s){{spread[1], excess - difference}};
    it->axis = glms_vec2_divs(it->axis, glms_vec2_norm(it->axis) + 1e-30f);

    float area = fmaxf(section->area, 1e-4f * square(tree->reach));
    float depth = fmaxf(bottle->params.fill * tree->capacity / area, 1e-3f * tree->reach);
    it->room = fminf(bottle->params.fill, 1 - bottle->params.fill) * tree->capacity / area;
    for (int mode = 0; mode < 2; mode++) {
        it->deviation[mode] =
            sqrtf(fmaxf(mode ? mean - excess : mean + excess, 1e-4f * square(tree->reach)));
        float wavenumber = WAVENUMBER / it->deviation[mode];
        it->stiffness[mode] = wavenumber * tanhf(wavenumber * depth);
    }

    /* Friction in the layer along the wall, and in the bulk, which takes over in a thick liquid. */
    float viscosity = bottle->params.viscosity;
    float radius = 2 * it->deviation[0];
    float rate = slosh_rate(bottle);
    float gravity = square(rate) / it->stiffness[0];
    float layer = 0.8f * sqrtf(viscosity / (radius * sqrtf(gravity * radius)));
    it->damping = layer * rate + (2 + WALL_GRIP * fminf(square(layer), 0.2f)) * viscosity *
                                     square(WAVENUMBER / it->deviation[0]);
}

/* A plane that turns about its section's centroid keeps its volume to first order, so from there
 * one cut is nearly always enough. */
void tarn_slosh_find_plane(tarn_bottle *bottle)
{
    bottle_slosh *it = &bottle->slosh;
    const volume_tree *tree = &bottle->vessel.tree;
    vec3s up = pose_unturn(bottle->motion.now, it->up);
    vec3s across = pose_unturn(bottle->motion.now, it->across);
    if (!it->is_stale &&
        glms_vec3_distance2(up, it->frame.col[1]) + glms_vec3_distance2(across, it->frame.col[0]) <
            1e-12f)
        return;
    it->is_stale = false;
    it->frame = (mat3s){.col = {across, up, glms_vec3_cross(across, up)}};

    float fill = bottle->params.fill;
    cut section = {0};
    it->level = fill <= 0 || fill >= 1 ? (2 * fill - 1) * 1.01f * tree->reach
                                       : tarn_volume_level(tree, it->frame, fill * tree->capacity,
                                                           glms_vec3_dot(up, it->middle), &section);
    it->middle =
        glms_mat3_mulv(it->frame, point3(section.centroid.x, it->level, section.centroid.y));
    describe_section(bottle, &section);
}

void tarn_slosh_settle(tarn_bottle *bottle)
{
    vec3s up = direction_of(glms_vec3_negate(vector_load(bottle->params.gravity)), GLMS_YUP);
    bottle->slosh = (bottle_slosh){
        .up = up,
        .across = direction_of(without(GLMS_XUP, up), GLMS_ZUP),
        .weight = glms_vec3_norm(vector_load(bottle->params.gravity)),
        .is_stale = true,
    };
    tarn_slosh_find_plane(bottle);
}

/* Friction is against the vessel, so a thick liquid turns over with it and then creeps back. */
static void swing(tarn_bottle *bottle, vec3s felt, float damping, float dt)
{
    bottle_slosh *it = &bottle->slosh;
    vec3s along = glms_vec3_muladds(
        it->across, it->axis.x, glms_vec3_scale(glms_vec3_cross(it->across, it->up), it->axis.y));
    vec3s force =
        glms_vec3_muladds(along, (it->stiffness[0] - it->stiffness[1]) * glms_vec3_dot(felt, along),
                          glms_vec3_scale(felt, it->stiffness[1]));
    force = glms_vec3_muladds(glms_vec3_cross(bottle->motion.spin, it->up), 2 * it->damping, force);
    it->turning = glms_vec3_divs(without(glms_vec3_muladds(force, dt, it->turning), it->up),
                                 1 + 2 * damping * dt);
    it->up = direction_of(glms_vec3_muladds(it->turning, dt, it->up), it->up);

    vec3s across =
        glms_vec3_muladds(glms_vec3_cross(it->up, it->across), it->swirl * dt, it->across);
    it->across =
        direction_of(without(across, it->up), glms_vec3_normalize(glms_vec3_ortho(it->up)));
}

/* The wall spins the liquid up in Ekman's time, and so does a wave that runs round it. */
static void spin_up(tarn_bottle *bottle, float dt)
{
    bottle_slosh *it = &bottle->slosh;
    float wall =
        clamp_float(glms_vec3_dot(bottle->motion.spin, it->up), -FASTEST_SWIRL, FASTEST_SWIRL);
    vec3s rest = direction_of(glms_vec3_negate(vector_load(bottle->params.gravity)), it->up);
    float wave = 0.5f * glms_vec3_dot(glms_vec3_cross(it->up, it->turning), rest);
    float goal = clamp_float(wall + wave, -FASTEST_SWIRL, FASTEST_SWIRL);
    float rate = 0.6f + 2 * it->damping * sqrtf(1 + fabsf(goal - it->swirl) / slosh_rate(bottle));
    it->swirl += (goal - it->swirl) * approach(rate, dt);
    it->swirl = fabsf(it->swirl) > 1e-5f ? it->swirl : 0;
}

void tarn_slosh_step(tarn_bottle *bottle, float dt)
{
    bottle_slosh *it = &bottle->slosh;
    vec3s felt = glms_vec3_sub(bottle->motion.acceleration, vector_load(bottle->params.gravity));
    float strength = glms_vec3_norm(felt);
    it->weight = glms_vec3_dot(felt, it->up);
    it->side_force = glms_vec3_norm(without(felt, it->up));
    /* Liquid on the ceiling does not balance there. */
    for (int axis = 0; axis < 3 && it->weight < 0; axis++)
        felt.raw[axis] += 0.15f * it->weight * random_between(&bottle->random, -1, 1);

    float bearable =
        fminf(STRONGEST, square(4 * MOST_SWING * MOST_SUBSTEPS / dt) / it->stiffness[1]);
    felt = glms_vec3_scale(felt, fminf(bearable / (strength + 1e-9f), 1));
    float speed = glms_vec3_norm(it->turning);
    float rate = fmaxf(sqrtf(it->stiffness[1] * glms_vec3_norm(felt)), speed);
    float steepness = fminf(speed / slosh_rate(bottle), 2);
    float damping = it->damping + slosh_rate(bottle) *
                                      (BREAKING * fmaxf(steepness - BREAKING_SLOPE, 0) * steepness +
                                       FOAM_DAMPING * bottle->froth.foam);
    int substeps = (int)clamp_float(ceilf(rate * dt / MOST_SWING), 1, MOST_SUBSTEPS);
    spin_up(bottle, dt);
    for (int i = 0; i < substeps; i++)
        swing(bottle, felt, damping, dt / (float)substeps);
    if (glms_vec3_norm2(it->turning) < 1e-20f)
        it->turning = GLMS_VEC3_ZERO;
    tarn_slosh_find_plane(bottle);
}
