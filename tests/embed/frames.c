/* Drawing into a host's frame, and lending results to its shaders. */
#include "core/color.h"
#include "embed/gl_state.h"
#include "support/target.h"

#define SIDE 32

typedef struct canvas_case {
    GLenum format;
    int samples;
    tarn_encoding encoding;
    bool flipped;
    int corner; /* of the viewport, in a target that is that much larger */
} canvas_case;

/* Effect 0 is simple water, which has a smooth colour, and 1 is ink. Returns sRGB values. */
static grid draw_case(int effect, canvas_case canvas)
{
    target *frame =
        new_target(SIDE + canvas.corner, SIDE + canvas.corner, canvas.format, canvas.samples);
    tarn_view view = view_of(frame);
    memcpy(view.viewport, (const int[]){canvas.corner, canvas.corner, SIDE, SIDE},
           sizeof view.viewport);
    look_at(&view, (vec3s){{1, 0.6f, 0}}, (vec3s){{1, 0, -0.4f}}, 25);
    view.encoding = (int32_t)canvas.encoding;
    view.flip_y = canvas.flipped;
    view.tone_map = 1;
    GLuint dye = new_texture(grid_random(4, 4, 4, 0.2f, 0.9f, 0));
    tarn_water_params params = bare_water();
    params.mode = TARN_WATER_SIMPLE;
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.dye = dye;
    assert_ok(effect ? tarn_ink_draw(new_ink(NULL),
                                     &(tarn_ink_inputs){sizeof(tarn_ink_inputs), .dye = dye}, &view)
                     : tarn_water_draw(new_water(&params), &inputs, &view));

    grid stored = read_target(frame);
    bool holds_linear = canvas.encoding == TARN_ENCODING_LINEAR && canvas.format != GL_SRGB8_ALPHA8;
    grid encoded = grid_make(SIDE, SIDE, 3);
    EACH_CELL (encoded, x, y) {
        for (int i = 0; i < 3; i++) {
            double value = at(stored, canvas.corner + x,
                              canvas.corner + (canvas.flipped ? SIDE - 1 - y : y))[i];
            at(encoded, x, y)[i] = holds_linear ? tarn_srgb_encode((float)value) : value;
        }
    }
    if (canvas.corner)
        assert_below(
            at(stored, canvas.corner - 1, SIDE)[3] + at(stored, SIDE, canvas.corner - 1)[3], 0);
    return encoded;
}

TEST(every_kind_of_target_gets_the_same_picture)
{
    static const canvas_case CASES[] = {{GL_RGBA8, 0, TARN_ENCODING_SRGB, false, 5},
                                        {GL_SRGB8_ALPHA8, 0, TARN_ENCODING_SRGB, true, 0},
                                        {GL_SRGB8_ALPHA8, 0, TARN_ENCODING_LINEAR, false, 0},
                                        {GL_RGBA16F, 4, TARN_ENCODING_LINEAR, true, 3},
                                        {GL_RGBA8, 4, TARN_ENCODING_SRGB, false, 0}};
    for (int effect = 0; effect < 2; effect++) {
        grid expected =
            draw_case(effect, (canvas_case){GL_RGBA32F, 0, TARN_ENCODING_LINEAR, false, 0});
        assert_above(fabs(*at(expected, 16, 2) - *at(expected, 16, 29)), 0.01);
        for (int i = 0; i < COUNT_OF(CASES); i++)
            assert_below(grid_distance(draw_case(effect, CASES[i]), expected), 1.5 / 255);
    }
}

