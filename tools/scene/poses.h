/* [pose] and [hold]: the sections that move a rigid body. */
#ifndef TARN_SCENE_POSES_H
#define TARN_SCENE_POSES_H

#include "scene/event.h"

typedef struct pose_section {
    event_section event;
    placement params;
    section_text target;
    const section_kind *target_kind; /* with its ordinal, what `target` names */
    int target_ordinal;
} pose_section;

extern const section_kind POSE_SECTION, HOLD_SECTION;

const tarn_param_table *placement_table(void);

/* Makes `body` the target. Fails only for want of memory. */
bool pose_set_target(pose_section *pose, const struct section *body, problem *why);

#endif
