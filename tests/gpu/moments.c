/* What is drawn between two steps, and between two rains. */
#include "support/fixture.h"

#define FRAMES 4
#define WIDTH 192
#define HEIGHT 128
#define BLUR 12      /* pixels */
#define SETTLING 0.1 /* seconds */

/* The root mean square of a blurred difference. It grows in step with a small move, and an edge's
 * jump from one pixel to the next hardly shows. */
static double blurred_distance(grid a, grid b)
{
    grid blurred = grid_make(WIDTH * 2 / BLUR, HEIGHT * 2 / BLUR, 3);
    EACH_CELL (blurred, column, row) {
        for (int i = 0; i < 4 * BLUR * BLUR; i++) {
            int x = i % (2 * BLUR) - BLUR;
            int y = i / (2 * BLUR) - BLUR;
            const double *ends[] = {at(a, column * BLUR / 2 + x, row * BLUR / 2 + y),
                                    at(b, column * BLUR / 2 + x, row * BLUR / 2 + y)};
            for (int channel = 0; channel < 3; channel++)
                at(blurred, column, row)[channel] +=
                    (BLUR - abs(x)) * (BLUR - abs(y)) * (ends[0][channel] - ends[1][channel]);
        }
    }
    return grid_rms(blurred);
}

/* Refraction makes the picture of ripples too rough a measure, so theirs is of the surface. */
static grid look_at(struct world *world)
{
    GLuint surface =
        world_water(world) ? tarn_water_texture(world_water(world), TARN_WATER_HEIGHT) : 0;
    if (!surface)
        return picture_of(world, WIDTH, HEIGHT);
    float *texels = scratch((size_t)WIDTH * HEIGHT, sizeof(float[4]));
    glBindTexture(GL_TEXTURE_2D, surface);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, texels);
    return grid_from_floats(texels, WIDTH, HEIGHT, 4);
}

/* How much the picture changes in each frame. Without `interpolates`, it is of the nearest step. */
static grid changes_of(struct world *world, double fps, bool interpolates)
{
    grid changes = grid_make(FRAMES, 1, 1);
    grid before = {0};
    problem why;
    require(world_reset(world, &why));
    for (int frame = 0; frame <= FRAMES; frame++) {
        double seconds = SETTLING + frame / fps;
        seconds = interpolates ? seconds : (double)world_steps_in(world, seconds) * world->step;
        require(world_show_time(world, seconds, &why));
        grid now = look_at(world);
        if (frame > 0)
            changes.values[frame - 1] = blurred_distance(before, now);
        before = now;
    }
    return changes;
}

/* The largest jump in speed from one frame to the next, as a share, where the reference's speed
 * counts as 1. Three steps and then two give 0.4, and frames in identical pairs give 2. */
static double unevenness(grid changes, grid reference)
{
    double worst = 0;
    for (int i = 1; i < FRAMES; i++) {
        double before = changes.values[i - 1] / reference.values[i - 1];
        double now = changes.values[i] / reference.values[i];
        worst = fmax(worst, 2 * fabs(now - before) / (now + before));
    }
    return worst;
}

/* The reference has a step that every frame falls on. */
static void assert_even(const char *scene)
{
    static const double RATES[] = {24, 25, 120};
    struct world *world = new_world("%s", scene);
    struct world *fine = new_world("[scene]\nstep = 1/600\n%s", scene);
    for (int i = 0; i < COUNT_OF(RATES); i++) {
        grid reference = changes_of(fine, RATES[i], false);
        assert_below(unevenness(changes_of(world, RATES[i], true), reference), 0.1);
        if (i == 0)
            assert_above(unevenness(changes_of(world, RATES[i], false), reference), 0.3);
    }
}

#define STONE "[drop stone]\nposition = 1 0.5\nradius = 0.2\ndepth = 0.003\n"
#define PLAIN_STAGE "[stage]\nquality = low\nshadows = no\n"

TEST(dye_moves_evenly)
{
    assert_even("[fluid]\ngrid = 32 16\ndye_grid = 64 32\nleft = inflow\nright = outflow\n"
                "top = slip\nbottom = slip\nleft_velocity = 0.8 0\n"
                "[splat dab]\nposition = 0.6 0.5\nradius = 0.2\n");
}

