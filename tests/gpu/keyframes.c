/* Keyframes of every section, and poses, in a running world. */
#include "scene/keyframes.h"
#include "core/text.h"
#include "runtime/effects/bottle/bottle.h"
#include "runtime/effects/floats/floats.h"
#include "runtime/effects/obstacle.h"
#include "runtime/state.h"
#include "runtime/view.h"
#include "support/fixture.h"

#define FLUID "[fluid]\ngrid = 16 8\ndye_grid = 32 16\ndye_fade = 0\nvorticity = 0\n"
#define WATER "[water]\nmodel = shallow\nsize = 2 1\ngrid = 16 8\ncaustics = no\n"
#define TANK \
    "[sph]\ntank = 1 1 1\nspacing = 0.125\nmax_particles = 512\n[block under]\nmax = 1 0.5 1\n"
#define SOON "at = 0.05\n"
#define STROKE "position = 0.9 0.5\nto = 1.1 0.5\nuntil = 0.1\n"

/* All the numbers that cannot be keyed, but for times, and sections that are not things. */
static const char FIXED[] =
    "fluid.width water.size water.bed_range picture.position picture.size picture.rotation_degrees "
    "body.mesh_scale body.mesh_offset bottle.mesh_scale bottle.mesh_offset collider.mesh_scale "
    "collider.mesh_offset collider.velocity collider.spin_degrees";
static const char TIMELESS[] = "scene key pose test checkpoint";

/* Scenes that end with a section in which each key has an effect, or each of `only`. %s is the
 * folder of shipped files. */
static const struct {
    const char *kind, *text, *only;
} USES[] = {
    {"splat", FLUID "[splat]\n" STROKE, NULL},
    {"emitter", FLUID "[emitter]\n", NULL},
    {"nozzle", FLUID WATER "[nozzle]\nflow = 0.01\n" SOON, NULL},
    {"wall", FLUID "[wall]\n" STROKE, NULL},
    {"erase", FLUID "[wall]\nradius = 0.3\n[erase]\n" STROKE, NULL},
    {"obstacle", FLUID "[obstacle]\nshape = box\nswing = 0.1 0.1\n",
     "position size rotation_degrees velocity spin_degrees swing period"},
    {"obstacle", FLUID "[obstacle]\n", "radius"},
    {"drop", WATER "[drop]\nradius = 0.2\n" STROKE, NULL},
    {"dig", WATER "[dig]\n" STROKE, NULL},
    {"spring", WATER "[spring]\nflow = 0.01\ndye = 1\n", NULL},
    {"bed", WATER "[bed]\nfile = \"%s/pictures/marble.png\"\nrange = -0.3 -0.1\n" SOON, NULL},
    {"ball", WATER "[ball]\n", NULL},
    {"petals", WATER "[petals]\n", NULL},
    {"body", WATER "[body]\nshape = box\n", NULL},
    {"grab", WATER "[ball]\n[grab]\n" STROKE, NULL},
    {"steer", WATER "[body]\n[steer]\nposition = 1.5 0.5\nto = 1.5 0.6\nuntil = 0.1\nspeed = 0.2\n",
     NULL},
    {"wipe", "[rain]\nsoak_time = 0\n[wipe]\nposition = 0.1 0.1\nto = 0.15 0.1\nuntil = 0.1\n",
     NULL},
    {"collider", TANK "[collider]\nposition = 0.5 0.4 0.5\ndensity = 500\n", NULL},
    {"block", TANK "[block]\nmin = 0.1 0.6 0.1\nmax = 0.4 0.8 0.4\n" SOON, NULL},
    {"spout", TANK "[spout]\nvelocity = 0 -4 0\nradius = 0.2\n", NULL},
    {"drain", TANK "[drain]\nmin = 0.15 0.15 0.15\nmax = 0.4 0.4 0.4\n" SOON, NULL},
    {"push", TANK "[push]\nposition = 0.5 0.3 0.5\nradius = 0.3\nvelocity = 1 0 0\nuntil = 1\n",
     NULL},
    {"bottle", "[bottle]\n", "position rotation"},
    {"hold", "[bottle]\n[hold]\nuntil = 1\n", NULL},
    {"prop", "[bottle]\n[prop]\nmesh = \"%s/meshes/basin.obj\"\n",
     "position rotation mesh_scale mesh_offset"},
};

