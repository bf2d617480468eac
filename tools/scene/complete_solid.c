/* The defaults of bottles, the tank and their poses that follow from other keys. */
#include "core/numeric.h"
#include "geometry/matrix.h"
#include "scene/scene.h"

#include <strings.h>

#define BOTTLE_GAP 0.7f   /* radii, in a row */
#define POURING_TIME 30.0 /* seconds of an endless spout that there is room for */

static void set_default(const section *it, const char *key, float *member, float value)
{
    if (it && !section_gives(it, key))
        *member = value;
}

placement section_placement(const section *it)
{
    placement own = {0};
    if (it->type == SECTION_BOTTLE)
        own = *(const placement *)it->parts[1];
    if (it->type == SECTION_COLLIDER) {
        const tarn_collider *collider = it->parts[0];
        memcpy(own.position, collider->position, sizeof own.position);
        memcpy(own.rotation, collider->rotation_degrees, sizeof own.rotation);
    }
    return own;
}

static bool answers_to(const section *body, const char *name)
{
    const char *kind = SECTION_KINDS[body->type].name;
    size_t length = strlen(kind);
    if (!name)
        return body->type != SECTION_COLLIDER;
    if (strncasecmp(name, kind, length) == 0 && strchr(". ", name[length]) &&
        strcasecmp(name + length + (name[length] != '\0'), body->name) == 0)
        return true;
    return strcasecmp(name, body->type == SECTION_SPH ? "tank" : body->name) == 0;
}

static bool find_target(const scene *it, const section *const *bodies, section *each, problem *why)
{
    const char *name = each->texts[0].text;
    int found = 0;
    for (; *bodies; bodies++) {
        if (answers_to(*bodies, name) && found++ == 0)
            each->target = *bodies;
    }
    if (found == 1)
        return true;
    if (!name)
        return REFUSE(it, each, "", why, "[%s] needs a target, since %d things can move",
                      SECTION_KINDS[each->type].name, found);
    return REFUSE(it, each, "target", why,
                  "target is '%.60s', and %s; give the name of one bottle or collider, or tank",
                  name, found ? "several things have that name" : "the scene has no such thing");
}

/* What a pose leaves out is as its target has it. */
static bool complete_poses(const scene *it, problem *why)
{
    const section *bodies[MAX_BOTTLES + TARN_SPH_MAX_COLLIDERS + 2] = {0};
    for (int i = 0, count = 0; i < it->count; i++) {
        section_type type = it->sections[i]->type;
        if (type == SECTION_BOTTLE || type == SECTION_SPH || type == SECTION_COLLIDER)
            bodies[count++] = it->sections[i];
    }
    for (int i = 0; i < it->count; i++) {
        section *each = it->sections[i];
        if (each->type != SECTION_POSE && each->type != SECTION_HOLD)
            continue;
        if (!find_target(it, bodies, each, why))
            return false;
        placement *given = each->parts[0];
        placement own = section_placement(each->target);
        for (int axis = 0; axis < 3 && each->type == SECTION_POSE; axis++) {
            set_default(each, "position", &given->position[axis], own.position[axis]);
            set_default(each, "rotation", &given->rotation[axis], own.rotation[axis]);
        }
    }
    return true;
}

static void share_light(const section *first, const section *other)
{
    const tarn_param_table *table = tarn_bottle_table();
    for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
        bool is_light = strncmp(row->key, "sun_", 4) == 0 || strncmp(row->key, "sky_", 4) == 0;
        for (uint32_t i = 0; is_light && i < row->count && !section_gives(other, row->key); i++)
            tarn_param_set(row, other->parts[0], i, tarn_param_get(row, first->parts[0], i));
    }
}

/* A liquid of another colour wants a top, a rim and foam to match. */
static void match_colors(const section *bottle)
{
    tarn_bottle_params *params = bottle->parts[0];
    for (int i = 0; i < 3 && section_gives(bottle, "body_color"); i++) {
        set_default(bottle, "top_color", &params->top_color[i],
                    mix_float(params->body_color[i], 1, 0.3f));
        set_default(bottle, "rim_color", &params->rim_color[i],
                    mix_float(params->body_color[i], 1, 0.5f));
        set_default(bottle, "foam_color", &params->foam_color[i],
                    mix_float(params->body_color[i], 1, 0.85f));
    }
}

/* Those with no position stand in a row. */
static void complete_bottles(const scene *it, int32_t seed)
{
    const section *first = NULL;
    float row_end = 0;
    for (int i = 0, count = 0; i < it->count; i++) {
        const section *each = it->sections[i];
        if (each->type != SECTION_BOTTLE)
            continue;
        tarn_bottle_params *params = each->parts[0];
        float *x = &((placement *)each->parts[1])->position[0];
        set_default(each, "position", x, first ? row_end + (1 + BOTTLE_GAP) * params->radius : 0);
        row_end = fmaxf(row_end, *x + params->radius);
        first = first ? first : each;
        share_light(first, each);
        match_colors(each);
        if (params->shape == TARN_VESSEL_WINE)
            set_default(each, "height", &params->height, fminf(7.5f * params->radius, 100));
        if (params->shape == TARN_VESSEL_FLASK)
            set_default(each, "height", &params->height, fminf(3 * params->radius, 100));
        if (!section_gives(each, "seed"))
            params->seed = (int32_t)((uint32_t)seed + (uint32_t)count);
        count++;
    }
}

