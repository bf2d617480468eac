/* [sph], and the sections of what is in its tank. */
#include "runtime/effects/sph/sph.h"
#include "scene/keyframes.h"
#include "scene/settings.h"

#define POURING_TIME 30.0    /* seconds of an endless spout that max_particles allows for */
#define MAX_SPEED_SHARE 0.7f /* of the sound speed */

typedef struct liquid_survey {
    double particles;
    float highest, fastest;
} liquid_survey;

static liquid_survey survey_blocks(const struct scene *scene, const tarn_sph_params *params)
{
    liquid_survey all = {0};
    for (const block_section *each = scene_first(scene, &BLOCK_SECTION); each;
         each = each->event.base.next) {
        const tarn_block *block = &each->params;
        all.particles += tarn_sph_count_block(params, block);
        all.highest = fmaxf(all.highest, fmaxf(block->min[1], block->max[1]));
        all.fastest = fmaxf(all.fastest, glms_vec3_norm(vector_load(block->velocity)));
    }
    return all;
}

static liquid_survey survey_liquid(const struct scene *scene, const tarn_sph_params *params)
{
    liquid_survey all = survey_blocks(scene, params);
    double in_blocks = all.particles;
    for (const spout_section *each = scene_first(scene, &SPOUT_SECTION); each;
         each = each->event.base.next) {
        const tarn_spout *spout = &each->params;
        double seconds = fmin(fmax(each->event.span.until - each->event.span.at, 0), POURING_TIME);
        const struct section *section = &each->event.base;
        float speed = (float)track_largest(keyframes_track(scene, section, "velocity"),
                                           glms_vec3_norm(vector_load(spout->velocity)));
        float radius =
            (float)track_largest(keyframes_track(scene, section, "radius"), spout->radius);
        all.particles +=
            (PI * square(radius / params->spacing) + 1) * speed / params->spacing * seconds;
        all.highest = fmaxf(all.highest, spout->position[1]);
        all.fastest = fmaxf(all.fastest, speed);
    }
    for (const collider_section *each = scene_first(scene, &COLLIDER_SECTION); each;
         each = each->base.next) {
        if (each->params.density > 0)
            all.highest = fmaxf(all.highest, each->params.position[1]);
    }
    const float *tank = params->tank;
    double full = (double)tank[0] * tank[1] * tank[2] / pow(params->spacing, 3);
    all.particles =
        fmin(all.particles, params->walls == TARN_WALLS_CLOSED ? full : in_blocks + full);
    return all;
}

static void derive(const struct scene *scene, struct section *section)
{
    (void)scene;
    tarn_sph_params *params = &((sph_section *)section)->params;
    set_default(section, "max_speed", &params->max_speed,
                fmaxf(MAX_SPEED_SHARE * params->sound_speed, 0.01f));
}

/* Liquid that is loaded from a file could be anywhere in the tank. */
static float choose_sound_speed(const tarn_sph_params *params, liquid_survey all)
{
    const float *tank = params->tank;
    float volume = (float)(all.particles * pow(params->spacing, 3));
    float depth = all.particles > 0 ? volume / (tank[0] * tank[2]) : tank[1] / 2;
    float fall = all.particles > 0 ? fminf(all.highest, tank[1]) : tank[1];
    if (params->walls != TARN_WALLS_CLOSED) {
        fall = all.particles > 0 ? fmaxf(all.highest, 0) : tank[1];
        depth = fminf(depth, fall / 4);
    }
    float gravity = glms_vec3_norm(vector_load(params->gravity));
    return clamp_float(fmaxf(tarn_sph_sound_speed(gravity, depth, fall), 5 * all.fastest), 4, 2000);
}

static bool place_spout(const struct scene *scene, spout_section *section,
                        const tarn_sph_params *params, problem *why)
{
    static const float USUAL_PLACE[] = {0.5f, 0.8f, 0.5f};
    const struct section *base = &section->event.base;
    const float *tank = params->tank;
    tarn_spout *spout = &section->params;
    for (int axis = 0; axis < 3; axis++) {
        set_default(base, "position", &spout->position[axis], USUAL_PLACE[axis] * tank[axis]);
        if (params->walls == TARN_WALLS_CLOSED &&
            (spout->position[axis] < 0 || spout->position[axis] > tank[axis]))
            return REFUSE(scene, base, "position", why,
                          "the spout is outside the tank, which runs from 0 0 0 to %g %g %g",
                          tank[0], tank[1], tank[2]);
    }
    if (params->walls == TARN_WALLS_FLOOR && spout->position[1] < 0)
        return REFUSE(scene, base, "position", why,
                      "the spout is below the floor, which is at y = 0");
    return track_largest(keyframes_track(scene, base, "velocity"),
                         glms_vec3_norm(vector_load(spout->velocity))) > 0 ||
           REFUSE(scene, base, "velocity", why, "a spout with no velocity pours nothing");
}

