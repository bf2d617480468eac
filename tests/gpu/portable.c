/* What GL leaves to the driver or GLES 3.0 lacks, and Tarn must therefore do itself. */
#include "gpu/gpu.h"
#include "support/target.h"

#define SIDE 48

static double overlap(int texel, double from, double to)
{
    return fmax(fmin(texel + 1, to) - fmax(texel, from), 0) / (to - from);
}

/* Each texel is the mean of the area that it covers. */
static grid box_filtered(grid finer)
{
    grid level = grid_make(max_int(finer.columns / 2, 1), max_int(finer.rows / 2, 1), 1);
    double width = (double)finer.columns / level.columns;
    double height = (double)finer.rows / level.rows;
    EACH_CELL (level, x, y) {
        EACH_CELL (finer, i, j)
            *at(level, x, y) += *at(finer, i, j) * overlap(i, x * width, (x + 1) * width) *
                                overlap(j, y * height, (y + 1) * height);
    }
    return level;
}

static grid read_level(GLuint texture, int level, grid like)
{
    target *frame = new_target(like.columns, like.rows, GL_RGBA32F, 0);
    char body[128];
    snprintf(body, sizeof body,
             "void main() { color = texelFetch(first, ivec2(gl_FragCoord.xy), %d); }", level);
    host_pass(frame, "", body, texture, 0);
    return grid_channel(read_target(frame), 0);
}

TEST(mipmaps_of_a_hosts_picture_are_box_filtered_at_any_size)
{
    static const int SIZES[][2] = {{16, 8}, {31, 15}, {30, 17}, {1, 13}, {11, 2}, {1, 1}};
    tarn_rain *rain = new_rain(NULL);
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        grid expected = grid_random(SIZES[i][0], SIZES[i][1], 1, 0, 1, i);
        assert_ok(tarn_rain_set_tile(rain, TARN_RAIN_RUNS, new_texture(expected), SIZES[i][0],
                                     SIZES[i][1]));
        for (int level = 0; max_int(SIZES[i][0], SIZES[i][1]) >> level; level++) {
            grid found = read_level(tarn_rain_texture(rain, TARN_RAIN_RUNS), level, expected);
            assert_below(grid_distance(found, expected), 0.003);
            expected = box_filtered(expected);
        }
    }
}

static const gpu_shader_file KERNELS[] = {
    {"test/wrap.glsl",
     "#include \"common/wrap.glsl\"\n"
     "vec4 kernel(ivec2 cell) { return vec4(wrap_index(cell.x - 20, cell.y + 1)); }"},
    {"test/cube.glsl", "#undef FILTER_32F\n#define FILTER_32F 0\n#include \"common/filter.glsl\"\n"
                       "uniform samplerCube nearest, linear;\n"
                       "vec4 kernel(ivec2 cell) {\n"
                       "    vec3 ray = vec3(vec2(cell & 7) * 0.2 - 0.7, cell.y < 8 ? 1.0 : -1.0);\n"
                       "    ray = 3.0 * (cell.x < 8 ? ray : cell.x < 16 ? ray.yzx : ray.zxy);\n"
                       "    return bilinear_cube(nearest, ray) - textureLod(linear, ray, 0.0); }"},
    {0}};

static grid run_kernel(const char *file, int width, int height, const gpu_input *inputs)
{
    tarn_gpu_add_shaders(fixture.context, KERNELS);
    gpu_pool pool = tarn_gpu_pool(fixture.context);
    tarn_context_begin(fixture.context);
    gpu_field field = tarn_gpu_field(&pool, "result", width, height, GPU_RGBA32F);
    gpu_program *kernel = tarn_gpu_kernel(&pool, file, NULL, GPU_RGBA32F);
    if (kernel)
        tarn_gpu_run(kernel, &field, inputs);
    tarn_context_end(fixture.context);
    assert_ok(tarn_gpu_pool_check(&pool));
    grid result = read_level(field.texture, 0, grid_make(width, height, 1));
    tarn_gpu_pool_release(&pool);
    return result;
}

TEST(an_index_wraps_from_any_distance_and_on_an_axis_of_one)
{
    grid found = run_kernel("test/wrap.glsl", 40, 7, NULL);
    EACH_CELL (found, x, y)
        assert_int_equal(*at(found, x, y), (x - 20 + 20 * (y + 1)) % (y + 1));
}