TEST(water_writes_the_depth_that_the_hosts_matrices_give)
{
    for (int kind = 0; kind < 4; kind++) {
        target *frame = new_target(33, 33, GL_RGBA8, 0);
        tarn_view view = view_of(frame);
        view.reversed_depth = kind % 2;
        view.zero_to_one = kind / 2;
        look_at(&view, (vec3s){{1, 2, -0.5f}}, (vec3s){{1, 0, -0.5f}}, 20);
        float sign = view.reversed_depth ? -1 : 1;
        matrix_store(glms_mat4_mul(view.zero_to_one ? matrix_of_depth(sign / 2, 0.5f)
                                                    : matrix_of_depth(sign, 0),
                                   matrix_load(view.projection)),
                     view.projection);
        clear_target(frame, (const float[4]){0}, view.reversed_depth ? 0 : 1);
        tarn_water_params params = bare_water();
        params.mode = TARN_WATER_SIMPLE;
        assert_ok(tarn_water_draw(new_water(&params), NULL, &view));

        target *copy = new_target(33, 33, GL_RGBA32F, 0);
        host_pass(copy, "", "void main() { color = texture(first, uv); }", frame->depth, 0);
        double usual = (1 / 0.5 - 1 / 2.0) / (1 / 0.5 - 1 / 50.0);
        assert_near(*at(read_target(copy), 16, 16), view.reversed_depth ? 1 - usual : usual, 1e-5);
    }
}

static void release_texture(void *name)
{
    glDeleteTextures(1, name);
}

TEST(a_cube_map_serves_as_the_reflection_and_light_may_pass_one)
{
    GLuint *sky = until_test_ends(scratch(1, sizeof *sky), release_texture);
    glGenTextures(1, sky);
    glBindTexture(GL_TEXTURE_CUBE_MAP, *sky);
    for (GLenum face = 0; face < 6; face++) {
        grid color = grid_random(8, 8, 4, face == 2 ? 200 : 0, face == 2 ? 200 : 0, 0);
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA16F, 8, 8, 0, GL_RGBA,
                     GL_FLOAT, grid_to_floats(color));
    }
    glBindTexture(GL_TEXTURE_CUBE_MAP, 0);

    target *frame = new_target(33, 33, GL_RGBA32F, 0);
    tarn_view view = view_of(frame);
    look_at(&view, (vec3s){{1, 2, -0.5f}}, (vec3s){{1, 0, -0.5f}}, 20);
    tarn_water_params params = bare_water();
    params.mode = TARN_WATER_REFLECTIVE;
    tarn_water *water = new_water(&params);
    tarn_water_inputs inputs = tarn_water_inputs_defaults();
    inputs.environment = *sky;
    assert_ok(tarn_water_draw(water, &inputs, &view));
    assert_near(*at(read_target(frame), 16, 16), 200 * 0.020373, 1e-3);
}

