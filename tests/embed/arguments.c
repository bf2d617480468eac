/* A host's mistakes: deleted or unsuitable GL objects, wrong sizes and counts, and NULL. Each is
 * refused with its name, and the fixture checks that none leaves a GL error. */
#include "support/target.h"

#include <limits.h>
#include <tarn/water_bodies.h>

/* Each call takes a new name, since Tarn's own textures may reuse one. */
static GLuint deleted_texture(void)
{
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glDeleteTextures(1, &name);
    return name;
}

static GLuint square_texture(int side)
{
    return new_texture(grid_random(side, side, 4, 1, 1, 0));
}

static bool can_query_textures(void)
{
    return !fixture.is_gles || fixture.version >= 31;
}

static tarn_fluid *small_fluid(void)
{
    tarn_fluid_params params = plain_fluid(8, 8);
    return new_fluid(&params);
}

static tarn_water *small_water(void)
{
    tarn_water_params params = bare_water();
    params.mode = TARN_WATER_SIMPLE;
    return new_water(&params);
}

static tarn_obstacle mask_of(GLuint texture)
{
    tarn_obstacle obstacle = tarn_obstacle_defaults();
    obstacle.shape = TARN_OBSTACLE_MASK;
    obstacle.mask = texture;
    return obstacle;
}

TEST(every_setter_refuses_a_deleted_texture_and_a_wrong_size)
{
    tarn_fluid *fluid = small_fluid();
    tarn_water *water = small_water();
    tarn_rain *rain = new_rain(NULL);
    tarn_bottle *bottle = new_bottle(NULL);
    uint64_t memory = tarn_context_memory(fixture.context);
    for (int wrong_size = 0; wrong_size <= can_query_textures(); wrong_size++) {
        GLuint bad = wrong_size ? square_texture(4) : deleted_texture();
        const char *why = wrong_size ? "is 4x4; it must be 9x9" : "has been deleted";
        assert_refused(tarn_fluid_replace(fluid, TARN_FLUID_VELOCITY, bad), why);
        assert_refused(tarn_fluid_set_picture(fluid, bad, 9, 9), why);
        assert_refused(tarn_water_set_normal_map(water, bad, 9, 9), why);
        assert_refused(tarn_rain_set_tile(rain, TARN_RAIN_RUNS, bad, 9, 9), why);
        assert_refused(tarn_bottle_set_foam_texture(bottle, bad, 9, 9), why);
    }
    tarn_obstacle obstacle = mask_of(deleted_texture());
    assert_refused(tarn_fluid_set_force(fluid, obstacle.mask, 1), "the force is texture");
    assert_refused(tarn_fluid_set_obstacles(fluid, &obstacle, 1), "obstacle.mask");
    assert_refused(tarn_water_set_obstacles(water, &obstacle, 1), "obstacle.mask");
    assert_int_equal(tarn_context_memory(fixture.context), memory);
    assert_below(grid_largest(read_fluid(fluid, TARN_FLUID_U)), 0);

    if (!can_query_textures()) {
        grid halves = grid_from_floats((const float[]){1, 3}, 2, 1, 1);
        assert_ok(tarn_fluid_replace(fluid, TARN_FLUID_DYE, new_texture(halves)));
        grid stretched = read_fluid(fluid, TARN_FLUID_DYE);
        assert_near(*at(stretched, 3, 4) + *at(stretched, 4, 4), 4, 1e-3);
    }
}

TEST(a_texture_that_is_deleted_while_it_is_set_is_reported)
{
    tarn_fluid *fluid = small_fluid();
    GLuint force = square_texture(2);
    tarn_obstacle obstacle = mask_of(square_texture(2));
    assert_ok(tarn_fluid_set_force(fluid, force, 1));
    assert_ok(tarn_fluid_set_obstacles(fluid, &obstacle, 1));
    glDeleteTextures(1, &force);
    assert_refused(tarn_fluid_step(fluid, 0.01), "the force is texture");
    assert_ok(tarn_fluid_set_force(fluid, 0, 1));
    assert_ok(tarn_fluid_step(fluid, 0.01));

    glDeleteTextures(1, &obstacle.mask);
    tarn_fluid_params params = plain_fluid(10, 10);
    assert_ok(tarn_fluid_set_params(fluid, &params));
    assert_mentions(tarn_context_error(fixture.context)->text, "obstacle.mask");
    assert_below(grid_largest(read_fluid(fluid, TARN_FLUID_SOLID)), 0);
}

