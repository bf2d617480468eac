#include "runtime/bodies.h"

#include "scene/ease.h"

#include <stdlib.h>

#define POSE_TOLERANCE 1e-5f /* metres, and radians */
#define DEFAULT_SPRING_RATE 24.0f
#define SAMPLES_BETWEEN_POSES 4

static double time_of(const pose_section *keyframe_pose)
{
    return keyframe_pose->event.span.at;
}

/* How many of its poses are at or before that time. */
static int poses_until(const struct body *body, double seconds)
{
    int low = 0;
    for (int high = body->pose_count; low < high;) {
        int middle = (low + high) / 2;
        if (time_of(body->poses[middle]) <= seconds)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double body_script_end(const struct body *body)
{
    return fmax(body->pose_count > 0 ? time_of(body->poses[body->pose_count - 1]) : -INFINITY,
                fmax(track_end_time(body->keyed_position), track_end_time(body->keyed_rotation)));
}

static vec3s pivot_of(const struct body *body, const pose_section *keyframe_pose)
{
    const pose_motion *motion = &keyframe_pose->motion;
    vec3s pivot = vector_load(motion->pivot);
    if (motion->pivot_from != PIVOT_FROM_ORIGIN)
        pivot = glms_vec3_add(pivot, body->centre);
    pivot.y += motion->pivot_from == PIVOT_FROM_TOP ? body->half_size.y : 0;
    return pivot;
}

static bool is_rotated(const pose_section *keyframe_pose, const placement *rest)
{
    return !glms_vec3_eqv(vector_load(keyframe_pose->params.rotation), vector_load(rest->rotation));
}

/* Where the poses and the keyframes have it, before its pivot is allowed for. A pose that does not
 * turn the body has no pivot of its own. */
static placement scripted_placement(const struct body *body, double seconds, vec3s *pivot)
{
    placement now = body->section->kind->rest_placement(body->section);
    *pivot = GLMS_VEC3_ZERO;
    if (body->pose_count > 0) {
        int next = poses_until(body, seconds);
        const pose_section *from = body->poses[max_int(next - 1, 0)];
        const pose_section *to = body->poses[min_int(next, body->pose_count - 1)];
        float fraction =
            from == to ? 0
                       : (float)ease_fraction(to->motion.ease, (seconds - time_of(from)) /
                                                                   (time_of(to) - time_of(from)));
        *pivot = glms_vec3_lerp(pivot_of(body, is_rotated(from, &now) ? from : to),
                                pivot_of(body, is_rotated(to, &now) ? to : from), fraction);
        for (int axis = 0; axis < 3; axis++) {
            now.position[axis] =
                mix_float(from->params.position[axis], to->params.position[axis], fraction);
            now.rotation[axis] =
                mix_float(from->params.rotation[axis], to->params.rotation[axis], fraction);
        }
    }
    track_sample(body->keyed_position, seconds, now.position);
    track_sample(body->keyed_rotation, seconds, now.rotation);
    return now;
}

/* The pivot stays where it would be if the body were not turned. */
static pose unlifted_pose(const struct body *body, double seconds)
{
    vec3s pivot;
    placement now = scripted_placement(body, seconds, &pivot);
    pose place = tarn_pose_from_euler(now.position, now.rotation);
    if (glms_vec3_norm2(pivot) > 0) {
        placement unturned = body->section->kind->rest_placement(body->section);
        track_sample(body->keyed_rotation, -INFINITY, unturned.rotation);
        place.position =
            glms_vec3_sub(pose_point(tarn_pose_from_euler(now.position, unturned.rotation), pivot),
                          glms_mat3_mulv(place.rotation, pivot));
    }
    return place;
}

/* Half the size of its axis-aligned bounds in the world. */
static vec3s world_extent(const struct body *body, pose place)
{
    mat3s spread;
    for (int axis = 0; axis < 3; axis++)
        spread.col[axis] = glms_vec3_abs(place.rotation.col[axis]);
    return glms_mat3_mulv(spread, body->half_size);
}

static float lowest_point(const struct body *body, pose place)
{
    return pose_point(place, body->centre).y - world_extent(body, place).y;
}

/* One that stands rolls over on the floor, in place of turning through it. */
static pose scripted_pose(const struct body *body, double seconds, float floor_height)
{
    pose place = unlifted_pose(body, seconds);
    float depth = floor_height - lowest_point(body, place);
    if (body->has_bounds && body->section->kind->stands && depth > POSE_TOLERANCE)
        place.position.y += depth;
    return place;
}

typedef void (*sample_visitor)(body_list *bodies, const struct body *body, double seconds);

static void visit_interval(body_list *bodies, const struct body *body, double start, double end,
                           sample_visitor visit)
{
    for (int i = 0; i < (end > start ? SAMPLES_BETWEEN_POSES : 1); i++)
        visit(bodies, body, start + (end - start) * i / SAMPLES_BETWEEN_POSES);
}

/* At each pose and keyframe, and between them. */
static void visit_samples(body_list *bodies, const struct body *body, sample_visitor visit)
{
    visit(bodies, body, 0);
    for (int i = 0; i < body->pose_count; i++)
        visit_interval(bodies, body, time_of(body->poses[i]),
                       time_of(body->poses[min_int(i + 1, body->pose_count - 1)]), visit);
    const key_track tracks[] = {body->keyed_position, body->keyed_rotation};
    for (int i = 0; i < COUNT_OF(tracks); i++) {
        for (const keyframe *key = tracks[i].first; key != tracks[i].end; key++)
            visit_interval(bodies, body, keyframe_time(key),
                           keyframe_time(key + (key + 1 < tracks[i].end)), visit);
    }
}

/* One that stands lowers the floor by moving down, but not by turning from how it starts. */
static void lower_floor(body_list *bodies, const struct body *body, double seconds)
{
    float lowest = lowest_point(body, unlifted_pose(body, seconds));
    if (body->section->kind->stands) {
        vec3s pivot;
        pose moved = unlifted_pose(body, 0);
        moved.position.y += scripted_placement(body, seconds, &pivot).position[1] -
                            scripted_placement(body, 0, &pivot).position[1];
        float unturned = lowest_point(body, moved);
        lowest = unturned > lowest + POSE_TOLERANCE ? unturned : lowest;
    }
    bodies->bounds.min.y = fminf(bodies->bounds.min.y, lowest);
}

static void grow_bounds(body_list *bodies, const struct body *body, double seconds)
{
    float floor_height = bodies->bounds.min.y;
    pose place = scripted_pose(body, seconds, floor_height);
    vec3s middle = pose_point(place, body->centre);
    bodies->bounds.min =
        glms_vec3_minv(bodies->bounds.min, glms_vec3_sub(middle, world_extent(body, place)));
    bodies->bounds.max =
        glms_vec3_maxv(bodies->bounds.max, glms_vec3_add(middle, world_extent(body, place)));
    bodies->bounds.min.y = floor_height;
}

/* A lower floor lifts the others less, so they are measured again. */
void bodies_set_bounds(body_list *bodies, struct body *body, vec3s centre, vec3s half_size)
{
    body->centre = centre;
    body->half_size = half_size;
    body->has_bounds = true;
    float floor_before = bodies->bounds.min.y;
    visit_samples(bodies, body, lower_floor);
    bool is_lower = bodies->bounds.min.y < floor_before;
    bodies->bounds.max.y = is_lower ? -INFINITY : bodies->bounds.max.y;
    for (const struct body *each = bodies->items; each < bodies->items + bodies->count; each++) {
        if (each == body || (is_lower && each->has_bounds))
            visit_samples(bodies, each, grow_bounds);
    }
}

struct body *bodies_find(const body_list *bodies, const section_kind *kind, int ordinal)
{
    struct body *first = bodies->items;
    while (first->section->kind != kind)
        first++;
    return first + ordinal;
}

/* By target, and then by time. */
static int compare_poses(const void *first, const void *second)
{
    const pose_section *a = *(const pose_section *const *)first;
    const pose_section *b = *(const pose_section *const *)second;
    if (a->target_kind != b->target_kind)
        return strcmp(a->target_kind->name, b->target_kind->name);
    if (a->target_ordinal != b->target_ordinal)
        return a->target_ordinal - b->target_ordinal;
    if (time_of(a) != time_of(b))
        return time_of(a) > time_of(b) ? 1 : -1;
    return a->event.base.ordinal - b->event.base.ordinal;
}

static void assign_poses(body_list *bodies, const struct scene *scene)
{
    size_t count = 0;
    for (const pose_section *pose_key = scene_first(scene, &POSE_SECTION); pose_key;
         pose_key = pose_key->event.base.next)
        bodies->poses[count++] = pose_key;
    qsort(bodies->poses, count, sizeof(const pose_section *), compare_poses);
    for (size_t i = 0; i < count; i++) {
        struct body *body =
            bodies_find(bodies, bodies->poses[i]->target_kind, bodies->poses[i]->target_ordinal);
        body->poses = &bodies->poses[i] - body->pose_count++;
    }
}

static struct body body_of(const struct scene *scene, const struct section *section)
{
    key_track rotation = keyframes_track(scene, section, "rotation");
    return (struct body){.section = section,
                         .keyed_position = keyframes_track(scene, section, "position"),
                         .keyed_rotation =
                             rotation.first ? rotation
                                            : keyframes_track(scene, section, "rotation_degrees"),
                         .spring_rate = DEFAULT_SPRING_RATE};
}

bool bodies_create(body_list *bodies, const struct scene *scene, problem *why)
{
    size_t count = 0;
    for (int i = 0; i < scene->schema.count; i++) {
        if (scene->schema.kinds[i]->rest_placement)
            count += (size_t)scene_count(scene, scene->schema.kinds[i]);
    }
    *bodies = (body_list){.items = calloc(count + 1, sizeof(struct body)),
                          .poses = calloc((size_t)scene_count(scene, &POSE_SECTION) + 1,
                                          sizeof(const pose_section *)),
                          .bounds = AABB_EMPTY};
    if (!bodies->items || !bodies->poses)
        return FAIL_MEMORY(why);
    for (int i = 0; i < scene->schema.count; i++) {
        for (const struct section *section = scene->lists[i].first;
             section && section->kind->rest_placement; section = section->next)
            bodies->items[bodies->count++] = body_of(scene, section);
    }
    assign_poses(bodies, scene);
    return true;
}

void bodies_free(body_list *bodies)
{
    free(bodies->items);
    free(bodies->poses);
    *bodies = (body_list){0};
}

/* The exact step of a critically damped spring. */
static void step_spring(float *value, float *speed, float goal, float rate, float dt)
{
    float gap = *value - goal;
    float drift = (*speed + rate * gap) * dt;
    float decay = expf(-rate * dt);
    bool has_arrived = fabsf(gap) + fabsf(*speed) < 1e-6f;
    *value = has_arrived ? goal : goal + (gap + drift) * decay;
    *speed = has_arrived ? 0 : (*speed - rate * drift) * decay;
}

/* A hold never takes a body through the floor. */
static pose held_pose(struct body *body, pose scripted, float floor_height, float dt)
{
    placement *offset = &body->offset;
    bool is_away = false;
    for (int axis = 0; axis < 3; axis++) {
        step_spring(&offset->position[axis], &body->speed.position[axis], body->goal.position[axis],
                    body->spring_rate, dt);
        step_spring(&offset->rotation[axis], &body->speed.rotation[axis], body->goal.rotation[axis],
                    body->spring_rate, dt);
        is_away = is_away || offset->position[axis] != 0 || offset->rotation[axis] != 0;
    }
    body->goal = (placement){0};
    if (!is_away)
        return scripted;
    pose held = tarn_pose_from_euler(offset->position, offset->rotation);
    held.rotation = glms_mat3_mul(held.rotation, scripted.rotation);
    vec3s middle = glms_vec3_add(held.position, pose_point(scripted, body->centre));
    if (!body->section->kind->is_attached)
        middle.y = fmaxf(middle.y, floor_height + world_extent(body, held).y);
    held.position = glms_vec3_sub(middle, glms_mat3_mulv(held.rotation, body->centre));
    return held;
}

/* Two poses at one time are a teleport. */
static bool passes_teleport(const struct body *body, double from, double to)
{
    for (int i = max_int(poses_until(body, from), 1), end = poses_until(body, to); i < end; i++) {
        if (time_of(body->poses[i]) == time_of(body->poses[i - 1]))
            return true;
    }
    return false;
}

void bodies_step(body_list *bodies, double seconds, double dt)
{
    for (struct body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        body->has_jumped = dt == 0 || passes_teleport(body, seconds - dt, seconds);
        body->before = body->now;
        body->now = held_pose(body, scripted_pose(body, seconds, bodies->bounds.min.y),
                              bodies->bounds.min.y, (float)dt);
        body->shown = body->now;
    }
}

void bodies_reset(body_list *bodies)
{
    for (struct body *body = bodies->items; body < bodies->items + bodies->count; body++)
        body->goal = body->offset = body->speed = (placement){0};
    bodies_step(bodies, 0, 0);
}

void bodies_interpolate(body_list *bodies, float fraction)
{
    for (struct body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        bool moves = !body->has_jumped && !same_bytes(&body->before, &body->now, sizeof body->now);
        body->shown =
            moves && fraction < 1 ? tarn_pose_mix(body->before, body->now, fraction) : body->now;
    }
}

bool bodies_repeat(const body_list *bodies, double first, double second)
{
    bool repeats = true;
    for (const struct body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        const pose ends[] = {unlifted_pose(body, first), unlifted_pose(body, second)};
        repeats = repeats &&
                  glms_vec3_distance(ends[0].position, ends[1].position) < POSE_TOLERANCE &&
                  glms_vec3_norm(tarn_pose_rotation_between(ends[0], ends[1])) < POSE_TOLERANCE;
    }
    return repeats;
}

void bodies_archive(body_list *bodies, archive *stream)
{
    stream->part = "what poses move";
    tarn_archive_expect(stream, "the number of things that poses can move", &bodies->count, 1);
    for (struct body *body = bodies->items; body < bodies->items + bodies->count; body++) {
        placement *springs[] = {&body->offset, &body->speed};
        for (int i = 0; i < COUNT_OF(springs); i++) {
            ARCHIVE_FLOATS(stream, springs[i]->position);
            ARCHIVE_FLOATS(stream, springs[i]->rotation);
        }
        tarn_pose_archive(stream, &body->now);
    }
}

void body_matrix(const struct body *body, float matrix[16])
{
    matrix_store(tarn_pose_matrix(body->now), matrix);
}
