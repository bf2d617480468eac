#include "runtime/bodies.h"

#include "core/numeric.h"

#include <stdlib.h>

#define BOTTLE_SPRING 24.0f /* rad/s, critically damped */
#define TANK_SPRING 5.0f    /* for a tank one metre long */
#define SAMPLES_BETWEEN_POSES 4

static double time_of(const section *pose_section)
{
    return ((const event_span *)pose_section->parts[1])->at;
}

static int compare_poses(const void *first, const void *second)
{
    const section *a = *(const section *const *)first;
    const section *b = *(const section *const *)second;
    return time_of(a) != time_of(b) ? (time_of(a) > time_of(b) ? 1 : -1)
                                    : (a->place > b->place) - (a->place < b->place);
}

/* How many of its poses are at or before that time. */
static int poses_until(const moving_body *it, double seconds)
{
    int low = 0;
    for (int high = it->pose_count; low < high;) {
        int middle = (low + high) / 2;
        if (time_of(it->poses[middle]) <= seconds)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static pose scripted_pose(const moving_body *it, double seconds)
{
    placement now = section_placement(it->source);
    if (it->pose_count > 0) {
        int next = poses_until(it, seconds);
        const section *from = it->poses[max_int(next - 1, 0)];
        const section *to = it->poses[min_int(next, it->pose_count - 1)];
        const placement *a = from->parts[0];
        const placement *b = to->parts[0];
        float share =
            from == to ? 0 : (float)((seconds - time_of(from)) / (time_of(to) - time_of(from)));
        for (int axis = 0; axis < 3; axis++) {
            now.position[axis] = mix_float(a->position[axis], b->position[axis], share);
            now.rotation[axis] = mix_float(a->rotation[axis], b->rotation[axis], share);
        }
    }
    return tarn_pose_of(now.position, now.rotation);
}

/* Half the extent of its bounds in the world. */
static vec3s reach_of(const moving_body *it, pose place)
{
    mat3s spread;
    for (int axis = 0; axis < 3; axis++)
        spread.col[axis] = glms_vec3_abs(place.turn.col[axis]);
    return glms_mat3_mulv(spread, it->half_size);
}

/* The stage is made to hold all that the poses do. */
static void widen_bounds(const moving_body *it, studio_contents *shown)
{
    for (int i = 0; i <= SAMPLES_BETWEEN_POSES * max_int(it->pose_count - 1, 0); i++) {
        int index = i / SAMPLES_BETWEEN_POSES;
        double start = it->pose_count ? time_of(it->poses[index]) : 0;
        double end = index + 1 < it->pose_count ? time_of(it->poses[index + 1]) : start;
        pose place = scripted_pose(it, start + (end - start) * (i % SAMPLES_BETWEEN_POSES) /
                                                   SAMPLES_BETWEEN_POSES);
        shown->low = glms_vec3_minv(
            shown->low, glms_vec3_sub(pose_point(place, it->centre), reach_of(it, place)));
        shown->high = glms_vec3_maxv(
            shown->high, glms_vec3_add(pose_point(place, it->centre), reach_of(it, place)));
    }
}

float cork_height(const tarn_bottle_params *params)
{
    return params->shape == TARN_VESSEL_SPHERE ? 0 : 0.4f * fminf(params->radius, params->height);
}

static void add_body(bodies *it, const section *source, void *effect)
{
    moving_body *added = &it->all[it->count++];
    studio_contents *shown = &it->shown;
    *added = (moving_body){.source = source, .effect = effect};
    if (source->type == SECTION_BOTTLE) {
        tarn_bottle_stats stats = tarn_bottle_get_stats(effect);
        const tarn_bottle_params *params = source->parts[0];
        stats.max[1] += source->texts[0].text ? 0 : cork_height(params);
        added->centre = glms_vec3_center(vector_load(stats.min), vector_load(stats.max));
        added->half_size = glms_vec3_adds(glms_vec3_sub(vector_load(stats.max), added->centre),
                                          params->glass_thickness);
    } else if (source->type == SECTION_SPH) {
        added->centre = added->half_size =
            glms_vec3_scale(vector_load(((const tarn_sph_params *)source->parts[0])->tank), 0.5f);
        shown->tank = &added->now;
    }
}

bool bodies_create(bodies *it, const scene *source, const live_effect *effects, int effect_count,
                   problem *why)
{
    size_t room = (size_t)effect_count + TARN_SPH_MAX_COLLIDERS;
    *it = (bodies){.all = calloc(room, sizeof *it->all),
                   .poses = calloc((size_t)source->count, sizeof(const section *)),
                   .shown = {.low = glms_vec3_fill(INFINITY), .high = glms_vec3_fill(-INFINITY)}};
    if (!it->all || !it->poses)
        return FAIL_MEMORY(why);
    for (int i = 0; i < source->count; i++) {
        if (source->sections[i]->type == SECTION_COLLIDER)
            add_body(it, source->sections[i], NULL);
    }
    for (const live_effect *each = effects; each < effects + effect_count; each++) {
        if (each->source->type == SECTION_BOTTLE || each->source->type == SECTION_SPH)
            add_body(it, each->source, each->object);
    }

    const section **next = it->poses;
    for (moving_body *each = it->all; each < it->all + it->count; each++) {
        each->poses = next;
        for (int i = 0; i < source->count; i++) {
            if (source->sections[i]->type == SECTION_POSE &&
                source->sections[i]->target == each->source)
                each->poses[each->pose_count++] = source->sections[i];
        }
        qsort(each->poses, (size_t)each->pose_count, sizeof(const section *), compare_poses);
        next += each->pose_count;
        if (each->effect)
            widen_bounds(each, &it->shown);
    }
    return true;
}

void bodies_destroy(bodies *it)
{
    free(it->all);
    free(it->poses);
}

moving_body *bodies_find(const bodies *it, const section *source)
{
    moving_body *found = it->all;
    while (found < it->all + it->count - 1 && found->source != source)
        found++;
    return found;
}

/* Exactly, for a critically damped spring. */
static void follow(float *value, float *speed, float goal, float rate, float dt)
{
    float gap = *value - goal;
    float drift = (*speed + rate * gap) * dt;
    float kept = expf(-rate * dt);
    bool has_arrived = fabsf(gap) + fabsf(*speed) < 1e-6f;
    *value = has_arrived ? goal : goal + (gap + drift) * kept;
    *speed = has_arrived ? 0 : (*speed - rate * drift) * kept;
}

/* A hold never takes it through the floor. */
static pose held_pose(moving_body *it, pose scripted, float floor_height, float dt)
{
    float rate = it->source->type == SECTION_SPH
                     ? TANK_SPRING / sqrtf(2 * glms_vec3_max(it->half_size))
                     : BOTTLE_SPRING;
    bool is_away = false;
    for (int axis = 0; axis < 3; axis++) {
        follow(&it->offset.position[axis], &it->speed.position[axis], it->grip.position[axis], rate,
               dt);
        follow(&it->offset.rotation[axis], &it->speed.rotation[axis], it->grip.rotation[axis], rate,
               dt);
        is_away = is_away || it->offset.position[axis] != 0 || it->offset.rotation[axis] != 0;
    }
    it->grip = (placement){0};
    if (!is_away)
        return scripted;
    pose held = tarn_pose_of(it->offset.position, it->offset.rotation);
    held.turn = glms_mat3_mul(held.turn, scripted.turn);
    vec3s middle = glms_vec3_add(held.position, pose_point(scripted, it->centre));
    if (it->effect)
        middle.y = fmaxf(middle.y, floor_height + reach_of(it, held).y);
    held.position = glms_vec3_sub(middle, glms_mat3_mulv(held.turn, it->centre));
    return held;
}

static tarn_collider collider_of(const moving_body *it, pose before, float dt)
{
    tarn_collider collider = *(const tarn_collider *)it->source->parts[0];
    vec3s angles = glms_euler_angles(
        glms_mat4_transpose(tarn_pose_matrix((pose){GLMS_VEC3_ZERO_INIT, it->now.turn})));
    vec3s turn = tarn_pose_turn_between(before, it->now);
    for (int axis = 0; axis < 3; axis++) {
        collider.position[axis] = clamp_float(it->now.position.raw[axis], -1e4f, 1e4f);
        collider.rotation_degrees[axis] = -angles.raw[axis] / to_radians(1);
        collider.velocity[axis] =
            clamp_float((it->now.position.raw[axis] - before.position.raw[axis]) / dt, -1000, 1000);
        collider.spin_degrees[axis] = clamp_float(turn.raw[axis] / to_radians(1) / dt, -1e5f, 1e5f);
    }
    return collider;
}

/* A `dt` of 0 starts it afresh. Two poses at one time are a teleport. */
static tarn_status advance(bodies *it, moving_body *each, double seconds, double dt)
{
    int passed = poses_until(each, seconds);
    bool jumps = dt == 0;
    for (int i = max_int(poses_until(each, seconds - dt), 1); i < passed; i++)
        jumps = jumps || time_of(each->poses[i]) == time_of(each->poses[i - 1]);
    pose before = each->now;
    each->now = held_pose(each, scripted_pose(each, seconds), it->shown.low.y, (float)dt);
    float matrix[16];
    matrix_store(tarn_pose_matrix(each->now), matrix);

    studio_contents *shown = &it->shown;
    tarn_status status = TARN_OK;
    if (each->source->type == SECTION_COLLIDER) {
        shown->colliders[shown->collider_count++] =
            collider_of(each, jumps ? each->now : before, jumps ? 1 : (float)dt);
    } else if (each->source->type == SECTION_BOTTLE) {
        status = (jumps ? tarn_bottle_teleport : tarn_bottle_move)(each->effect, matrix);
        status = status || dt == 0 ? status : tarn_bottle_step(each->effect, dt);
    } else {
        status = tarn_sph_set_colliders(each->effect, shown->colliders, shown->collider_count);
        status =
            status ? status : (jumps ? tarn_sph_teleport : tarn_sph_move)(each->effect, matrix);
        status = status || dt == 0 ? status : tarn_sph_step(each->effect, dt);
    }
    return status;
}

/* Colliders come first in the list, so they are placed before the tank needs them. */
tarn_status bodies_step(bodies *it, double seconds, double dt)
{
    tarn_status status = TARN_OK;
    it->shown.collider_count = 0;
    for (int i = 0; i < it->count && !status; i++)
        status = advance(it, &it->all[i], seconds, dt);
    return status;
}

tarn_status bodies_reset(bodies *it)
{
    for (moving_body *each = it->all; each < it->all + it->count; each++) {
        each->grip = each->offset = each->speed = (placement){0};
        if (each->source->type == SECTION_BOTTLE)
            tarn_bottle_reset(each->effect);
        if (each->source->type == SECTION_SPH)
            tarn_sph_reset(each->effect);
    }
    return bodies_step(it, 0, 0);
}
