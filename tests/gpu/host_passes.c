/* Advection, diffusion and projection on a host's own cell-centred textures. */
#include "effects/fields.h"
#include "support/fixture.h"

#include <tarn/fluid_passes.h>

#define SIDE 64

/* A texture of floats, and a framebuffer that draws into it. */
typedef struct host_field {
    gpu_pool pool;
    gpu_field field;
} host_field;

static host_field host;
static tarn_passes *passes;

static int end_pass_test(void **state)
{
    tarn_passes_destroy(passes);
    passes = NULL;
    if (host.pool.context)
        tarn_gpu_pool_release(&host.pool);
    return end_gl_test(state);
}

static void start(tarn_edge across, tarn_edge up)
{
    tarn_passes_params params = tarn_passes_defaults();
    params.grid[0] = params.grid[1] = SIDE;
    params.width = 1;
    params.left = params.right = (int32_t)across;
    params.bottom = params.top = (int32_t)up;
    tarn_passes_destroy(passes);
    passes = tarn_passes_create(fixture.context, &params, NULL);
    require(passes);
}

static void upload(grid values)
{
    tarn_context_begin(fixture.context);
    if (host.pool.count == 0) {
        host.pool = tarn_gpu_pool(fixture.context);
        host.field = tarn_gpu_field(&host.pool, "host's", SIDE, SIDE, GPU_RGBA32F);
    }
    tarn_status status = tarn_gpu_upload(fixture.context, &host.field, grid_to_floats(values));
    tarn_context_end(fixture.context);
    assert_ok(status);
}

static grid download(void)
{
    grid values = grid_make(SIDE, SIDE, 4);
    float *texels = grid_to_floats(values);
    tarn_context_begin(fixture.context);
    tarn_status status =
        tarn_read_channels(fixture.context, &host.field, 0, (tarn_shape){SIDE, SIDE, 4}, texels);
    tarn_context_end(fixture.context);
    assert_ok(status);
    return grid_from_floats(texels, SIDE, SIDE, 4);
}

static double centre(int index)
{
    return (index + 0.5) / SIDE;
}

/* Of the worst cell, over the largest exact value. */
static double error_from(grid exact)
{
    return grid_distance(download(), exact) / grid_largest(exact);
}

/* The curl of a stream function must stay, and a gradient must go. Between walls the gradient flows
 * through them. */
TEST(projection_leaves_the_exact_solenoidal_part)
{
    for (int wraps = 0; wraps < 2; wraps++) {
        tarn_edge edge = wraps ? TARN_EDGE_PERIODIC : TARN_EDGE_SLIP;
        start(edge, edge);
        grid exact = grid_make(SIDE, SIDE, 4);
        grid given = grid_make(SIDE, SIDE, 4);
        EACH_CELL (exact, i, j) {
            double x = 2 * PI * centre(i);
            double y = 2 * PI * centre(j);
            double *kept = at(exact, i, j);
            kept[0] = sin(x) * cos(2 * y);
            kept[1] = -0.5 * cos(x) * sin(2 * y);
            kept[2] = at(given, i, j)[2] = centre(i);
            at(given, i, j)[0] = kept[0] + cos(2 * x + 1) * sin(y) + (wraps ? 0 : centre(i));
            at(given, i, j)[1] = kept[1] + 0.5 * sin(2 * x + 1) * cos(y);
        }
        upload(given);
        assert_ok(tarn_passes_project(passes, host.field.texture, host.field.framebuffer));
        print_message("projection at %d², %s: the worst cell is off by %.2f%%\n", SIDE,
                      wraps ? "periodic" : "closed", 100 * error_from(exact));
        assert_below(error_from(exact), 0.004);
    }
}

static GLuint mask_of_a_wall(int gap)
{
    grid mask = grid_make(SIDE, SIDE, 1);
    for (int y = gap; y < SIDE; y++)
        *at(mask, SIDE / 2, y) = 1;
    return new_texture(mask);
}

TEST(projection_sends_the_whole_flow_through_a_gap)
{
    start(TARN_EDGE_PERIODIC, TARN_EDGE_SLIP);
    assert_ok(tarn_passes_set_solids(passes, mask_of_a_wall(SIDE / 4)));
    grid flow = grid_make(SIDE, SIDE, 4);
    EACH_CELL (flow, x, y)
        *at(flow, x, y) = 1;
    upload(flow);
    assert_ok(tarn_passes_project(passes, host.field.texture, host.field.framebuffer));
    grid projected = download();
    double fluxes[2] = {0};
    for (int y = 0; y < SIDE; y++) {
        fluxes[0] += *at(projected, 0, y);
        fluxes[1] += *at(projected, SIDE / 2, y);
    }
    assert_near(fluxes[1] / fluxes[0], 1, 0.02); /* the flow is singular at the wall's tip */
    assert_above(*at(projected, SIDE / 2, 4) / (fluxes[0] / SIDE), 2.5);
    assert_below(fabs(*at(projected, SIDE / 2, 40)), 0);

    assert_ok(tarn_passes_set_solids(passes, 0));
    upload(flow);
    assert_ok(tarn_passes_project(passes, host.field.texture, host.field.framebuffer));
    assert_below(error_from(flow), 1e-6);
}

static grid waves(double amplitude, double shift_x, double shift_y)
{
    grid field = grid_make(SIDE, SIDE, 4);
    EACH_CELL (field, x, y) {
        for (int i = 0; i < 4; i++)
            at(field, x, y)[i] = amplitude * sin(2 * PI * (centre(x) - shift_x) + i) *
                                 cos(2 * PI * (centre(y) - shift_y));
    }
    return field;
}

