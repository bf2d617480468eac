/* [ball], [petals] and [body], and the events that lead them: [grab] and [steer]. */
#include "runtime/effects/floats/floats.h"
#include "scene/keyframes.h"

#define BOAT_DENSITY 230.0f

static const char *const SHAPES[] = {"box", "sphere", "mesh", "boat", NULL};

/* clang-format off */
#define PARAMS ball_params
static const tarn_param BALL_ROWS[] = {
    {PARAM_POINT(position, "Where it starts in the domain.")},
    {PARAM(FLOAT, radius), {0.1}, {1e-4, 1e4}, {0.03, 0.3}, "m", "The radius of the ball."},
    {PARAM(FLOAT, velocity), {0, 0}, {-100, 100}, {-1, 1}, "m/s", "The velocity that it starts with."},
    {PARAM_COLOR(color, 0.92, 0.2, 0.14, "The colour of its stripes.")},
    {PARAM(FLOAT, density), {282}, {50, 1000}, {50, 600}, "kg/m³",
        "Its mass over its volume. A lighter ball floats higher."},
};
LOCAL_TABLE(ball_table, "ball", BALL_ROWS)
#undef PARAMS

#define PARAMS petal_params
static const tarn_param PETAL_ROWS[] = {
    {PARAM(INT, count), {12}, {0, MAX_PETALS}, {0, 60}, "", "How many there are. One in four is a leaf."},
    {PARAM(FLOAT, size), {0.06}, {1e-4, 1e4}, {0.02, 0.2}, "m", "The length of a petal."},
    {PARAM_COLOR(color, 1, 0.62, 0.74, "The colour of the petals.")},
};
LOCAL_TABLE(petal_table, "petals", PETAL_ROWS)
#undef PARAMS

#define PARAMS body_params
static const tarn_param BODY_ROWS[] = {
    {PARAM_CHOICE(shape, BODY_BOX, SHAPES,
        "The shape of its hull. The default is mesh with a `mesh`, and sphere with only a `radius`.")},
    {PARAM(FLOAT, size), {0.2, 0.2, 0.2}, {1e-4, 1e3}, {0.02, 1}, "m",
        "The size of a box or a boat: x, up, and z. A boat's default is 2.6 0.55 1.15."},
    {PARAM(FLOAT, radius), {0.1}, {1e-4, 1e3}, {0.02, 0.5}, "m", "The radius of a sphere."},
    {PARAM(FLOAT, density), {500}, {0, 1e5}, {50, 3000}, "kg/m³",
        "Its mass over the whole hull's volume. Water's is 1000, and a boat's 230. 0 fixes it in place."},
    {PARAM_POINT(position, "Where its centre starts in the domain.")},
    {PARAM(FLOAT, height), {0}, {-1e4, 1e4}, {-1, 2}, "m", "How far above the rest level its centre starts."},
    {PARAM(FLOAT, rotation), {0, 0, 0}, {-1e6, 1e6}, {-180, 180}, "°",
        "How it is turned at the start: about x, then up, then z."},
    {PARAM(FLOAT, velocity), {0, 0}, {-100, 100}, {-2, 2}, "m/s",
        "The velocity that it starts with, in the domain."},
    {PARAM(FLOAT, vertical_velocity), {0}, {-100, 100}, {-5, 5}, "m/s",
        "The upward velocity that it starts with."},
    {PARAM(FLOAT, center_of_mass), {0, 0, 0}, {-1e4, 1e4}, {-0.3, 0.3}, "m",
        "How far its centre of mass is from the hull's centroid. A boat's default is a fifth of its height "
        "lower."},
    {PARAM(FLOAT, drag), {1, 1, 1}, {0, 100}, {0, 2}, "",
        "Its drag coefficients, along its own axes. A boat's default is 0.15 1 2."},
    {PARAM(FLOAT, friction), {0.5}, {0, 10}, {0, 1}, "",
        "Its friction against the bed, walls and other bodies."},
    {PARAM(FLOAT, restitution), {0.2}, {0, 1}, {0, 1}, "", "The share of its speed that it keeps in a bounce."},
    {PARAM(FLOAT, wake), {1}, {0, 10}, {0, 2}, "",
        "How hard it pushes the water back, which makes its waves. 1 is true to life."},
    {PARAM_COLOR(color, 0.78, 0.6, 0.38,
        "The colour that it is drawn in. By default what sinks is grey, and a boat red.")},
};
LOCAL_TABLE(body_table, "body", BODY_ROWS)
#undef PARAMS

#define PARAMS goal_params
static const tarn_param GRAB_ROWS[] = {
    {PARAM_POINT(position, "The point of the domain that it is pulled to.")},
};
LOCAL_TABLE(grab_table, "grab", GRAB_ROWS)

static const tarn_param STEER_ROWS[] = {
    {PARAM_POINT(position, "The point of the domain that it heads for.")},
    {PARAM(FLOAT, speed), {1.5}, {0, 100}, {0, 4}, "m/s",
        "The speed that it is driven at, through the water."},
};
LOCAL_TABLE(steer_table, "steer", STEER_ROWS)
/* clang-format on */