typedef struct drawn_effects {
    tarn_ink *ink;
    tarn_water *water;
    tarn_rain *rain;
    tarn_bottle *bottle;
    tarn_sph *sph;
} drawn_effects;

static drawn_effects new_effects(void)
{
    tarn_sph_params few = tarn_sph_defaults();
    few.max_particles = 64;
    few.spacing = 0.2f;
    return (drawn_effects){new_ink(NULL), small_water(), new_rain(NULL), new_bottle(NULL),
                           new_sph(&few)};
}

static const tarn_param_table *(*const INPUT_TABLES[])(void) = {
    tarn_ink_inputs_table, tarn_water_inputs_table, tarn_rain_inputs_table,
    tarn_bottle_inputs_table, tarn_sph_inputs_table};

static tarn_status draw(const drawn_effects *all, int which, const void *inputs,
                        const tarn_view *view)
{
    switch (which) {
    case 0:
        return tarn_ink_draw(all->ink, inputs, view);
    case 1:
        return tarn_water_draw(all->water, inputs, view);
    case 2:
        return tarn_rain_draw(all->rain, inputs, view);
    case 3:
        return tarn_bottle_draw(all->bottle, inputs, view);
    default:
        return tarn_sph_draw(all->sph, inputs, view);
    }
}

TEST(every_draw_refuses_a_deleted_input_and_a_framebuffer_that_cannot_be_drawn_into)
{
    drawn_effects all = new_effects();
    tarn_view view = view_of(new_target(8, 8, GL_RGBA8, 0));
    for (int which = 0; which < COUNT_OF(INPUT_TABLES); which++) {
        const tarn_param_table *table = INPUT_TABLES[which]();
        void *inputs = scratch(1, table->struct_size);
        for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
            if (row->type != TARN_PARAM_OBJECT)
                continue;
            tarn_params_init(table, inputs, table->struct_size);
            tarn_param_set(row, inputs, 0, deleted_texture());
            assert_refused(draw(&all, which, inputs, &view), row->key);
        }
        tarn_view broken = view;
        glGenFramebuffers(1, &broken.framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, broken.framebuffer);
        assert_refused(draw(&all, which, NULL, &broken), "incomplete");
        glDeleteFramebuffers(1, &broken.framebuffer);
        assert_refused(draw(&all, which, NULL, &broken), "has been deleted");
        assert_refused(draw(&all, which, NULL, NULL), "view.viewport");
    }
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.velocity = deleted_texture();
    assert_refused(tarn_water_step(all.water, &inputs, 0.01), "velocity");
    assert_refused(tarn_water_draw_caustics(all.water, &inputs), "velocity");
}

TEST(a_texture_of_the_wrong_kind_is_refused)
{
    tarn_water *water = small_water();
    tarn_view view = view_of(new_target(8, 8, GL_RGBA8, 0));
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.environment = square_texture(2);
    assert_refused(tarn_water_draw(water, &inputs, &view), "is not a cube map");
    bool can_query_target = !fixture.is_gles && fixture.version >= 45;
    assert_int_equal(glGetError(), can_query_target ? GL_NO_ERROR : GL_INVALID_OPERATION);
    if (!can_query_textures())
        return;

    inputs.dye = inputs.environment;
    inputs.environment = 0;
    glBindTexture(GL_TEXTURE_2D, inputs.dye);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, 2, 2, 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE, NULL);
    assert_refused(tarn_water_draw(water, &inputs, &view), "integer format");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, 0, 0, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
    assert_refused(tarn_water_draw(water, &inputs, &view), "has no image");
}