static bool is_number(const section_key *key)
{
    return key->row && key->row->type != TARN_PARAM_BOOL && key->row->type != TARN_PARAM_CHOICE;
}

static bool is_used_in(int use, const section_kind *kind, const section_key *key)
{
    return strcmp(USES[use].kind, kind->name) == 0 &&
           (!USES[use].only || key_is_listed(USES[use].only, key->name));
}

/* The first table of a live kind goes to the library or the renderer whole. */
TEST(every_number_and_colour_can_be_keyed_but_those_listed)
{
    scene_schema schema = effects_schema();
    for (int i = 0; i < schema.count; i++) {
        const section_kind *kind = schema.kinds[i];
        section_key keys[MAX_SECTION_KEYS];
        for (int k = 0, count = section_keys(kind, keys); k < count; k++) {
            char name[64];
            snprintf(name, sizeof name, "%s.%s", kind->name, keys[k].name);
            bool is_fixed = key_is_listed(FIXED, name) || key_is_listed(TIMELESS, kind->name) ||
                            key_is_listed("at until", keys[k].name);
            bool is_tried = kind->is_live && key_is_in_first_table(kind, &keys[k]);
            for (int use = 0; use < COUNT_OF(USES); use++)
                is_tried = is_tried || is_used_in(use, kind, &keys[k]);
            if (is_number(&keys[k]) && is_fixed != (key_why_not_keyable(kind, &keys[k]) != NULL))
                check_failed(__FILE__, __LINE__, "%s can%s be keyed", name, is_fixed ? "" : "not");
            if (is_number(&keys[k]) && !is_fixed && !is_tried)
                check_failed(__FILE__, __LINE__, "%s needs a scene in USES", name);
        }
    }
}

static uint64_t hash(uint64_t sum, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    return sum;
}

/* Of the state after a few steps, and of what would be drawn. */
static uint64_t outcome_of(const char *text)
{
    struct scene scene;
    file_bytes file = {strdup(text), strlen(text)};
    file_bytes state = {0};
    problem why;
    struct world *world = NULL;
    if (!scene_parse(&scene, effects_schema(), "keyed.ini", &file, NULL, &why) ||
        !(world = world_create(fixture.context, &scene, &why)) ||
        !world_show_time(world, 0.1, &why) || !world_save_state(world, &state, &why))
        check_failed(__FILE__, __LINE__, "%s\n%s", why.text, text);
    uint64_t sum = hash(0, state.bytes, state.size);
    tarn_view view = tarn_view_defaults();
    view.viewport[2] = view.viewport[3] = 16;
    world_aim(world, &view);
    const render_frame *frame = &world->builder.frame;
    for (const render_prop *prop = frame->props; prop != frame->props + frame->prop_count; prop++)
        sum = hash(hash(sum, &prop->model, sizeof prop->model), prop->color, sizeof prop->color);
    world_destroy(world);
    scene_free(&scene);
    free(state.bytes);
    free(file.bytes);
    return sum;
}

/* From the section's own value, to one that share of the slider's length away. */
static uint64_t outcome_keyed(const char *text, const struct section *section,
                              const section_key *key, double share)
{
    struct section *copy = until_test_ends(section_copy(section), free);
    void *params = section_edit_member(copy, key->offset);
    char values[2][TARN_PARAM_TEXT_SIZE];
    tarn_param_format(key->row, params, values[0], sizeof values[0]);
    for (uint32_t i = 0; i < key->row->count; i++) {
        double value = tarn_param_get(key->row, params, i);
        double change = share * (key->row->slider[1] - key->row->slider[0]);
        tarn_param_set(key->row, params, i,
                       value + change > key->row->range[1] ? value - change : value + change);
    }
    tarn_param_format(key->row, params, values[1], sizeof values[1]);
    const char *kind = section->kind->name;
    return outcome_of(
        until_test_ends(string_format("%s[key a]\n%s.%s = %s\n[key b]\nat = 0.04\n%s.%s = %s\n",
                                      text, kind, key->name, values[0], kind, key->name, values[1]),
                        free));
}