TEST(the_fluids_snippet_gives_what_a_read_gives)
{
    struct world *running =
        new_world("[fluid]\ngrid = 21 12\ndye_grid = 21 12\nsolver = jacobi\n[splat "
                  "a]\nradius = 0.3\nvelocity = 1 2\n[obstacle b]\nposition = 0.3 0.3\n");
    run_world(running, 0.05);
    target *frame = new_target(21, 12, GL_RGBA32F, 0);
    const struct {
        tarn_fluid_field field;
        const char *call;
    } cases[] = {{TARN_FLUID_DYE, "tarn_fluid_dye(first, uv)"},
                 {TARN_FLUID_VELOCITY, "tarn_fluid_velocity(first, uv), 0, 0"},
                 {TARN_FLUID_PRESSURE, "tarn_fluid_pressure(first, uv)"},
                 {TARN_FLUID_SOLID, "tarn_fluid_solid(first, uv)"},
                 {TARN_FLUID_DIVERGENCE, "tarn_fluid_divergence(first, uv, 2.0)"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        host_pass(frame, tarn_fluid_glsl(),
                  until_test_ends(string_format("void main() { color = vec4(%s); }", cases[i].call),
                                  free),
                  tarn_fluid_texture(world_fluid(running), cases[i].field), 0);
        grid expected = read_fluid(world_fluid(running), cases[i].field);
        for (int channel = 0; channel < expected.channels; channel++)
            assert_below(grid_distance(grid_channel(read_target(frame), channel),
                                       grid_channel(expected, channel)),
                         1e-4);
    }
}

TEST(the_waters_snippet_gives_what_a_read_gives)
{
    struct world *running =
        new_world("[water]\ngrid = 32 16\ncaustics_grid = 32 16\nsun_direction = 0 1 "
                  "0\n[drop a]\nradius = 0.2\ndepth = 0.05\n");
    run_world(running, 0.05);
    assert_ok(tarn_water_draw_caustics(world_water(running), NULL));
    target *frame = new_target(32, 16, GL_RGBA32F, 0);
    host_pass(frame, tarn_water_glsl(),
              "void main() { color = vec4(tarn_water_height(first, uv), tarn_water_normal(first, "
              "uv).z, tarn_water_caustics(second, "
              "vec3(2.0 * uv.x, -0.3, -uv.y), vec3(0.0), vec2(2.0, 1.0), vec3(0.0, 1.0, 0.0), "
              "1.333).g, 0.0); }",
              tarn_water_texture(world_water(running), TARN_WATER_HEIGHT),
              tarn_water_texture(world_water(running), TARN_WATER_CAUSTICS));
    grid found = read_target(frame);
    assert_below(
        grid_distance(grid_channel(found, 0), read_water(world_water(running), TARN_WATER_HEIGHT)),
        1e-4);
    assert_below(
        grid_distance(grid_channel(found, 2),
                      grid_channel(read_water(world_water(running), TARN_WATER_CAUSTICS), 1)),
        2e-3);
    assert_above(at(found, 16, 9)[1], 0.2); /* the dent's far side faces +z */
}

TEST(a_hosts_pass_between_two_stages_takes_effect)
{
    tarn_fluid_params params = plain_fluid(16, 8);
    params.left = params.right = TARN_EDGE_PERIODIC;
    tarn_fluid *fluid = new_fluid(&params);
    target *wind = new_target(17, 9, GL_RGBA32F, 0);
    assert_ok(tarn_fluid_step_stage(fluid, TARN_FLUID_STAGE_ADVECT, 0.1));
    assert_ok(tarn_fluid_step_stage(fluid, TARN_FLUID_STAGE_FORCES, 0.1));
    host_pass(wind, tarn_fluid_glsl(),
              "void main() { vec4 at = tarn_fluid_face_uvs(first, ivec2(gl_FragCoord.xy)); color = "
              "vec4(at.y, 0, 0, 0); }",
              tarn_fluid_texture(fluid, TARN_FLUID_VELOCITY), 0);
    assert_ok(tarn_fluid_replace(fluid, TARN_FLUID_VELOCITY, wind->color));
    assert_ok(tarn_fluid_step_stage(fluid, TARN_FLUID_STAGE_PROJECT, 0.1));
    grid u = read_fluid(fluid, TARN_FLUID_U);
    EACH_CELL (u, x, y)
        assert_near(*at(u, x, y), (y + 0.5) / 8, 1e-6);
}

static char heard[512];

static void APIENTRY note_group(GLenum source, GLenum type, GLuint id, GLenum severity,
                                GLsizei length, const GLchar *text, const void *user)
{
    (void)source, (void)id, (void)severity, (void)length, (void)user;
    if (type == GL_DEBUG_TYPE_PUSH_GROUP)
        strncat(heard, text, sizeof heard - strlen(heard) - 1);
}

TEST(a_debugger_sees_groups_and_labels_where_gl_has_them)
{
    tarn_fluid_params params = plain_fluid(8, 8);
    tarn_fluid *fluid = new_fluid(&params);
    run_fluid(fluid, 1, 0.1);
    if (!context_has(43, 32))
        return;
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(note_group, NULL);
    run_fluid(fluid, 1, 0.1);
    glDisable(GL_DEBUG_OUTPUT);
    assert_mentions(heard, "tarn: fluid project");
    char label[64] = "";
    glGetObjectLabel(GL_TEXTURE, tarn_fluid_texture(fluid, TARN_FLUID_DYE), sizeof label, NULL,
                     label);
    assert_string_equal(label, "tarn: dye");
}

GL_TEST_MAIN(GL_TEST(every_kind_of_target_gets_the_same_picture),
             GL_TEST(water_writes_the_depth_that_the_hosts_matrices_give),
             GL_TEST(a_cube_map_serves_as_the_reflection_and_light_may_pass_one),
             GL_TEST(the_fluids_snippet_gives_what_a_read_gives),
             GL_TEST(the_waters_snippet_gives_what_a_read_gives),
             GL_TEST(a_hosts_pass_between_two_stages_takes_effect),
             GL_TEST(a_debugger_sees_groups_and_labels_where_gl_has_them))
