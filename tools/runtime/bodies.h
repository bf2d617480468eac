/* The rigid bodies that a scene's poses and holds move. Effects read where they are. */
#ifndef TARN_RUNTIME_BODIES_H
#define TARN_RUNTIME_BODIES_H

#include "geometry/aabb.h"
#include "geometry/pose.h"
#include "scene/keyframes.h"
#include "scene/poses.h"

struct body {
    const struct section *section;
    const pose_section **poses; /* in order of time */
    int pose_count;
    key_track keyed_position, keyed_rotation; /* which take the place of its poses' */
    bool has_bounds;

    vec3s centre, half_size; /* its bounds in its own frame; zeros for one that is attached */
    float spring_rate;       /* of a hold, in rad/s, critically damped */
    placement goal;          /* where a hold wants it in this step; zeros if none does */
    placement offset, speed; /* of the spring */

    pose before, now; /* at the step's start and end */
    pose shown;       /* where it is drawn */
    bool has_jumped;  /* in this step, so that the move is not felt */
};

typedef struct body_list {
    struct body *items; /* in the schema's order */
    int count;
    const pose_section **poses;
    aabb bounds; /* over all their poses, and empty with no bodies; min.y is the floor */
} body_list;

/* One for each section that poses can move. Free them even after a failure. */
bool bodies_create(body_list *bodies, const struct scene *scene, problem *why);
void bodies_free(body_list *bodies);

struct body *bodies_find(const body_list *bodies, const section_kind *kind, int ordinal);

/* Gives a body its size, and widens the list's bounds to hold all its poses. */
void bodies_set_bounds(body_list *bodies, struct body *body, vec3s centre, vec3s half_size);

/* When the last of its poses and keyframes is; before any time if it has none. */
double body_script_end(const struct body *body);

void bodies_reset(body_list *bodies);

/* Moves them to where they are at `seconds`, the end of a step of `dt`. */
void bodies_step(body_list *bodies, double seconds, double dt);

/* Draws them that far through the last step. */
void bodies_interpolate(body_list *bodies, float fraction);

/* Whether the poses put every body in the same place at both times. */
bool bodies_repeat(const body_list *bodies, double first, double second);

void bodies_archive(body_list *bodies, archive *stream);

void body_matrix(const struct body *body, float matrix[16]);

#endif