TEST(each_keyed_number_changes_what_happens_or_what_is_drawn)
{
    const char *assets = until_test_ends(shipped_path("."), free);
    text_buffer inert = {0};
    for (int use = 0; use < COUNT_OF(USES); use++) {
        const char *hole = strstr(USES[use].text, "%s");
        const char *text =
            !hole ? USES[use].text
                  : until_test_ends(string_format("%.*s%s%s", (int)(hole - USES[use].text),
                                                  USES[use].text, assets, hole + 2),
                                    free);
        const struct scene *scene = new_world("%s", text)->live.origin;
        const struct section *section =
            scene_find(scene, schema_find(&scene->schema, USES[use].kind), "");
        section_key keys[MAX_SECTION_KEYS];
        for (int k = 0, count = section_keys(section->kind, keys); k < count; k++) {
            if (is_used_in(use, section->kind, &keys[k]) &&
                !key_why_not_keyable(section->kind, &keys[k]) &&
                outcome_keyed(text, section, &keys[k], 0) ==
                    outcome_keyed(text, section, &keys[k], 0.15))
                tarn_text_format(&inert, " %s.%s", section->kind->name, keys[k].name);
        }
    }
    if (inert.length > 0)
        check_failed(__FILE__, __LINE__, "keyframes do nothing to%s", inert.chars);
}

static grid dye_of(struct world *world)
{
    named_field field;
    npy_array array = {0};
    problem why;
    require(field_find(&world->live, "fluid.dye", &field, &why) &&
            field_read(world, field, &array, &why));
    return grid_from_floats(until_test_ends(array.values, free), 32, 16, 4);
}

TEST(a_keyed_emitter_pours_as_much_as_one_that_is_not_and_leaves_an_even_line)
{
    struct world *plain = new_world(FLUID "[emitter]\nradius = 0.08\nat = 0.01\nuntil = 0.06\n");
    struct world *keyed = new_world(
        FLUID
        "[emitter]\nradius = 0.08\nat = 0.01\nuntil = 0.06\n[key a]\nemitter.position = 0.2 0.5\n"
        "[key b]\nat = 0.07\nemitter.position = 1.8 0.5\n");
    run_world(plain, 0.1);
    run_world(keyed, 0.1);
    assert_near(grid_sum(dye_of(keyed)) / grid_sum(dye_of(plain)), 1, 2e-3);
    for (int x = 12; x < 19; x++)
        assert_near(at(dye_of(keyed), x, 8)[3] / at(dye_of(keyed), 15, 8)[3], 1, 0.02);
}

TEST(a_keyed_obstacle_has_the_velocity_of_its_path_and_keyed_rates_add_up)
{
    struct world *world = new_world(
        FLUID
        "[obstacle a]\n[obstacle b]\nposition = 0.2 0.5\n[key a]\nobstacle.a.position = 1 0.2\n"
        "obstacle.b.velocity = 0 0\nobstacle.b.spin_degrees = 0\n[key b]\nat = "
        "0.2\nobstacle.a.position = 1 0.6\n"
        "[key c]\nat = 0.2\nease = in\nobstacle.b.velocity = 3 0\nobstacle.b.spin_degrees = 300\n");
    const obstacle_state *obstacles = world_obstacles(world);
    require(obstacles);
    const tarn_obstacle *items = obstacles->items;
    run_world(world, 0.1);
    assert_near(items[0].position[1], 0.4, 1e-6);
    assert_near(items[0].velocity[1], 2, 1e-4);
    run_world(world, 0.3);
    double seconds = 0.2 / 3 + world_time(world) - 0.2;
    assert_near(items[0].velocity[1], 0, 0);
    assert_near(items[1].position[0], 0.2 + 3 * seconds, 1e-5);
    assert_near(items[1].rotation_degrees, 300 * seconds, 1e-3);
}

TEST(a_keyed_body_follows_its_path_and_then_falls)
{
    struct world *world = new_world(
        WATER
        "[body]\n[key a]\nbody.position = 0.5 0.5\nbody.height = 0.5\nbody.rotation = 0 0 0\n"
        "[key b]\nat = 0.2\nbody.position = 0.9 0.3\nbody.height = 0.7\nbody.rotation = 0 60 0\n");
    run_world(world, 0.1);
    tarn_body body = float_body(world, 0);
    assert_below(glms_vec3_distance(float_centre(&body), point3(0.7f, 0.6f, -0.4f)), 3e-3);
    assert_near(body.transform[0], cos(PI / 6), 2e-3);
    run_world(world, 0.3);
    body = float_body(world, 0);
    assert_near(float_centre(&body).x, 0.9, 1e-3);
    assert_near(body.velocity[1], -9.81 * (world_time(world) - 0.2), 0.03);
}