TEST(a_pick_with_null_or_nan_finds_nothing)
{
    drawn_effects all = new_effects();
    tarn_view view = view_of(new_target(8, 8, GL_RGBA8, 0));
    look_at(&view, (vec3s){{0, 1, 1}}, (vec3s){{0, 0.03f, 0}}, 30);
    float found[3];
    for (int wrong = -1; wrong < 5; wrong++) {
        const drawn_effects *effects = wrong == 0 ? &(drawn_effects){0} : &all;
        const tarn_view *seen = wrong == 1 ? NULL : &view;
        const float *screen = wrong == 2 ? NULL : (const float[]){0.5f, wrong == 3 ? NAN : 0.5f};
        float *position = wrong == 4 ? NULL : found;
        assert_int_equal(tarn_ink_pick(effects->ink, seen, screen, position), wrong < 0);
        assert_int_equal(tarn_rain_pick(effects->rain, seen, screen, position), wrong < 0);
        assert_int_equal(tarn_water_pick(effects->water, seen, screen, position), wrong < 0);
        assert_int_equal(tarn_bottle_pick(effects->bottle, seen, screen, position), wrong < 0);
    }
}

TEST(null_for_an_array_or_a_result_is_refused)
{
    drawn_effects all = new_effects();
    tarn_fluid *fluid = small_fluid();
    require(tarn_fluid_stroke(fluid, NULL, NULL) && tarn_water_stroke(all.water, NULL, NULL) &&
            tarn_rain_stroke(all.rain, NULL, NULL));
    require(tarn_fluid_set_obstacles(fluid, NULL, 1) &&
            tarn_water_set_obstacles(all.water, NULL, 1));
    require(tarn_fluid_set_probes(fluid, NULL, 1) && !tarn_fluid_read_probes(fluid, NULL, 1));
    require(tarn_fluid_get_params(fluid, NULL) && tarn_ink_get_params(all.ink, NULL));
    require(tarn_fluid_read(fluid, TARN_FLUID_U, NULL, 72) &&
            tarn_fluid_write(fluid, TARN_FLUID_U, NULL, 72));
    require(tarn_rain_write(all.rain, TARN_RAIN_DROPS, NULL, 4));
    require(tarn_water_get_cameras(all.water, NULL, NULL, NULL));
    require(tarn_bottle_move(all.bottle, NULL) && tarn_bottle_teleport(all.bottle, NULL));
    require(tarn_bottle_set_mesh(all.bottle, NULL, 4, NULL, 4) &&
            tarn_bottle_draw_shadow(all.bottle, NULL));
    require(tarn_sph_move(all.sph, NULL) && tarn_sph_set_colliders(all.sph, NULL, 1));

    const tarn_param_table *table = tarn_ink_table();
    require(tarn_params_check(table, NULL, NULL) && tarn_param_check(table, NULL, NULL, NULL));
    require(tarn_param_get(NULL, NULL, 0) == 0 && tarn_clock_advance(NULL, 1) == 0 &&
            tarn_clock_fraction(NULL) == 0);
    tarn_param_set(table->rows, NULL, 0, 1);
    tarn_params_init(table, NULL, table->struct_size);
    tarn_palette_color(TARN_PALETTE_EMBER, 0, NULL);
}

/* The most is taken. One more is refused with the limit, and so is far more, before it is read. */
#define assert_limit(call, most)                        \
    for (int past = 0; past < 3; past++) {              \
        int count = past < 2 ? (most) + past : INT_MAX; \
        if (past == 0)                                  \
            assert_ok(call);                            \
        else                                            \
            assert_refused(call, TEXT_OF(most));        \
    }

static void *repeated(const void *item, size_t size, int count)
{
    char *items = scratch((size_t)count + 1, size);
    for (size_t i = 0; i <= (size_t)count; i++)
        memcpy(items + i * size, item, size);
    return items;
}