/* The spouts are placed first, since the tank's defaults follow from them. */
static bool complete(struct scene *scene, struct section *section, problem *why)
{
    tarn_sph_params *params = &((sph_section *)section)->params;
    for (spout_section *spout = scene_edit(scene, &SPOUT_SECTION); spout;
         spout = spout->event.base.next) {
        if (!place_spout(scene, spout, params, why))
            return false;
    }
    liquid_survey all = survey_liquid(scene, params);
    if (!section_gives(section, "max_particles")) {
        if (all.particles > TARN_SPH_MAX_PARTICLES)
            return REFUSE(scene, section, "spacing", why,
                          "at a spacing of %g m the scene has %.3g particles; allowed is %d",
                          params->spacing, all.particles, TARN_SPH_MAX_PARTICLES);
        params->max_particles = (int32_t)fmin(
            fmax(ceil(1.01 * all.particles), params->max_particles), TARN_SPH_MAX_PARTICLES);
    }
    inherit_seed(scene, section, &params->seed);
    set_default(section, "sound_speed", &params->sound_speed, choose_sound_speed(params, all));
    derive(scene, section);
    return true;
}

static bool complete_block(struct scene *scene, struct section *section, problem *why)
{
    const sph_section *sph = scene_first(scene, &SPH_SECTION);
    const tarn_sph_params *params = &sph->params;
    double count = tarn_sph_count_block(params, section_params(section));
    if (count < 1 && params->walls != TARN_WALLS_CLOSED)
        return REFUSE(scene, section, "", why,
                      "the block has no particles: it is too small for a spacing of %g m, or below "
                      "the floor",
                      params->spacing);
    if (count < 1)
        return REFUSE(scene, section, "", why,
                      "the block has no particles: its part in the tank, which is %g by %g by %g "
                      "m, is too small for a spacing of %g m",
                      params->tank[0], params->tank[1], params->tank[2], params->spacing);
    if (section_gives(&sph->base, "max_particles") && count > params->max_particles)
        return REFUSE(scene, &sph->base, "max_particles", why,
                      "sph.max_particles is %d, and at a spacing of %g m a block has %.0f; raise "
                      "it, or leave it out",
                      params->max_particles, params->spacing, count);
    return true;
}

void sph_set_resolution(struct scene *live, double particles)
{
    tarn_sph_params *params = &((sph_section *)scene_edit(live, &SPH_SECTION))->params;
    const tarn_sph_params *written = section_params(scene_first(live->origin, &SPH_SECTION));
    double volume = survey_blocks(live, written).particles * pow(written->spacing, 3);
    params->spacing = volume > 0 ? (float)cbrt(volume / particles) : params->spacing;
    params->max_particles = max_int(params->max_particles, (int)(1.2 * particles));
}

static uint64_t memory(const struct scene *scene, const struct section *section)
{
    (void)scene;
    return tarn_sph_estimate_memory(section_params(section));
}

static placement tank_placement(const struct section *section)
{
    (void)section;
    return (placement){0};
}

const section_kind SPH_SECTION = {
    .name = "sph",
    .help = "Particle liquid: in a tank, on a floor, or in open space.",
    .hidden_keys = "backend",
    .size = sizeof(sph_section),
    .tables = {SECTION_TABLE(sph_section, params, tarn_sph_table)},
    .is_drawn = true,
    .camera_pitch = 24,
    .rest_placement = tank_placement,
    .target_name = "tank",
    .is_live = true,
    .fixed_keys = "walls",
    .sizing_keys = "tank spacing max_particles",
    .complete = complete,
    .derive = derive,
    .derived = (const derived_key[]){{"max_speed", "sound_speed"}, {0}},
    .memory = memory,
};

const section_kind BLOCK_SECTION = {
    .name = "block",
    .help = "A box of particle liquid.",
    EVENT_KIND(block_section, tarn_block_table, event_moment_table, EVENT_BRIEF),
    .needs = &SPH_SECTION,
    .complete = complete_block,
};

const section_kind SPOUT_SECTION = {
    .name = "spout",
    .help = "Emits a jet of particle liquid.",
    EVENT_KIND(spout_section, tarn_spout_table, event_lasting_table, EVENT_LASTING),
    .needs = &SPH_SECTION,
    .mistaken_for = "emitter",
};

const section_kind DRAIN_SECTION = {
    .name = "drain",
    .help = "A box in which particle liquid vanishes.",
    EVENT_KIND(drain_section, tarn_drain_table, event_lasting_table, EVENT_LASTING),
    .needs = &SPH_SECTION,
};

const section_kind PUSH_SECTION = {
    .name = "push",
    .help = "A hand in the particle liquid.",
    EVENT_KIND(push_section, tarn_push_table, event_interval_table, EVENT_BRIEF),
    .needs = &SPH_SECTION,
};