static vec3s point_of(struct world *world, double seconds, vec3s point)
{
    bodies_step(&world->bodies, seconds, 0);
    return pose_point(world->bodies.items[0].now, point);
}

TEST(a_pose_eases_and_turns_about_its_pivot)
{
    static const struct {
        const char *ease;
        double share; /* after a quarter of the time */
    } EASES[] = {{"linear", 0.25}, {"smooth", 0.15625}, {"in", 0.0625}, {"out", 0.4375}};
    for (int i = 0; i < COUNT_OF(EASES); i++) {
        struct world *world = new_world("[bottle a]\nposition = 1 0 0\n[bottle below]\nposition = "
                                        "0 -1 0\n[pose a]\ntarget = a\n"
                                        "[pose b]\ntarget = a\nat = 1\nease = %s\nrotation = 0 0 "
                                        "80\npivot = 0 0.3 0\n[pose c]\ntarget = a\nat = 2\n",
                                        EASES[i].ease);
        double angle = 80 * PI / 180 * EASES[i].share;
        assert_near(point_of(world, 0.25, GLMS_VEC3_ZERO).x, 1 + 0.3 * sin(angle), 1e-6);
        for (int k = 0; k <= 8; k++)
            assert_below(glms_vec3_distance(point_of(world, k / 4.0, point3(0, 0.3f, 0)),
                                            point3(1, 0.3f, 0)),
                         1e-6);
    }
    struct world *world = new_world(
        "[bottle]\n[pose a]\n[pose b]\nat = 1\nrotation = 0 0 180\npivot_from = middle\n");
    vec3s middle = world->bodies.items[0].centre;
    assert_below(glms_vec3_distance(point_of(world, 1, middle), middle), 1e-6);
}

/* Of the corners of its bounds. */
static double gap_to_floor(struct world *world, double seconds)
{
    const struct body *body = &world->bodies.items[0];
    double lowest = INFINITY;
    for (int i = 0; i < 8; i++) {
        vec3s side = point3(i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f);
        lowest =
            fmin(lowest,
                 point_of(world, seconds, glms_vec3_muladd(side, body->half_size, body->centre)).y);
    }
    return lowest - world->bodies.bounds.min.y;
}

TEST(a_bottle_that_turns_over_stays_on_the_table_and_one_that_is_put_down_reaches_it)
{
    static const char *const TURNS[] = {
        "[pose a]\n[pose b]\nat = 1\nrotation = 0 0 180\n",
        "[key a]\nbottle.rotation = 0 0 0\n[key b]\nat = 1\nbottle.rotation = 180 0 0\n"};
    float table = new_world("[bottle]\n")->bodies.bounds.min.y;
    for (int i = 0; i < COUNT_OF(TURNS); i++) {
        struct world *world = new_world("[bottle]\n%s", TURNS[i]);
        assert_near(world->bodies.bounds.min.y, table, 0);
        for (int k = 0; k <= 10; k++)
            assert_near(gap_to_floor(world, k / 10.0), 0, 1e-6);
        assert_below(point_of(world, 1, GLMS_VEC3_ZERO).y, world->bodies.bounds.max.y);
    }
    struct world *world = new_world("[bottle]\n[pose a]\nposition = 0 0.1 0\nrotation = 0 0 "
                                    "60\n[pose b]\nat = 1\nposition = 0 -0.2 0\n");
    assert_above(gap_to_floor(world, 0), 0.2);
    assert_near(gap_to_floor(world, 1), 0, 1e-6);
    assert_near(point_of(world, 1, GLMS_VEC3_ZERO).y, -0.2, 1e-6);
}

GL_TEST_MAIN(
    GL_TEST(every_number_and_colour_can_be_keyed_but_those_listed),
    GL_TEST(each_keyed_number_changes_what_happens_or_what_is_drawn),
    GL_TEST(a_keyed_emitter_pours_as_much_as_one_that_is_not_and_leaves_an_even_line),
    GL_TEST(a_keyed_obstacle_has_the_velocity_of_its_path_and_keyed_rates_add_up),
    GL_TEST(a_keyed_body_follows_its_path_and_then_falls),
    GL_TEST(a_pose_eases_and_turns_about_its_pivot),
    GL_TEST(a_bottle_that_turns_over_stays_on_the_table_and_one_that_is_put_down_reaches_it))
