#include "effects/water/bodies/collisions.h"
#include "effects/water/bodies/ground.h"

#define SLOP 0.002f     /* of a body's radius */
#define MARGIN 0.02f    /* likewise: a gap that counts, however slow the body */
#define SPEED_GAIN 1.5f /* another contact may speed a body up within the step */

/* A body as one step's contacts see it. */
typedef struct collider {
    water_body *body;
    placed_hull placed;
    vec3s middle;
    float reach; /* the widest gap that it can close */
    contact_list *list;
    float dt;
} collider;

static collider collider_of(water_bodies *bodies, water_body *body, float dt)
{
    return (collider){body,
                      {body->shape, body_frame(body)},
                      body_middle(body),
                      SPEED_GAIN * body_speed(body) * dt + MARGIN * body->shape->radius,
                      &bodies->contacts,
                      dt};
}

static void add_contacts(const collider *first, const manifold *found, rigid_body *second,
                         const tarn_body *material)
{
    const tarn_body *own = &first->body->spec;
    tarn_contacts_add(first->list, found, &first->body->rigid, second,
                      (contact_material){sqrtf(own->friction * material->friction),
                                         fmaxf(own->restitution, material->restitution),
                                         SLOP * first->body->shape->radius},
                      first->dt);
}

static void collide_with(const collider *first, distance_function distance, const void *geometry,
                         rigid_body *second)
{
    manifold found = {.reach = first->reach};
    tarn_manifold_find(&found, &first->placed, distance, geometry);
    add_contacts(first, &found, second, &first->body->spec);
}

static bool is_near(const collider *first, distance_function distance, const void *geometry)
{
    vec3s normal;
    return distance(geometry, first->middle, &normal) < first->body->shape->radius + first->reach;
}

typedef struct plane {
    vec3s point, normal;
} plane;

static float plane_distance(const void *geometry, vec3s point, vec3s *normal)
{
    const plane *side = geometry;
    *normal = side->normal;
    return glms_vec3_dot(side->normal, glms_vec3_sub(point, side->point));
}

/* A domain that follows a player has no walls for bodies. */
static void collide_with_basin(const tarn_water *water, const collider *first, rigid_body *fixed)
{
    const tarn_water_params *params = &water->params;
    const ground_patch *ground = &first->body->ground;
    for (int side = 0; side < 4 && !water->is_following; side++) {
        plane wall = {water_to_world(params, side % 2 ? params->size : (const float[]){0, 0}),
                      glms_vec3_scale(water_axis(params, side / 2), side % 2 ? -1 : 1)};
        bool is_wall = water_edge(params, side) == TARN_WATER_EDGE_WALL &&
                       (params->ripples || params->draw_distance == 0);
        if (is_wall && is_near(first, plane_distance, &wall))
            collide_with(first, plane_distance, &wall, fixed);
    }
    plane bottom = {point3(0, params->origin[1] - params->depth, 0), GLMS_YUP};
    if (ground->reach == 0 && is_near(first, plane_distance, &bottom))
        collide_with(first, plane_distance, &bottom, fixed);
    if (ground->reach > 0 &&
        first->middle.y - first->body->shape->radius - first->reach < ground->highest)
        collide_with(first, tarn_ground_distance, ground, fixed);
    if (ground->has_walls)
        collide_with(first, tarn_ground_wall_distance, ground, fixed);
}

/* A circle or a box, as a prism with no top or bottom. */
typedef struct prism {
    const tarn_obstacle *obstacle;
    rigid_body rigid;
} prism;

static float prism_distance(const void *geometry, vec3s point, vec3s *normal)
{
    const prism *solid = geometry;
    const tarn_obstacle *obstacle = solid->obstacle;
    vec3s offset = glms_vec3_sub(point, solid->rigid.place.position);
    offset.y = 0;
    if (obstacle->shape == TARN_OBSTACLE_CIRCLE) {
        *normal = normalize_or(offset, GLMS_XUP);
        return glms_vec3_norm(offset) - obstacle->radius;
    }
    float distance =
        tarn_box_distance(point3(obstacle->size[0] / 2, FLT_MAX, obstacle->size[1] / 2),
                          pose_inverse_rotate(solid->rigid.place, offset), normal);
    *normal = glms_mat3_mulv(solid->rigid.place.rotation, *normal);
    return distance;
}