TEST(an_obstacle_moves_evenly)
{
    assert_even("[fluid]\ngrid = 64 32\ndye_grid = 64 32\n[obstacle ball]\nposition = 0.5 "
                "0.5\nradius = 0.15\nvelocity = 2 0\n");
}

TEST(layers_of_rain_move_evenly)
{
    assert_even("[rain]\nmode = layered\nspeed = 0.02\nsize = 0.06 0.04\n");
}

TEST(waves_move_evenly)
{
    for (int i = 0; i < 2; i++)
        assert_even(i ? "[water]\ngrid = 192 128\nmodel = shallow\ndepth = 0.02\n" STONE
                      : "[water]\ngrid = 192 128\n" STONE);
}

TEST(a_floating_body_moves_evenly)
{
    assert_even(PLAIN_STAGE "[water]\nripples = no\ncaustics = no\nbump_strength = 0\n"
                            "[ball]\nposition = 0.4 0.5\nradius = 0.25\nvelocity = 3 0\n");
}

TEST(a_pan_moves_evenly)
{
    assert_even(PLAIN_STAGE
                "[bottle]\n[key start]\ncamera.yaw = 0\n[key end]\nat = 1\ncamera.yaw = 40\n");
}

TEST(a_carried_bottle_moves_evenly)
{
    assert_even(PLAIN_STAGE "[bottle]\n[pose start]\n[pose end]\nat = 1\nposition = 0.3 0 0\n");
}

TEST(particles_move_evenly)
{
    assert_even(PLAIN_STAGE "[sph]\ntank = 0.6 0.3 0.2\nspacing = 0.04\ngravity = 0 0 0\n"
                            "style = particles\nsurface_tension = 0\n[block lump]\n"
                            "min = 0.04 0.08 0.04\nmax = 0.2 0.24 0.16\nvelocity = 1 0 0\n");
}

static grid glass_of(tarn_rain *rain)
{
    assert_ok(tarn_rain_draw_glass(rain));
    return read_rain(rain, TARN_RAIN_GLASS);
}

/* Of the texels that any drop touches, the share that one covers. */
static double solid_share(grid glass)
{
    double touched = 0;
    double covered = 0;
    EACH_CELL (glass, x, y) {
        touched += at(glass, x, y)[3] > 0.1;
        covered += at(glass, x, y)[3] > 0.9;
    }
    return covered / touched;
}

TEST(a_cross_fade_joins_two_rains_with_no_ghosts)
{
    for (int mode = TARN_RAIN_SIMULATED; mode <= TARN_RAIN_LAYERED; mode++) {
        tarn_rain_params params = tarn_rain_defaults();
        params.mode = mode;
        params.size[0] = params.size[1] = 0.1f;
        params.glass_grid[0] = params.glass_grid[1] = 512;
        params.intensity = 5;
        params.soak_time = 4;
        tarn_rain *rain = new_rain(&params);
        tarn_rain *later = new_rain(&params);
        for (int i = 0; i < 3; i++)
            assert_ok(tarn_rain_step(later, 1));
        const grid ends[] = {glass_of(later), glass_of(rain)};
        assert_above(grid_distance(ends[0], ends[1]), 1);
        for (int end = 0; end < 2; end++) {
            assert_ok(tarn_rain_crossfade(rain, later, end));
            grid gap = glass_of(rain);
            for (size_t i = 0; i < grid_count(gap); i++)
                gap.values[i] -= ends[end].values[i];
            assert_below(grid_rms(gap), 0.01);
        }
        assert_ok(tarn_rain_crossfade(rain, later, 0.5));
        assert_above(solid_share(glass_of(rain)) / solid_share(ends[1]), 0.9);
        assert_refused(tarn_rain_crossfade(rain, later, 1.5), "0 to 1");
        assert_refused(tarn_rain_crossfade(rain, NULL, 0.5), "the same size");
        assert_refused(tarn_rain_interpolate(rain, NAN), "0 to 1");
    }
}

GL_TEST_MAIN(GL_TEST(a_cross_fade_joins_two_rains_with_no_ghosts), GL_TEST(dye_moves_evenly),
             GL_TEST(an_obstacle_moves_evenly), GL_TEST(layers_of_rain_move_evenly),
             GL_TEST(waves_move_evenly), GL_TEST(a_floating_body_moves_evenly),
             GL_TEST(a_pan_moves_evenly), GL_TEST(a_carried_bottle_moves_evenly),
             GL_TEST(particles_move_evenly))