const section_kind BALL_SECTION = {
    .name = "ball",
    .help = "A beach ball that floats on the water.",
    .size = sizeof(ball_section),
    .tables = {SECTION_TABLE(ball_section, params, ball_table)},
    .needs = &WATER_SECTION,
};

const section_kind PETAL_SECTION = {
    .name = "petals",
    .help = "Petals and leaves that ride the flow.",
    .size = sizeof(petal_section),
    .tables = {SECTION_TABLE(petal_section, params, petal_table)},
    .needs = &WATER_SECTION,
};

static void default_vector(const struct section *section, const char *key, float member[3],
                           vec3s value)
{
    if (!section_gives(section, key))
        memcpy(member, value.raw, sizeof value.raw);
}

void body_set_defaults(body_section *body)
{
    const struct section *section = &body->event.base;
    body_params *params = &body->params;
    if (params->shape == BODY_BOAT) {
        set_default(section, "density", &params->density, BOAT_DENSITY);
        default_vector(section, "size", params->size, point3(2.6f, 0.55f, 1.15f));
        default_vector(section, "center_of_mass", params->center_of_mass,
                       point3(0, -params->size[1] / 5, 0));
        default_vector(section, "drag", params->drag, point3(0.15f, 1, 2));
        default_vector(section, "color", params->color, point3(0.7f, 0.14f, 0.1f));
    } else if (params->density > SINKING_DENSITY) {
        default_vector(section, "color", params->color, point3(0.55f, 0.54f, 0.52f));
    }
}

static bool complete_body(struct scene *scene, struct section *section, problem *why)
{
    body_section *body = (body_section *)section;
    bool has_mesh = body->mesh.file != NULL;
    if (!section_gives(section, "shape") && has_mesh)
        body->params.shape = BODY_MESH;
    else if (!section_gives(section, "shape") && section_gives(section, "radius") &&
             !section_gives(section, "size"))
        body->params.shape = BODY_SPHERE;
    body_set_defaults(body);
    if (body->params.shape == BODY_BOAT && keyframes_have_track(scene, section, "size"))
        return REFUSE(scene, section, "size", why,
                      "a boat's size cannot be keyed, since its hull is built at the start");
    const tarn_water_params *water = section_params(scene_first(scene, &WATER_SECTION));
    const float *place = body->params.position;
    if (!scene_has_land(scene) &&
        (fminf(place[0], place[1]) < 0 || place[0] > water->size[0] || place[1] > water->size[1]))
        return REFUSE(scene, section, "position", why,
                      "%g %g is outside the pool, which is %g by %g m", place[0], place[1],
                      water->size[0], water->size[1]);
    return has_mesh == (body->params.shape == BODY_MESH) ||
           REFUSE(scene, section, has_mesh ? "mesh" : "shape", why,
                  "shape = mesh and mesh = FILE go together, and this has only one of them");
}

const section_kind BODY_SECTION = {
    .name = "body",
    .help = "Something that floats or sinks. With `at`, it is thrown in then.",
    .size = sizeof(body_section),
    .is_named = true,
    .timing = EVENT_BRIEF,
    .tables = {SECTION_TABLE(body_section, params, body_table),
               SECTION_TABLE(body_section, event.span, event_moment_table),
               SECTION_TABLE(body_section, frame, mesh_frame_table)},
    .texts = {TEXT_KEY(body_section, mesh, TEXT_MESH,
                       "The hull's model, which is centred. An open one counts as decked."),
              MESH_OBJECT_KEY(body_section)},
    .needs = &WATER_SECTION,
    .fixed_keys = "mesh_scale mesh_offset",
    .complete = complete_body,
};

static bool complete_goal(struct scene *scene, struct section *section, problem *why)
{
    const char *target = ((goal_section *)section)->target.text;
    if (target)
        return scene_find(scene, &BODY_SECTION, target) ||
               REFUSE(scene, section, "target", why, "the scene has no [body %.60s]", target);
    bool has_ball = section->kind == &GRAB_SECTION && scene_first(scene, &BALL_SECTION);
    const struct section *first = scene_first(scene, &BODY_SECTION);
    if (has_ball || (first && !first->next))
        return true;
    return first
               ? REFUSE(scene, section, "", why,
                        "the scene has several bodies, so name one: target = %.60s", first->name)
               : REFUSE(scene, section, "", why, "[%s] needs a %s[body] section",
                        section->kind->name, section->kind == &GRAB_SECTION ? "[ball] or a " : "");
}

const section_kind GRAB_SECTION = {
    .name = "grab",
    .help = "Holds the ball or a body from `at` to `until`, and drags it if there is a `to`.",
    EVENT_KIND(goal_section, grab_table, event_stroke_table, EVENT_BRIEF),
    .texts = {TEXT_KEY(goal_section, target, TEXT_NAME,
                       "The name of the body to hold. By default the ball, or the only body.")},
    .complete = complete_goal,
};

const section_kind STEER_SECTION = {
    .name = "steer",
    .help = "Drives a body along its x from `at` to `until`, toward a point that moves if there is "
            "a `to`.",
    EVENT_KIND(goal_section, steer_table, event_stroke_table, EVENT_BRIEF),
    .texts = {TEXT_KEY(goal_section, target, TEXT_NAME,
                       "The name of the body to drive. Needed only among several.")},
    .complete = complete_goal,
};