TEST(a_draw_writes_only_the_first_draw_buffer_and_leaves_the_list_as_it_was)
{
    static const GLenum BUFFERS[] = {GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2};
    target *frame = new_target(8, 8, GL_RGBA8, 0);
    target *other = new_target(8, 8, GL_RGBA8, 0);
    clear_target(other, (const float[]){0.2f, 0.2f, 0.2f, 0.2f}, 1);
    glBindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, BUFFERS[2], GL_TEXTURE_2D, other->color, 0);
    glDrawBuffers(COUNT_OF(BUFFERS), BUFFERS);

    tarn_view view = view_of(frame);
    tarn_ink_inputs inputs = tarn_ink_inputs_defaults();
    inputs.dye = new_texture(grid_random(2, 2, 4, 1, 1, 0));
    assert_ok(tarn_ink_draw(new_ink(NULL), &inputs, &view));
    for (int i = 0; i < COUNT_OF(BUFFERS); i++) {
        GLint buffer = -1;
        glGetIntegerv(GL_DRAW_BUFFER0 + (GLenum)i, &buffer);
        assert_int_equal(buffer, BUFFERS[i]);
    }
    assert_above(*at(read_target(frame), 4, 4), 0.9);
    assert_below(grid_distance(read_target(other), grid_random(8, 8, 4, 0.2f, 0.2f, 0)), 1e-6);
}

static void release_texture(void *name)
{
    glDeleteTextures(1, name);
}

/* Random texels that half floats hold exactly. */
static GLuint new_picture(GLenum kind, GLint format)
{
    GLuint *name = until_test_ends(scratch(1, sizeof *name), release_texture);
    glGenTextures(1, name);
    glBindTexture(kind, *name);
    for (GLenum face = 0; face < (kind == GL_TEXTURE_2D ? 1 : 6); face++) {
        grid texels = grid_random(4, 4, 4, 0, 256, (int)face);
        for (size_t i = 0; i < grid_count(texels); i++)
            texels.values[i] = floor(texels.values[i]) / 256;
        glTexImage2D(kind == GL_TEXTURE_2D ? kind : GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0,
                     format, 4, 4, 0, GL_RGBA, GL_FLOAT, grid_to_floats(texels));
    }
    return *name;
}

static grid draw_bottle(tarn_bottle *bottle, const tarn_bottle_inputs *inputs)
{
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    look_at(&view, (vec3s){{0, 0.2f, 0.6f}}, (vec3s){{0, 0.05f, 0}}, 6);
    assert_ok(tarn_bottle_draw(bottle, inputs, &view));
    return read_target(frame);
}

static grid draw_water(tarn_water *water, const tarn_water_inputs *inputs)
{
    target *frame = new_target(SIDE, SIDE, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    look_at(&view, (vec3s){{1, 0.4f, 0.5f}}, (vec3s){{1, 0, -0.5f}}, 30);
    assert_ok(tarn_water_draw(water, inputs, &view));
    return read_target(frame);
}

TEST(an_fp32_picture_draws_as_the_same_picture_in_half_floats_does)
{
    tarn_water_params params = bare_water();
    params.highlight = params.turbidity = 1;
    params.water_color[1] = 1;
    tarn_water *water = new_water(&params);
    tarn_bottle *bottle = new_bottle(NULL);
    grid drawn[2][3];
    for (int i = 0; i < 2; i++) {
        GLuint flat = new_picture(GL_TEXTURE_2D, i ? GL_RGBA32F : GL_RGBA16F);
        GLuint cube = new_picture(GL_TEXTURE_CUBE_MAP, i ? GL_RGBA32F : GL_RGBA16F);
        tarn_water_inputs around = tarn_water_inputs_defaults();
        around.refraction = around.sunlight = flat;
        around.environment = cube;
        drawn[i][0] = draw_water(water, &around);
        around.reflection = flat;
        drawn[i][1] = draw_water(water, &around);
        tarn_bottle_inputs behind = tarn_bottle_inputs_defaults();
        behind.background = flat;
        behind.environment = cube;
        drawn[i][2] = draw_bottle(bottle, &behind);
    }
    assert_above(grid_distance(drawn[0][0], drawn[0][1]), 0.05);
    for (int i = 0; i < 3; i++)
        assert_below(grid_distance(drawn[0][i], drawn[1][i]), 1e-3);
}

/* Away from the seams, which the texture unit blends in its own way. */
TEST(a_cube_map_filtered_in_the_shader_matches_the_texture_unit)
{
    GLuint cube = new_picture(GL_TEXTURE_CUBE_MAP, GL_RGBA16F);
    assert_below(grid_largest(run_kernel("test/cube.glsl", 24, 16,
                                         GPU_INPUTS(GPU_TEXTURE("nearest", cube, GPU_NEAREST),
                                                    GPU_TEXTURE("linear", cube, GPU_LINEAR)))),
                 0.005);
}

GL_TEST_MAIN(GL_TEST(mipmaps_of_a_hosts_picture_are_box_filtered_at_any_size),
             GL_TEST(an_index_wraps_from_any_distance_and_on_an_axis_of_one),
             GL_TEST(a_draw_writes_only_the_first_draw_buffer_and_leaves_the_list_as_it_was),
             GL_TEST(an_fp32_picture_draws_as_the_same_picture_in_half_floats_does),
             GL_TEST(a_cube_map_filtered_in_the_shader_matches_the_texture_unit))
