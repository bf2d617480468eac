#include "geometry/rigid_body/contacts.h"

#include "core/numeric.h"

#define ITERATIONS 12
#define BAUMGARTE_FACTOR 0.3f      /* of an overlap, in each step */
#define RESTITUTION_THRESHOLD 0.2f /* m/s */
#define OUTER_BIAS 0.02f           /* favours outer points, which support a body better */

static void keep_if_nearest(manifold *found, contact_point point, vec3s local)
{
    int octant = (local.x > 0) + 2 * (local.y > 0) + 4 * (local.z > 0);
    float score = point.gap - OUTER_BIAS * glms_vec3_norm(local);
    if (point.gap >= found->reach ||
        (found->octants >> octant & 1 && score >= found->scores[octant]))
        return;
    found->octants |= 1U << octant;
    found->scores[octant] = score;
    found->points[octant] = point;
}

void tarn_manifold_find(manifold *found, const placed_hull *first, distance_function distance,
                        const void *geometry)
{
    const hull *shape = first->shape;
    contact_point point = {.position = pose_point(first->frame, shape->centre)};
    if (shape->shape == HULL_SPHERE) {
        point.gap = distance(geometry, point.position, &point.normal) - shape->radius;
        point.position = glms_vec3_muladds(point.normal, -shape->radius, point.position);
        keep_if_nearest(found, point, GLMS_VEC3_ZERO);
    }
    for (int i = 0; i < shape->point_count; i++) {
        point.position = pose_point(first->frame, shape->points[i]);
        point.gap = distance(geometry, point.position, &point.normal);
        keep_if_nearest(found, point, glms_vec3_sub(shape->points[i], shape->centre));
    }
}

float tarn_placed_hull_distance(const void *geometry, vec3s point, vec3s *normal)
{
    const placed_hull *placed = geometry;
    vec3s local = pose_inverse_rotate(placed->frame, glms_vec3_sub(point, placed->frame.position));
    float distance = tarn_hull_distance(placed->shape, local, normal);
    *normal = glms_mat3_mulv(placed->frame.rotation, *normal);
    return distance;
}

void tarn_manifold_find_sphere(manifold *found, const placed_hull *first, vec3s centre,
                               float radius)
{
    contact_point point = {.position = centre};
    point.gap = tarn_placed_hull_distance(first, centre, &point.normal) - radius;
    point.normal = glms_vec3_negate(point.normal);
    keep_if_nearest(found, point, GLMS_VEC3_ZERO);
}

static float separating_speed(const contact *constraint, int row)
{
    return spatial_dot(constraint->rows[row][0], constraint->bodies[0]->velocity) +
           spatial_dot(constraint->rows[row][1], constraint->bodies[1]->velocity);
}

static void set_rows(contact *constraint, const contact_point *point)
{
    vec3s normal = point->normal;
    vec3s tangent =
        glms_vec3_normalize(glms_vec3_cross(normal, fabsf(normal.y) < 0.7f ? GLMS_YUP : GLMS_XUP));
    const vec3s directions[] = {normal, tangent, glms_vec3_cross(normal, tangent)};
    for (int row = 0; row < 3; row++) {
        float inverse_inertia = FLT_MIN;
        for (int side = 0; side < 2; side++) {
            const rigid_body *body = constraint->bodies[side];
            constraint->rows[row][side] =
                spatial_force(glms_vec3_sub(point->position, body->place.position),
                              glms_vec3_scale(directions[row], side ? -1 : 1));
            constraint->responses[row][side] =
                tarn_spatial_multiply(&body->inverse_inertia, constraint->rows[row][side]);
            inverse_inertia +=
                spatial_dot(constraint->rows[row][side], constraint->responses[row][side]);
        }
        constraint->mass[row] = 1 / inverse_inertia;
    }
}

void tarn_contacts_add(contact_list *list, const manifold *found, rigid_body *first,
                       rigid_body *second, contact_material material, float dt)
{
    for (int octant = 0; octant < 8 && list->count < MAX_CONTACTS; octant++) {
        if (!(found->octants >> octant & 1))
            continue;
        float gap = found->points[octant].gap;
        contact *constraint = &list->items[list->count++];
        *constraint = (contact){
            .bodies = {first, second},
            .target_speed = -fmaxf(gap, 0) / dt,
            .bias_speed = (gap > 0 ? -gap : BAUMGARTE_FACTOR * fmaxf(-gap - material.slop, 0)) / dt,
            .friction = material.friction};
        set_rows(constraint, &found->points[octant]);
        float speed = separating_speed(constraint, 0);
        if (speed < fminf(constraint->target_speed, -RESTITUTION_THRESHOLD) &&
            material.restitution > 0)
            constraint->target_speed = -material.restitution * speed;
    }
}

/* A very thin body under a large force can overflow, which must not spread to others. */
static void apply_impulse(contact *constraint, int row, float total)
{
    if (!is_finite(total - constraint->impulse[row]))
        return;
    for (int side = 0; side < 2; side++)
        constraint->bodies[side]->velocity =
            spatial_add(constraint->bodies[side]->velocity, constraint->responses[row][side],
                        total - constraint->impulse[row]);
    constraint->impulse[row] = total;
}

static void solve_velocity(contact *constraint)
{
    apply_impulse(constraint, 0,
                  fmaxf(constraint->impulse[0] +
                            constraint->mass[0] *
                                (constraint->target_speed - separating_speed(constraint, 0)),
                        0));
    /* Both tangents at once and with one mass, so that friction opposes the sliding. */
    float mass = fminf(constraint->mass[1], constraint->mass[2]);
    const float wanted[] = {constraint->impulse[1] - mass * separating_speed(constraint, 1),
                            constraint->impulse[2] - mass * separating_speed(constraint, 2)};
    float fraction = fminf(constraint->friction * constraint->impulse[0] /
                               (hypotf(wanted[0], wanted[1]) + FLT_MIN),
                           1);
    for (int row = 1; row < 3; row++)
        apply_impulse(constraint, row, fraction * wanted[row - 1]);
}

/* Split impulses: an overlap is removed by a pseudo-velocity, which adds no energy. */
static void solve_penetration(contact *constraint)
{
    float speed = spatial_dot(constraint->rows[0][0], constraint->bodies[0]->pseudo_velocity) +
                  spatial_dot(constraint->rows[0][1], constraint->bodies[1]->pseudo_velocity);
    float total =
        fmaxf(constraint->bias_impulse + constraint->mass[0] * (constraint->bias_speed - speed), 0);
    if (!is_finite(total))
        return;
    for (int side = 0; side < 2; side++)
        constraint->bodies[side]->pseudo_velocity =
            spatial_add(constraint->bodies[side]->pseudo_velocity, constraint->responses[0][side],
                        total - constraint->bias_impulse);
    constraint->bias_impulse = total;
}

void tarn_contacts_solve(contact_list *list)
{
    for (int i = 0; i < ITERATIONS * list->count; i++) {
        solve_velocity(&list->items[i % list->count]);
        solve_penetration(&list->items[i % list->count]);
    }
    list->count = 0;
}