typedef struct liquid_survey {
    double particles;
    float highest, fastest;
} liquid_survey;

static liquid_survey survey_liquid(const scene *it, const tarn_sph_params *params)
{
    liquid_survey all = {0};
    for (int i = 0; i < it->count; i++) {
        const section *each = it->sections[i];
        const tarn_block *block = each->parts[0];
        const tarn_spout *spout = each->parts[0];
        const event_span *span = each->parts[1];
        if (each->type == SECTION_BLOCK) {
            all.particles += tarn_sph_count_block(params, block);
            all.highest = fmaxf(all.highest, fmaxf(block->min[1], block->max[1]));
            all.fastest = fmaxf(all.fastest, glms_vec3_norm(vector_load(block->velocity)));
        } else if (each->type == SECTION_SPOUT) {
            float speed = glms_vec3_norm(vector_load(spout->velocity));
            all.particles += (PI * square(spout->radius / params->spacing) + 1) * speed /
                             params->spacing * fmin(fmax(span->until - span->at, 0), POURING_TIME);
            all.highest = fmaxf(all.highest, spout->position[1]);
            all.fastest = fmaxf(all.fastest, speed);
        }
    }
    return all;
}

static bool check_block(const scene *it, const section *block, problem *why)
{
    const section *sph = it->single[SECTION_SPH];
    const tarn_sph_params *params = sph->parts[0];
    double count = tarn_sph_count_block(params, block->parts[0]);
    if (count < 1)
        return REFUSE(it, block, "", why,
                      "the block has no particles: its part in the tank, which is %g by %g by %g "
                      "m, is too small for a spacing of %g m",
                      params->tank[0], params->tank[1], params->tank[2], params->spacing);
    if (section_gives(sph, "max_particles") && count > params->max_particles)
        return REFUSE(it, sph, "max_particles", why,
                      "sph.max_particles is %d, and at a spacing of %g m a block has %.0f; raise "
                      "it, or leave it out",
                      params->max_particles, params->spacing, count);
    return true;
}

static bool complete_spout(const scene *it, const section *each, problem *why)
{
    static const float USUAL_PLACE[] = {0.5f, 0.8f, 0.5f};
    const float *tank = ((const tarn_sph_params *)scene_params(it, SECTION_SPH))->tank;
    tarn_spout *spout = each->parts[0];
    for (int axis = 0; axis < 3; axis++) {
        set_default(each, "position", &spout->position[axis], USUAL_PLACE[axis] * tank[axis]);
        if (spout->position[axis] < 0 || spout->position[axis] > tank[axis])
            return REFUSE(it, each, "position", why,
                          "the spout is outside the tank, which runs from 0 0 0 to %g %g %g",
                          tank[0], tank[1], tank[2]);
    }
    return glms_vec3_norm(vector_load(spout->velocity)) > 0 ||
           REFUSE(it, each, "velocity", why, "a spout with no velocity pours nothing");
}

static bool complete_sph(const scene *it, const section *sph, int32_t seed, problem *why)
{
    tarn_sph_params *params = sph->parts[0];
    const float *tank = params->tank;
    for (int i = 0; i < it->count; i++) {
        const section *each = it->sections[i];
        if ((each->type == SECTION_BLOCK && !check_block(it, each, why)) ||
            (each->type == SECTION_SPOUT && !complete_spout(it, each, why)))
            return false;
    }
    liquid_survey all = survey_liquid(it, params);
    double cell = pow(params->spacing, 3);
    all.particles = fmin(all.particles, (double)tank[0] * tank[1] * tank[2] / cell);
    if (!section_gives(sph, "max_particles") && all.particles > TARN_SPH_MAX_PARTICLES)
        return REFUSE(it, sph, "spacing", why,
                      "at a spacing of %g m the scene has %.3g particles; allowed is %d",
                      params->spacing, all.particles, TARN_SPH_MAX_PARTICLES);
    if (!section_gives(sph, "max_particles"))
        params->max_particles = (int32_t)fmax(ceil(1.01 * all.particles), params->max_particles);
    params->max_particles = min_int(params->max_particles, TARN_SPH_MAX_PARTICLES);
    params->seed = section_gives(sph, "seed") ? params->seed : seed;

    /* Liquid that is loaded from a file could be anywhere in the tank. */
    float gravity = glms_vec3_norm(vector_load(params->gravity));
    float depth =
        all.particles > 0 ? (float)(all.particles * cell) / (tank[0] * tank[2]) : tank[1] / 2;
    float fall = all.particles > 0 ? fminf(all.highest, tank[1]) : tank[1];
    float stiffness = fmaxf(tarn_sph_sound_speed(gravity, depth, fall), 5 * all.fastest);
    set_default(sph, "sound_speed", &params->sound_speed, clamp_float(stiffness, 4, 2000));
    set_default(sph, "max_speed", &params->max_speed, fmaxf(0.7f * params->sound_speed, 0.01f));
    return true;
}

bool scene_complete_solid(const scene *it, problem *why)
{
    const scene_settings *settings = scene_params(it, SECTION_SCENE);
    const section *sph = it->single[SECTION_SPH];
    const section *camera = it->single[SECTION_CAMERA];
    set_default(camera, "pitch", &((camera_params *)camera->parts[0])->pitch, sph ? 24 : 15);
    complete_bottles(it, settings->seed);
    return (!sph || complete_sph(it, sph, settings->seed, why)) && complete_poses(it, why);
}
