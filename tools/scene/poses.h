/* [pose] and [hold]: the sections that move a rigid body. */
#ifndef TARN_SCENE_POSES_H
#define TARN_SCENE_POSES_H

#include "scene/event.h"

typedef enum pivot_origin {
    PIVOT_FROM_ORIGIN,
    PIVOT_FROM_MIDDLE,
    PIVOT_FROM_TOP
} pivot_origin;

typedef struct pose_motion {
    uint32_t struct_size;
    int32_t ease;
    float pivot[3];
    int32_t pivot_from;
} pose_motion;

typedef struct pose_section {
    event_section event;
    placement params;
    pose_motion motion; /* a hold has none */
    section_text target;
    const section_kind *target_kind; /* with its ordinal, what `target` names */
    int target_ordinal;
} pose_section;

extern const section_kind POSE_SECTION, HOLD_SECTION;

const tarn_param_table *placement_table(void);

/* Says so if poses leave a --set of a body's place with nothing to do. */
void poses_warn_of_overrides(const struct scene *scene);

/* Makes `body` the target. Fails only if there is no memory. */
bool pose_set_target(pose_section *pose, const struct section *body, problem *why);

#endif
