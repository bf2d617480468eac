#include "geometry/contacts.h"

#include "core/numeric.h"

#define ITERATIONS 12
#define PUSH_SHARE 0.3f     /* of an overlap, in each step */
#define SLOWEST_BOUNCE 0.2f /* m/s */
#define SPREAD 0.02f        /* of two points as near, the outer one holds a body the better */

static void consider(manifold *found, touch_point point, vec3s local)
{
    int octant = (local.x > 0) + 2 * (local.y > 0) + 4 * (local.z > 0);
    float score = point.gap - SPREAD * glms_vec3_norm(local);
    if (point.gap >= found->reach ||
        (found->octants >> octant & 1 && score >= found->scores[octant]))
        return;
    found->octants |= 1U << octant;
    found->scores[octant] = score;
    found->points[octant] = point;
}

void tarn_manifold_find(manifold *found, const placed_hull *first, distance_function distance,
                        const void *thing)
{
    const hull *shape = first->shape;
    touch_point point = {.position = pose_point(first->frame, shape->centre)};
    if (shape->shape == HULL_SPHERE) {
        point.gap = distance(thing, point.position, &point.normal) - shape->radius;
        point.position = glms_vec3_muladds(point.normal, -shape->radius, point.position);
        consider(found, point, GLMS_VEC3_ZERO);
    }
    for (int i = 0; i < shape->point_count; i++) {
        point.position = pose_point(first->frame, shape->points[i]);
        point.gap = distance(thing, point.position, &point.normal);
        consider(found, point, glms_vec3_sub(shape->points[i], shape->centre));
    }
}

float tarn_placed_hull_distance(const void *thing, vec3s point, vec3s *normal)
{
    const placed_hull *placed = thing;
    vec3s local = pose_unturn(placed->frame, glms_vec3_sub(point, placed->frame.position));
    float distance = tarn_hull_distance(placed->shape, local, normal);
    *normal = glms_mat3_mulv(placed->frame.turn, *normal);
    return distance;
}

void tarn_manifold_find_sphere(manifold *found, const placed_hull *first, vec3s centre,
                               float radius)
{
    touch_point point = {.position = centre};
    point.gap = tarn_placed_hull_distance(first, centre, &point.normal) - radius;
    point.normal = glms_vec3_negate(point.normal);
    consider(found, point, GLMS_VEC3_ZERO);
}

static float speed_apart(const contact *touch, int row)
{
    return spatial_dot(touch->rows[row][0], touch->bodies[0]->velocity) +
           spatial_dot(touch->rows[row][1], touch->bodies[1]->velocity);
}

static void set_rows(contact *touch, const touch_point *point)
{
    vec3s normal = point->normal;
    vec3s tangent =
        glms_vec3_normalize(glms_vec3_cross(normal, fabsf(normal.y) < 0.7f ? GLMS_YUP : GLMS_XUP));
    const vec3s directions[] = {normal, tangent, glms_vec3_cross(normal, tangent)};
    for (int row = 0; row < 3; row++) {
        float mobility = FLT_MIN;
        for (int side = 0; side < 2; side++) {
            const rigid_body *body = touch->bodies[side];
            touch->rows[row][side] =
                spatial_force(glms_vec3_sub(point->position, body->place.position),
                              glms_vec3_scale(directions[row], side ? -1 : 1));
            touch->responses[row][side] =
                tarn_spatial_multiply(&body->mobility, touch->rows[row][side]);
            mobility += spatial_dot(touch->rows[row][side], touch->responses[row][side]);
        }
        touch->mass[row] = 1 / mobility;
    }
}

void tarn_contacts_add(contact_list *list, const manifold *found, rigid_body *first,
                       rigid_body *second, contact_material material, float dt)
{
    for (int octant = 0; octant < 8 && list->count < MAX_CONTACTS; octant++) {
        if (!(found->octants >> octant & 1))
            continue;
        float gap = found->points[octant].gap;
        contact *touch = &list->items[list->count++];
        *touch = (contact){.bodies = {first, second},
                           .least_speed = -fmaxf(gap, 0) / dt,
                           .push_speed =
                               (gap > 0 ? -gap : PUSH_SHARE * fmaxf(-gap - material.slop, 0)) / dt,
                           .friction = material.friction};
        set_rows(touch, &found->points[octant]);
        float speed = speed_apart(touch, 0);
        if (speed < fminf(touch->least_speed, -SLOWEST_BOUNCE) && material.restitution > 0)
            touch->least_speed = -material.restitution * speed;
    }
}

/* A needle under a great force can overflow, and must not pass that on. */
static void apply_impulse(contact *touch, int row, float total)
{
    if (!is_finite(total - touch->impulse[row]))
        return;
    for (int side = 0; side < 2; side++)
        touch->bodies[side]->velocity =
            spatial_add(touch->bodies[side]->velocity, touch->responses[row][side],
                        total - touch->impulse[row]);
    touch->impulse[row] = total;
}

static void solve_velocity(contact *touch)
{
    apply_impulse(
        touch, 0,
        fmaxf(touch->impulse[0] + touch->mass[0] * (touch->least_speed - speed_apart(touch, 0)),
              0));
    /* Both tangents at once and with one mass, so that friction opposes the sliding. */
    float mass = fminf(touch->mass[1], touch->mass[2]);
    const float wanted[] = {touch->impulse[1] - mass * speed_apart(touch, 1),
                            touch->impulse[2] - mass * speed_apart(touch, 2)};
    float share =
        fminf(touch->friction * touch->impulse[0] / (hypotf(wanted[0], wanted[1]) + FLT_MIN), 1);
    for (int row = 1; row < 3; row++)
        apply_impulse(touch, row, share * wanted[row - 1]);
}

/* Apart from the velocity, so that an overlap adds no energy. */
static void solve_push(contact *touch)
{
    float speed = spatial_dot(touch->rows[0][0], touch->bodies[0]->push) +
                  spatial_dot(touch->rows[0][1], touch->bodies[1]->push);
    float total = fmaxf(touch->push_impulse + touch->mass[0] * (touch->push_speed - speed), 0);
    if (!is_finite(total))
        return;
    for (int side = 0; side < 2; side++)
        touch->bodies[side]->push = spatial_add(
            touch->bodies[side]->push, touch->responses[0][side], total - touch->push_impulse);
    touch->push_impulse = total;
}

void tarn_contacts_solve(contact_list *list)
{
    for (int i = 0; i < ITERATIONS * list->count; i++) {
        solve_velocity(&list->items[i % list->count]);
        solve_push(&list->items[i % list->count]);
    }
    list->count = 0;
}
