/* The order is the painter's algorithm (Newell et al. 1972): by distance, and then by separating
 * planes, since a small volume may stand before a large one whose centre is nearer. */
#include "renderer/volumes.h"

#include "geometry/aabb.h"
#include "render/view.h"

#include <stdlib.h>

/* Most liquids are round, and leave the upright edges of their boxes empty. */
#define FOOTPRINT 0.85f

typedef struct sorted_volume {
    const render_volume *volume;
    mat4s from_world;
    vec3s eye;      /* in its own frame */
    float distance; /* of its centre */
    aabb screen;
    bool is_placed;
} sorted_volume;

static aabb screen_bounds(const render_volume *volume, const tarn_view *view)
{
    mat4s to_clip = glms_mat4_mul(tarn_view_to_clip(view), volume->model);
    vec3s centre = aabb_centre(volume->bounds);
    vec3s half = glms_vec3_mul(aabb_half_size(volume->bounds), point3(FOOTPRINT, 1, FOOTPRINT));
    aabb inner = {glms_vec3_sub(centre, half), glms_vec3_add(centre, half)};
    aabb screen = AABB_EMPTY;
    for (int i = 0; i < 8; i++) {
        vec4s clip = glms_mat4_mulv(
            to_clip, glms_vec4(aabb_corner(volume->reads_depth ? volume->bounds : inner, i), 1));
        if (clip.w <= 0)
            return (aabb){glms_vec3_fill(-1), GLMS_VEC3_ONE};
        vec3s point = glms_vec3_divs(glms_vec3(clip), clip.w);
        screen = aabb_grow(screen, point);
    }
    return screen;
}

static bool overlap_on_screen(const sorted_volume *a, const sorted_volume *b)
{
    return a->screen.min.x < b->screen.max.x && b->screen.min.x < a->screen.max.x &&
           a->screen.min.y < b->screen.max.y && b->screen.min.y < a->screen.max.y;
}

/* By the faces of the box that `other` is wholly outside: 1 if it is on the eye's side of them, -1
 * if it is on the far side, and 0 if there are none or they disagree. */
static int side_of(const sorted_volume *box, const sorted_volume *other)
{
    aabb own = box->volume->bounds;
    aabb theirs = aabb_transformed(other->volume->bounds,
                                   glms_mat4_mul(box->from_world, other->volume->model));
    bool is_before = false;
    bool is_beyond = false;
    for (int axis = 0; axis < 3; axis++) {
        bool is_above = theirs.min.raw[axis] >= own.max.raw[axis];
        bool eye_is_outside = is_above ? box->eye.raw[axis] > own.max.raw[axis]
                                       : box->eye.raw[axis] < own.min.raw[axis];
        if (is_above || theirs.max.raw[axis] <= own.min.raw[axis])
            *(eye_is_outside ? &is_before : &is_beyond) = true;
    }
    return is_before - is_beyond;
}

/* Of two that intersect, one that reads depth comes last, since it can tell how deep the other is.
 */
static bool is_behind(const sorted_volume *a, const sorted_volume *b)
{
    if (a->volume->layer != b->volume->layer)
        return a->volume->layer < b->volume->layer;
    int order = side_of(a, b) - side_of(b, a);
    return order ? order > 0 : b->volume->reads_depth && !a->volume->reads_depth;
}

/* Appends `next` to the order, after all that it hides. */
static void append_in_order(sorted_volume *all, int count, sorted_volume *next, sorted_volume **end)
{
    next->is_placed = true;
    for (int i = 0; i < count; i++) {
        if (!all[i].is_placed && overlap_on_screen(&all[i], next) && is_behind(&all[i], next))
            append_in_order(all, count, &all[i], end);
    }
    *(*end)++ = *next;
}

static int compare_distances(const void *first, const void *second)
{
    const sorted_volume *a = first;
    const sorted_volume *b = second;
    if (a->volume->layer != b->volume->layer)
        return a->volume->layer - b->volume->layer;
    return a->distance != b->distance ? (a->distance < b->distance ? 1 : -1)
                                      : (a->volume > b->volume) - (a->volume < b->volume);
}

/* For the caller to free. Returns NULL if there is no memory, and sets the context's error. */
static sorted_volume *sort_back_to_front(tarn_context *context, const render_frame *frame,
                                         const tarn_view *view)
{
    int count = frame->volume_count;
    sorted_volume *sorted = calloc(2 * (size_t)count + 1, sizeof *sorted);
    if (!sorted) {
        tarn_fail(tarn_gpu_error(context), TARN_ERROR_MEMORY, "no memory to sort the liquids");
        return NULL;
    }
    sorted_volume *unsorted = sorted + count;
    for (int i = 0; i < count; i++) {
        const render_volume *volume = &frame->volumes[i];
        mat4s from_world = glms_mat4_inv(volume->model);
        vec3s eye = glms_vec3(tarn_view_eye(view));
        vec3s centre = glms_mat4_mulv3(volume->model, aabb_centre(volume->bounds), 1);
        unsorted[i] = (sorted_volume){.volume = volume,
                                      .from_world = from_world,
                                      .eye = glms_mat4_mulv3(from_world, eye, 1),
                                      .distance = glms_vec3_distance(eye, centre),
                                      .screen = screen_bounds(volume, view)};
    }
    qsort(unsorted, (size_t)count, sizeof *unsorted, compare_distances);
    sorted_volume *end = sorted;
    for (int i = 0; i < count; i++) {
        if (!unsorted[i].is_placed)
            append_in_order(unsorted, count, &unsorted[i], &end);
    }
    return sorted;
}

/* The scene is copied again only for a volume that stands before one which the copy lacks. A
 * layer under the rest may reach past its box, and one over them is within their glass. */
tarn_status volumes_draw(tarn_context *context, const render_frame *frame,
                         const render_targets *targets, const tarn_view *view)
{
    sorted_volume *sorted = sort_back_to_front(context, frame, view);
    tarn_status status = sorted ? TARN_OK : TARN_ERROR_MEMORY;
    for (int i = 0, copied = 0; i < frame->volume_count && !status; i++) {
        const render_volume *volume = sorted[i].volume;
        bool is_stale = i == 0;
        for (int k = copied; k < i && !is_stale; k++)
            is_stale = volume->layer <= 0 &&
                       (sorted[k].volume->layer < 0 || overlap_on_screen(&sorted[i], &sorted[k]));
        if (is_stale) {
            tarn_gpu_canvas_copy(context, &targets->scene, &targets->background);
            copied = i;
        }
        if (volume->reads_depth)
            tarn_gpu_canvas_copy(context, &targets->scene, &targets->background_depth);
        render_background behind = {targets->background.texture,
                                    volume->reads_depth ? targets->background_depth.texture : 0,
                                    frame->stage->quality,
                                    lens_defocuses(frame) ? frame->camera->aperture : 0};
        status = volume->draw(volume->object, &behind, view);
    }
    free(sorted);
    return status;
}

tarn_status volumes_draw_reflected(tarn_context *context, const render_frame *frame,
                                   const tarn_view *view)
{
    sorted_volume *sorted = sort_back_to_front(context, frame, view);
    tarn_status status = sorted ? TARN_OK : TARN_ERROR_MEMORY;
    for (int i = 0; i < frame->volume_count && !status; i++) {
        const render_volume *volume = sorted[i].volume;
        if (!volume->reads_depth)
            status =
                volume->draw(volume->object, &(render_background){.quality = QUALITY_LOW}, view);
    }
    free(sorted);
    return status;
}