TEST(advection_carries_signed_values_along_a_velocity_of_another_size)
{
    start(TARN_EDGE_PERIODIC, TARN_EDGE_PERIODIC);
    GLuint velocity = new_texture(grid_from_floats((const float[]){0.5f, -0.25f}, 1, 1, 2));
    upload(waves(1, 0, 0));
    for (int i = 0; i < 10; i++)
        assert_ok(
            tarn_passes_advect(passes, host.field.texture, velocity, 0.07, host.field.framebuffer));
    assert_below(error_from(waves(1, 0.35, -0.175)), 0.004);
}

TEST(diffusion_damps_a_wave_as_backward_euler_does_and_stops_at_solids)
{
    start(TARN_EDGE_PERIODIC, TARN_EDGE_PERIODIC);
    upload(waves(1, 0, 0));
    assert_ok(tarn_passes_diffuse(passes, host.field.texture, 0, 0.5, host.field.framebuffer));
    assert_ok(tarn_passes_diffuse(passes, host.field.texture, 0.02f, 0.5, host.field.framebuffer));
    assert_below(error_from(waves(1 / (1 + 0.01 * 8 * PI * PI), 0, 0)), 0.001);

    start(TARN_EDGE_SLIP, TARN_EDGE_SLIP);
    assert_ok(tarn_passes_set_solids(passes, mask_of_a_wall(0)));
    grid spot = grid_make(SIDE, SIDE, 4);
    *at(spot, SIDE / 2 - 2, 9) = -1;
    upload(spot);
    assert_ok(tarn_passes_diffuse(passes, host.field.texture, 0.002f, 0.5, host.field.framebuffer));
    assert_near(grid_sum(download()), -1, 0.001);
    assert_below(*at(download(), SIDE / 2 - 1, 9), -0.02);
    assert_below(fabs(*at(download(), SIDE / 2 + 1, 9)), 0);
}

TEST(stiff_diffusion_keeps_the_total)
{
    start(TARN_EDGE_SLIP, TARN_EDGE_SLIP);
    grid band = grid_make(SIDE, SIDE, 4);
    EACH_CELL (band, x, y)
        *at(band, x, y) = x > 20 && x < SIDE / 2 - 1;
    for (int has_wall = 0; has_wall < 2; has_wall++) {
        assert_ok(tarn_passes_set_solids(passes, has_wall ? mask_of_a_wall(0) : 0));
        for (int power = -1; power <= 3; power += 2) {
            upload(band);
            assert_ok(tarn_passes_diffuse(passes, host.field.texture, powf(10, (float)power), 1,
                                          host.field.framebuffer));
            assert_near(grid_sum(download()) / grid_sum(band), 1, 1e-5);
        }
    }
}

/* u - a u'' = 1, with u = 0 on both walls. */
TEST(viscosity_holds_a_velocity_back_at_walls)
{
    start(TARN_EDGE_PERIODIC, TARN_EDGE_WALL);
    grid given = grid_make(SIDE, SIDE, 4);
    grid exact = grid_make(SIDE, SIDE, 4);
    EACH_CELL (given, x, y) {
        *at(given, x, y) = 1;
        *at(exact, x, y) = 1 - cosh((centre(y) - 0.5) / 0.1) / cosh(5);
    }
    upload(given);
    assert_ok(tarn_passes_diffuse_velocity(passes, host.field.texture, 0.02f, 0.5,
                                           host.field.framebuffer));
    assert_below(error_from(exact), 0.004);
}

TEST(bad_calls_are_refused_by_name_and_draw_nothing)
{
    start(TARN_EDGE_SLIP, TARN_EDGE_SLIP);
    upload(waves(1, 0, 0));
    GLuint own = host.field.texture;
    GLuint target = host.field.framebuffer;
    assert_refused(tarn_passes_project(passes, 0, target), "velocity is 0");
    assert_refused(tarn_passes_project(passes, own, 9999), "the framebuffer is 9999");
    assert_refused(tarn_passes_advect(passes, own, 9999, 0.1, target), "velocity is texture 9999");
    assert_refused(tarn_passes_advect(passes, own, own, -1, target), "-1");
    assert_refused(tarn_passes_diffuse(passes, own, NAN, 0.1, target), "diffusivity");
    assert_refused(tarn_passes_diffuse_velocity(passes, own, -1, 0.1, target), "viscosity");
    if (!fixture.is_gles || fixture.version > 30) {
        GLuint staggered = new_texture(grid_make(SIDE + 1, SIDE + 1, 2));
        assert_refused(tarn_passes_project(passes, staggered, target), "must be 64x64");
        assert_refused(tarn_passes_set_solids(passes, staggered), "must be 64x64");
    }
    assert_below(error_from(waves(1, 0, 0)), 1e-6);

    tarn_error error;
    tarn_passes_params params = tarn_passes_defaults();
    params.top = TARN_EDGE_INFLOW;
    require(!tarn_passes_create(fixture.context, &params, &error));
    assert_mentions(error.text, "passes.top");
}

#define PASS_TEST(name) cmocka_unit_test_teardown(name, end_pass_test)
GL_TEST_MAIN(PASS_TEST(projection_leaves_the_exact_solenoidal_part),
             PASS_TEST(projection_sends_the_whole_flow_through_a_gap),
             PASS_TEST(advection_carries_signed_values_along_a_velocity_of_another_size),
             PASS_TEST(diffusion_damps_a_wave_as_backward_euler_does_and_stops_at_solids),
             PASS_TEST(stiff_diffusion_keeps_the_total),
             PASS_TEST(viscosity_holds_a_velocity_back_at_walls),
             PASS_TEST(bad_calls_are_refused_by_name_and_draw_nothing))
