#include "effects/bottle/vessel/mouth.h"

#include "core/numeric.h"

#define SIDE_ANGLE (2 * (float)PI / SECTION_SIDES)
#define EMPTY (-1e9f)
#define BELOW_TOP 0.015f /* of the height: where a section clears a lid */
#define NECK_WIDTH 0.6f  /* of the widest section, at most */
#define NECK_FLARE 1.3f  /* times the mouth's width, where a neck ends */

static void grow_section(const vessel_mouth *mouth, float reach[SECTION_SIDES], vec3s point)
{
    for (int i = 0; i < SECTION_SIDES; i++)
        reach[i] = fmaxf(reach[i], glms_vec3_dot(point, mouth->sides[i]));
}

/* Cuts a mesh with `count` planes, which lie `spacing` apart from `first` on. */
static void cut_sections(const vessel_mouth *mouth, const indexed_mesh *mesh, vec3s centre,
                         float first, float spacing, int count, float (*reach)[SECTION_SIDES])
{
    for (int i = 0; i < count * SECTION_SIDES; i++)
        reach[i / SECTION_SIDES][i % SECTION_SIDES] = EMPTY;
    for (int edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        vec3s a = glms_vec3_sub(mesh->points[edge_end(mesh, edge, 0)], centre);
        vec3s b = glms_vec3_sub(mesh->points[edge_end(mesh, edge, 1)], centre);
        float from = (glms_vec3_dot(a, mouth->axis) - first) / spacing;
        float to = (glms_vec3_dot(b, mouth->axis) - first) / spacing;
        int last = (int)floorf(clamp_float(fmaxf(from, to), -1, (float)count - 1));
        for (int i = (int)ceilf(clamp_float(fminf(from, to), 0, (float)count));
             i <= last && from != to; i++)
            grow_section(mouth, reach[i], glms_vec3_lerp(a, b, ((float)i - from) / (to - from)));
    }
}

static float stack_spacing(const section_stack *stack)
{
    return (stack->high - stack->low) / SECTION_COUNT;
}

static float section_height_of(const section_stack *stack, int index)
{
    return stack->low + ((float)index + 0.5f) * stack_spacing(stack);
}

static vec2s span_along(const indexed_mesh *mesh, vec3s centre, vec3s axis)
{
    aabb bounds = tarn_mesh_bounds(mesh);
    float a = glms_vec3_dot(glms_vec3_sub(bounds.min, centre), axis);
    float b = glms_vec3_dot(glms_vec3_sub(bounds.max, centre), axis);
    return (vec2s){{fminf(a, b), fmaxf(a, b)}};
}

/* A gap between two parts of a model takes the section below it. */
static void cut_stack(const vessel_mouth *mouth, const indexed_mesh *mesh, vec3s centre,
                      section_stack *stack)
{
    stack->low = span_along(mesh, centre, mouth->axis).x;
    stack->high = mouth->height;
    cut_sections(mouth, mesh, centre, section_height_of(stack, 0), stack_spacing(stack),
                 SECTION_COUNT, stack->reach);
    for (int i = 0; i < SECTION_COUNT; i++) {
        for (int k = 0; k < SECTION_SIDES; k++) {
            if (stack->reach[i][k] == EMPTY)
                stack->reach[i][k] = i > 0 ? stack->reach[i - 1][k] : 0;
        }
    }
}

/* The lowest point of the openings that face up in the hollow's top quarter, or else its top. */
static float opening_height(const contour *surface, vec3s centre, vec3s axis, vec2s span)
{
    float height = span.y;
    for (int i = surface->wall_count; i < surface->mesh.triangle_count; i++) {
        vec3s normal = normalize_or(mesh_normal(&surface->mesh, i), GLMS_VEC3_ZERO);
        for (int k = 0; k < 3 && glms_vec3_dot(normal, axis) > 0.7f; k++) {
            float corner =
                glms_vec3_dot(glms_vec3_sub(mesh_corner(&surface->mesh, i, k), centre), axis);
            height = corner > mix_float(span.x, span.y, 0.75f) ? fminf(height, corner) : height;
        }
    }
    return height;
}

/* Its corners are where the neighbouring lines of support meet. */
static void set_rim(vessel_mouth *mouth, const float reach[SECTION_SIDES])
{
    for (int i = 0; i < SECTION_SIDES; i++) {
        float along =
            (reach[(i + 1) % SECTION_SIDES] - reach[i] * cosf(SIDE_ANGLE)) / sinf(SIDE_ANGLE);
        vec3s corner = glms_vec3_muladds(mouth->sides[(i + SECTION_SIDES / 4) % SECTION_SIDES],
                                         along, glms_vec3_scale(mouth->sides[i], reach[i]));
        mouth->rim[i] = glms_vec3_muladds(mouth->axis, mouth->height, corner);
        mouth->centre = glms_vec3_muladds(mouth->rim[i], 1.0f / SECTION_SIDES, mouth->centre);
    }
    for (int i = 0; i < SECTION_SIDES; i++)
        mouth->area += 0.5f * glms_vec3_norm(triangle_normal(mouth->centre, mouth->rim[i],
                                                             mouth->rim[(i + 1) % SECTION_SIDES]));
    mouth->radius = fmaxf(sqrtf(mouth->area / (float)PI), 1e-3f * stack_spacing(&mouth->inside));
}