static prism prism_of(const tarn_water_params *params, const tarn_obstacle *obstacle)
{
    float degrees = fmodf(params->rotation_degrees, 360) + fmodf(obstacle->rotation_degrees, 360);
    return (prism){obstacle,
                   {.place = tarn_pose_from_euler(water_to_world(params, obstacle->position).raw,
                                                  (const float[]){0, degrees, 0}),
                    .velocity = {water_direction(params, obstacle->velocity),
                                 point3(0, to_radians(obstacle->spin_degrees), 0)}}};
}

/* A mask collides as the ground patch's walls instead. */
static void collide_with_obstacle(const collider *first, prism *solid)
{
    const tarn_obstacle *obstacle = solid->obstacle;
    if (obstacle->shape == TARN_OBSTACLE_MASK || !is_near(first, prism_distance, solid))
        return;
    float width = obstacle->shape == TARN_OBSTACLE_CIRCLE
                      ? 2 * obstacle->radius
                      : fmaxf(obstacle->size[0], obstacle->size[1]);
    if (width < 2 * first->body->shape->cell_width && first->body->shape->shape != HULL_SPHERE) {
        manifold found = {.reach = first->reach};
        vec3s post = solid->rigid.place.position;
        tarn_manifold_find_sphere(&found, &first->placed, point3(post.x, first->middle.y, post.z),
                                  width / 2);
        add_contacts(first, &found, &solid->rigid, &first->body->spec);
    } else {
        collide_with(first, prism_distance, solid, &solid->rigid);
    }
}

static bool may_collide(const collider *a, const collider *b)
{
    return a->body->spec.collides && b->body->spec.collides &&
           glms_vec3_distance(a->middle, b->middle) <
               a->body->shape->radius + b->body->shape->radius + a->reach + b->reach;
}

/* Each one's points are tried against the other. A sphere needs only its centre. */
static void collide_pair(const collider *a, const collider *b)
{
    for (int turn = 0; turn < 2; turn++) {
        const collider *first = turn ? b : a;
        const collider *second = turn ? a : b;
        if (second->body->shape->shape == HULL_SPHERE &&
            (turn || first->body->shape->shape != HULL_SPHERE))
            continue;
        manifold found = {.reach = a->reach + b->reach};
        tarn_manifold_find(&found, &first->placed, tarn_placed_hull_distance, &second->placed);
        add_contacts(first, &found, &second->body->rigid, &second->body->spec);
    }
}

static int list_colliders(water_bodies *bodies, float dt, collider list[TARN_WATER_MAX_BODIES])
{
    int count = 0;
    EACH_BODY (bodies, body)
        list[count++] = collider_of(bodies, body, dt);
    return count;
}

void tarn_bodies_wake_neighbors(water_bodies *bodies, float dt)
{
    collider list[TARN_WATER_MAX_BODIES];
    int count = list_colliders(bodies, dt, list);
    for (int i = 0; i < count; i++) {
        if (body_speed(list[i].body) <= body_calm_speed(list[i].body))
            continue;
        for (int j = 0; j < count; j++) {
            if (may_collide(&list[i], &list[j]))
                list[j].body->calm_time = 0;
        }
    }
}

void tarn_bodies_collide(tarn_water *water, float dt)
{
    collider list[TARN_WATER_MAX_BODIES];
    prism solids[TARN_MAX_OBSTACLES];
    rigid_body fixed = {.place = POSE_IDENTITY};
    int count = list_colliders(water->bodies, dt, list);
    for (int i = 0; i < water->obstacles.count; i++)
        solids[i] = prism_of(&water->params, &water->obstacles.items[i]);

    for (int i = 0; i < count; i++) {
        bool is_free = body_is_free(list[i].body);
        if (is_free)
            collide_with_basin(water, &list[i], &fixed);
        for (int j = 0; j < water->obstacles.count && is_free; j++)
            collide_with_obstacle(&list[i], &solids[j]);
        for (int j = 0; j < i; j++) {
            if ((is_free || body_is_free(list[j].body)) && may_collide(&list[i], &list[j]))
                collide_pair(&list[i], &list[j]);
        }
    }
    tarn_contacts_solve(&water->bodies->contacts);
}