TEST(each_list_takes_as_many_as_its_header_says_and_no_more)
{
    drawn_effects all = new_effects();
    tarn_fluid *fluid = small_fluid();
    const float *zeros = scratch((size_t)2 * (TARN_SPH_MAX_HEIGHT_MAP_SIDE + 1), sizeof(float));
    tarn_obstacle obstacle = tarn_obstacle_defaults();
    const tarn_obstacle *obstacles = repeated(&obstacle, sizeof obstacle, TARN_MAX_OBSTACLES);
    assert_limit(tarn_fluid_set_obstacles(fluid, obstacles, count), TARN_MAX_OBSTACLES);
    assert_limit(tarn_water_set_obstacles(all.water, obstacles, count), TARN_MAX_OBSTACLES);
    assert_limit(tarn_fluid_set_probes(fluid, zeros, count), TARN_FLUID_MAX_PROBES);
    assert_limit(tarn_water_set_probes(all.water, zeros, count), TARN_WATER_MAX_PROBES);
    assert_limit(tarn_fluid_set_palette(fluid, zeros, count), 16);
    assert_limit(tarn_ink_set_palette(all.ink, zeros, count), 16);
    assert_limit(tarn_sph_set_height_map(all.sph, zeros, count, 2), TARN_SPH_MAX_HEIGHT_MAP_SIDE);

    tarn_spring spring = tarn_spring_defaults();
    const tarn_spring *springs = repeated(&spring, sizeof spring, TARN_WATER_MAX_SPRINGS);
    tarn_water_params params = bare_water();
    params.model = TARN_WATER_SHALLOW;
    params.ripples = 1;
    tarn_water *lake = new_water(&params);
    assert_limit(tarn_water_set_springs(lake, springs, count), TARN_WATER_MAX_SPRINGS);
    tarn_collider collider = tarn_collider_defaults();
    const tarn_collider *colliders = repeated(&collider, sizeof collider, TARN_SPH_MAX_COLLIDERS);
    assert_limit(tarn_sph_set_colliders(all.sph, colliders, count), TARN_SPH_MAX_COLLIDERS);
}

TEST(a_mesh_with_too_many_triangles_is_refused_before_it_is_read)
{
    drawn_effects all = new_effects();
    static const float POINTS[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    static const uint32_t FACE[] = {0, 1, 2};
    for (int far = 0; far < 2; far++) {
        assert_refused(tarn_bottle_set_mesh(all.bottle, POINTS, 3, FACE,
                                            far ? INT_MAX : TARN_BOTTLE_MAX_TRIANGLES + 1),
                       TEXT_OF(TARN_BOTTLE_MAX_TRIANGLES));
        assert_refused(tarn_water_set_mesh(all.water, 0, POINTS, 3, FACE,
                                           far ? INT_MAX : TARN_WATER_MAX_TRIANGLES + 1),
                       TEXT_OF(TARN_WATER_MAX_TRIANGLES));
        assert_refused(tarn_sph_set_mesh(all.sph, 0, POINTS, 3, FACE,
                                         far ? INT_MAX : TARN_SPH_MAX_TRIANGLES + 1),
                       TEXT_OF(TARN_SPH_MAX_TRIANGLES));
    }
    assert_refused(tarn_water_set_mesh(all.water, TARN_WATER_MAX_MESHES, POINTS, 3, FACE, 1),
                   "0 to 15");
    assert_refused(tarn_sph_set_mesh(all.sph, TARN_SPH_MAX_MESHES, POINTS, 3, FACE, 1), "0 to 15");
}

/* As wglGetProcAddress does on some drivers. */
static tarn_gl_function get_proc_without_gl_1_1(void *user, const char *name)
{
    const uintptr_t *failure = user;
    tarn_gl_function found = headless_get_proc(NULL, name);
    if (strcmp(name, "glGetString") == 0)
        memcpy(&found, failure, sizeof found);
    return found;
}

TEST(a_loader_without_gl_1_1_is_named_as_the_cause)
{
    for (uintptr_t failure = UINTPTR_MAX; failure != 4; failure++) {
        tarn_error error;
        require(!tarn_context_create(get_proc_without_gl_1_1, &failure, NULL, &error));
        assert_mentions(error.text, "wglGetProcAddress");
        require(!strstr(error.text, "no GL context"));
    }
}

GL_TEST_MAIN(
    GL_TEST(a_loader_without_gl_1_1_is_named_as_the_cause),
    GL_TEST(every_setter_refuses_a_deleted_texture_and_a_wrong_size),
    GL_TEST(a_texture_that_is_deleted_while_it_is_set_is_reported),
    GL_TEST(every_draw_refuses_a_deleted_input_and_a_framebuffer_that_cannot_be_drawn_into),
    GL_TEST(a_texture_of_the_wrong_kind_is_refused), GL_TEST(a_pick_with_null_or_nan_finds_nothing),
    GL_TEST(each_list_takes_as_many_as_its_header_says_and_no_more),
    GL_TEST(a_mesh_with_too_many_triangles_is_refused_before_it_is_read),
    GL_TEST(null_for_an_array_or_a_result_is_refused))