/* Half its mean width. */
static float mean_reach(const float reach[SECTION_SIDES])
{
    float sum = 0;
    for (int i = 0; i < SECTION_SIDES; i++)
        sum += reach[i];
    return sum / SECTION_SIDES;
}

static float find_throat(const vessel_mouth *mouth)
{
    const section_stack *inside = &mouth->inside;
    float widest = 0;
    for (int i = 0; i < SECTION_COUNT; i++)
        widest = fmaxf(widest, mean_reach(inside->reach[i]));
    int first = SECTION_COUNT;
    while (first > 0 && mean_reach(inside->reach[first - 1]) < NECK_FLARE * mouth->radius)
        first--;
    float throat = inside->low + (float)first * stack_spacing(inside);
    return mouth->radius < NECK_WIDTH * widest && mouth->height - throat > mouth->radius
               ? throat
               : mouth->height;
}

void tarn_mouth_find(vessel_mouth *mouth, const hollow *found, vec3s centre, float section_height,
                     float height)
{
    const indexed_mesh *mesh = &found->surface.mesh;
    vec3s axis = direction_vector(found->up);
    vec3s across = direction_vector((found->up + 4) % GRID_DIRECTIONS);
    *mouth = (vessel_mouth){.axis = axis};
    for (int i = 0; i < SECTION_SIDES; i++)
        mouth->sides[i] =
            glms_vec3_muladds(glms_vec3_cross(axis, across), sinf(SIDE_ANGLE * (float)i),
                              glms_vec3_scale(across, cosf(SIDE_ANGLE * (float)i)));
    vec2s span = span_along(mesh, centre, axis);
    if (is_finite(height)) {
        mouth->height = height - glms_vec3_dot(centre, axis);
        section_height += mouth->height - height - 1e-4f * (span.y - span.x);
    } else {
        mouth->height = opening_height(&found->surface, centre, axis, span);
        section_height = mouth->height - BELOW_TOP * (span.y - span.x);
    }
    cut_stack(mouth, mesh, centre, &mouth->inside);
    cut_stack(mouth, found->glass.triangle_count ? &found->glass : mesh, centre, &mouth->outside);

    float reach[1][SECTION_SIDES];
    const float *top = mouth->inside.reach[SECTION_COUNT - 1];
    cut_sections(mouth, mesh, centre, section_height, span.y - span.x, 1, reach);
    set_rim(mouth, reach[0][0] == EMPTY ? top : reach[0]);
    mouth->wall = clamp_float(mean_reach(mouth->outside.reach[SECTION_COUNT - 1]) - mean_reach(top),
                              0, mouth->radius);
    mouth->throat = find_throat(mouth);
}

float tarn_stack_depth(const vessel_mouth *mouth, const section_stack *stack, vec3s point,
                       vec3s *outward)
{
    float place = (glms_vec3_dot(point, mouth->axis) - stack->low) / stack_spacing(stack) - 0.5f;
    place = clamp_float(place, 0, SECTION_COUNT - 1.001f);
    int below = (int)place;
    float minimum = INFINITY;
    *outward = mouth->sides[0];
    for (int i = 0; i < SECTION_SIDES; i++) {
        float depth =
            mix_float(stack->reach[below][i], stack->reach[below + 1][i], place - (float)below) -
            glms_vec3_dot(point, mouth->sides[i]);
        *outward = depth < minimum ? mouth->sides[i] : *outward;
        minimum = fminf(minimum, depth);
    }
    return minimum;
}

/* It follows the lowest line of the wall, from the floor to the rim. */
bool tarn_mouth_sill(const vessel_mouth *mouth, vec3s up, vec2s *sill)
{
    const section_stack *inside = &mouth->inside;
    float x = -glms_vec3_dot(up, mouth->sides[0]);
    float y = -glms_vec3_dot(up, mouth->sides[SECTION_SIDES / 4]);
    float side = atan2f(y, x) / SIDE_ANGLE + SECTION_SIDES;
    float rise = glms_vec3_dot(up, mouth->axis);
    float deepest = INFINITY;
    *sill = (vec2s){{mouth->height, -INFINITY}};
    for (int i = 0; i < SECTION_COUNT && rise < 0; i++) {
        float reach =
            mix_float(inside->reach[i][(int)side % SECTION_SIDES],
                      inside->reach[i][((int)side + 1) % SECTION_SIDES], side - floorf(side));
        float lowest = section_height_of(inside, i) * rise - reach * hypotf(x, y);
        if (lowest > deepest && lowest > sill->y)
            *sill = (vec2s){{section_height_of(inside, i), lowest}};
        deepest = fminf(deepest, lowest);
    }
    return sill->y > -INFINITY;
}
