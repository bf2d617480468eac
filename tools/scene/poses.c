#include "scene/poses.h"

#include "io/files.h"
#include "scene/ease.h"

#include <string.h>
#include <strings.h>

/* clang-format off */
#define PARAMS placement
static const tarn_param PLACEMENT_ROWS[] = {
    {PARAM(FLOAT, position), {0, 0, 0}, {-1e5, 1e5}, {-0.5, 0.5}, "m", "Where its origin is placed."},
    {PARAM(FLOAT, rotation), {0, 0, 0}, {-1e6, 1e6}, {-180, 180}, "°",
        "How far it is turned: about x, then y, then z."},
};
DEFINE_TABLE(placement_table, "pose", PLACEMENT_ROWS)

static const tarn_param PULL_ROWS[] = {
    {PARAM(FLOAT, position), {0, 0, 0}, {-1e5, 1e5}, {-0.5, 0.5}, "m", "How far it is pulled from its pose."},
    {PARAM(FLOAT, rotation), {0, 0, 0}, {-1e6, 1e6}, {-180, 180}, "°",
        "How far it is turned from its pose: about x, then y, then z."},
};
LOCAL_TABLE(pull_table, "hold", PULL_ROWS)
#undef PARAMS

#define PARAMS pose_motion
static const char *const EASES[] = {EASE_NAMES};
static const char *const PIVOT_ORIGINS[] = {"origin", "middle", "top", NULL};
static const tarn_param MOTION_ROWS[] = {
    {PARAM_CHOICE(ease, EASE_LINEAR, EASES, "How it is reached from the pose before." EASE_HELP)},
    {PARAM(FLOAT, pivot), {0, 0, 0}, {-1e5, 1e5}, {-0.5, 0.5}, "m",
        "The point of the target that it turns about, in the target's frame."},
    {PARAM_CHOICE(pivot_from, PIVOT_FROM_ORIGIN, PIVOT_ORIGINS,
        "The point of the target that `pivot` is measured from. A collider has only its origin.")},
};
LOCAL_TABLE(motion_table, "pose", MOTION_ROWS)
/* clang-format on */

static bool is_default_target(const section_kind *kind)
{
    return kind->rest_placement && !kind->is_attached;
}

/* A target is "NAME", "KIND NAME" or "KIND.NAME". With none, any body that stands alone matches. */
static bool matches_target(const struct section *body, const char *target)
{
    const section_kind *kind = body->kind;
    size_t length = strlen(kind->name);
    if (!target)
        return is_default_target(kind);
    if (strncasecmp(target, kind->name, length) == 0 && strchr(". ", target[length]) &&
        strcasecmp(target + length + (target[length] != '\0'), body->name) == 0)
        return true;
    return strcasecmp(target, kind->target_name ? kind->target_name : body->name) == 0;
}

/* Returns how many bodies match, and gives the last. */
static int find_target(const struct scene *scene, const char *target, const struct section **found)
{
    int count = 0;
    for (int i = 0; i < scene->schema.count; i++) {
        for (const struct section *body = scene->lists[i].first; body && body->kind->rest_placement;
             body = body->next) {
            if (matches_target(body, target)) {
                *found = body;
                count++;
            }
        }
    }
    return count;
}

static bool refuse_target(const struct scene *scene, const pose_section *pose, int matches,
                          problem *why)
{
    const struct section *section = &pose->event.base;
    const struct section *any = NULL;
    char kinds[128];
    schema_list(&scene->schema, is_default_target, true, kinds, sizeof kinds);
    if (find_target(scene, NULL, &any) == 0)
        return REFUSE(scene, section, "", why, "[%s] needs a %s section", section->kind->name,
                      kinds);
    if (!pose->target.text)
        return REFUSE(scene, section, "", why, "[%s] needs a target, since %d things can move",
                      section->kind->name, matches);
    return REFUSE(
        scene, section, "target", why,
        "target is '%.60s', and %s; give the name of one bottle, collider or prop, or tank",
        pose->target.text,
        matches ? "several things have that name" : "the scene has no such thing");
}

/* What a pose leaves out is as its target has it. */
static bool complete(struct scene *scene, struct section *section, problem *why)
{
    pose_section *pose = (pose_section *)section;
    const struct section *body = NULL;
    int matches = find_target(scene, pose->target.text, &body);
    if (matches != 1)
        return refuse_target(scene, pose, matches, why);
    pose->target_kind = body->kind;
    pose->target_ordinal = body->ordinal;
    placement rest = body->kind->rest_placement(body);
    for (int axis = 0; axis < 3 && section->kind == &POSE_SECTION; axis++) {
        set_default(section, "position", &pose->params.position[axis], rest.position[axis]);
        set_default(section, "rotation", &pose->params.rotation[axis], rest.rotation[axis]);
    }
    return true;
}

static void warn_if_overridden(const struct scene *scene, const struct section *body,
                               const char *key)
{
    section_key own;
    problem unused;
    if (!section_find_key(body->kind, key, &own, &unused) || section_place_at(body, own.index) >= 0)
        return;
    const struct section *last = NULL;
    for (const pose_section *pose = scene_first(scene, &POSE_SECTION); pose;
         pose = pose->event.base.next) {
        if (pose->target_kind != body->kind || pose->target_ordinal != body->ordinal)
            continue;
        last = &pose->event.base;
        if (!section_gives(last, key))
            return;
    }
    if (last)
        scene_warn(scene, section_place_at(body, own.index),
                   "it does nothing, since each of its poses has a %s; to change one, --set "
                   "pose.%.60s.%s=VALUE",
                   key, last->name, key);
}

void poses_warn_of_overrides(const struct scene *scene)
{
    for (int i = 0; i < scene->schema.count; i++) {
        for (const struct section *body = scene->lists[i].first; body && body->kind->rest_placement;
             body = body->next) {
            warn_if_overridden(scene, body, "position");
            warn_if_overridden(scene, body, "rotation");
        }
    }
}

bool pose_set_target(pose_section *pose, const struct section *body, problem *why)
{
    pose->target_kind = body->kind;
    pose->target_ordinal = body->ordinal;
    pose->target.text =
        string_format("%s%s%s", body->kind->name, *body->name ? " " : "", body->name);
    return pose->target.text || FAIL_MEMORY(why);
}

#define TARGET_KEY                            \
    TEXT_KEY(pose_section, target, TEXT_NAME, \
             "The name of a bottle, a collider or a prop, or `tank`. Needed only among several.")

const section_kind POSE_SECTION = {
    .name = "pose",
    .help = "A keyframe for a bottle, the tank, a collider or a prop.",
    .size = sizeof(pose_section),
    .is_named = true,
    .is_timeless = true,
    .tables = {SECTION_TABLE(pose_section, params, placement_table),
               SECTION_TABLE(pose_section, event.span, event_moment_table),
               SECTION_TABLE(pose_section, motion, motion_table)},
    .texts = {TARGET_KEY},
    .complete = complete,
};

const section_kind HOLD_SECTION = {
    .name = "hold",
    .help = "Pulls its target this far from its pose, on a spring, and turns it about its "
            "middle.",
    EVENT_KIND(pose_section, pull_table, event_interval_table, EVENT_BRIEF),
    .texts = {TARGET_KEY},
    .complete = complete,
};
