/* What a host moves once a frame, by the recipe in docs/embedding-frames.md, at any frame rate. */
#include "support/fixture.h"
#include "support/target.h"

#include "core/random.h"
#include "geometry/pose.h"

#include <manual/recipe.h>

#define SPEED 1.4
#define TANK_SIDE 0.24f
#define PADDLE_SPEED 0.1f

typedef struct pacing {
    double rate;
    float jitter; /* of a frame, either way */
    bool stalls;  /* once, for longer than the clock catches up */
} pacing;

/* The first has one step in each frame. */
static const pacing PACINGS[] = {
    {.rate = 60},
    {.rate = 30},
    {.rate = 50},
    {.rate = 59.94},
    {.rate = 75},
    {.rate = 144},
    {.rate = 60, .jitter = 0.6f},
    {.rate = 144, .jitter = 0.9f},
    {.rate = 60, .stalls = true},
};

/* With no gravity in the tank, any jolt shows, and lasts. */
static props new_props(void)
{
    tarn_sph_params tank = tarn_sph_defaults();
    tank.gravity[1] = tank.surface_tension = 0;
    tank.tank[0] = tank.tank[1] = TANK_SIDE;
    tank.tank[2] = 0.08f;
    tank.spacing = 0.04f;
    tank.sound_speed = 5;
    tank.max_speed = 3;
    tank.max_particles = 64;
    tarn_fluid_params pond = plain_fluid(16, 8);
    return (props){tarn_clock_make(1.0 / 60), new_bottle(NULL), new_sph(&tank), new_fluid(&pond)};
}

static void fill_tank(tarn_sph *tank, double speed)
{
    tarn_block block = tarn_block_defaults();
    block.velocity[0] = (float)speed;
    block.max[1] = TANK_SIDE / 2;
    assert_ok(tarn_sph_add_block(tank, &block));
}

static double next_frame(pacing pace, random_stream *random)
{
    return (1 + random_between(random, -pace.jitter, pace.jitter)) / pace.rate;
}

/* It speeds up smoothly for two seconds, and then goes on at SPEED. */
static double distance_at(double time)
{
    return SPEED * (time < 2 ? time * time / 4 + (cos(PI * time) - 1) / (2 * PI * PI) : time - 1);
}

static tarn_collider far_collider(void)
{
    tarn_collider collider = tarn_collider_defaults();
    collider.position[1] = 10;
    return collider;
}

static void carry_to(props *all, double elapsed, double x)
{
    float transform[16];
    matrix_store(glms_translate_make(point3((float)x, 0, 0)), transform);
    tarn_collider collider = far_collider();
    tarn_obstacle obstacle = tarn_obstacle_defaults();
    props_advance(all, elapsed, transform, transform, &collider, &obstacle);
}

static double tilt_degrees(tarn_bottle *bottle)
{
    grid plane = read_bottle(bottle, TARN_BOTTLE_PLANE);
    return atan2(hypot(plane.values[0], plane.values[2]), plane.values[1]) * 180 / PI;
}

/* The root mean square speed relative to a tank that moves at `speed` along x. */
static double stirring_speed(tarn_sph *tank, double speed)
{
    grid velocity = read_sph(tank, TARN_SPH_VELOCITY);
    for (int row = 0; row < velocity.rows; row++)
        *at(velocity, 0, row) -= speed;
    return sqrt(3) * grid_rms(velocity);
}

TEST(a_steadily_carried_bottle_and_tank_stay_calm_at_any_frame_rate)
{
    for (const pacing *pace = PACINGS; pace < PACINGS + COUNT_OF(PACINGS); pace++) {
        props all = new_props();
        random_stream random = random_start(0, 0);
        /* At 59.94 a frame has two steps once in 17 s. This brings the first into the test. */
        all.clock.owed = pace->rate == 59.94 ? 0.85 * all.clock.step : 0;
        double tilt = 0;
        double stirring = 0;
        bool is_filled = false;
        bool will_stall = pace->stalls;
        for (double time = 0; time < (fixture.full ? 20 : 3);) {
            bool stalls = will_stall && time > 2.4;
            will_stall = will_stall && !stalls;
            double elapsed = stalls ? 0.3 : next_frame(*pace, &random);
            time += elapsed;
            carry_to(&all, elapsed, distance_at(time));
            if (time > 2.1 && !is_filled) {
                fill_tank(all.tank, SPEED);
                is_filled = true;
            }
            if (time > 2.2) {
                tilt = fmax(tilt, tilt_degrees(all.potion));
                stirring = fmax(stirring, stirring_speed(all.tank, SPEED));
            }
        }
        print_message("%g frames a second: tilt %.3f degrees, particles at %.4f m/s\n", pace->rate,
                      tilt, stirring);
        assert_below(tilt, 0.5);
        assert_below(tarn_bottle_get_stats(all.potion).foam, 0);
        assert_below(stirring, 0.02);
    }
}

/* The largest tilt and speed of the particles, while both swing from side to side. */
static void swing(pacing pace, double *tilt, double *speed)
{
    props all = new_props();
    fill_tank(all.tank, 0);
    random_stream random = random_start(0, 0);
    *tilt = *speed = 0;
    carry_to(&all, 0, 0);
    for (double time = 0; time < 1.2;) {
        double elapsed = next_frame(pace, &random);
        time += elapsed;
        carry_to(&all, elapsed, 0.2 * pow(sin(PI * fmin(time, 1) / 2), 4));
        *tilt = fmax(*tilt, tilt_degrees(all.potion));
        *speed = fmax(*speed, stirring_speed(all.tank, 0));
    }
}

TEST(an_acceleration_is_felt_alike_at_any_frame_rate)
{
    double tilts[COUNT_OF(PACINGS)];
    double speeds[COUNT_OF(PACINGS)];
    for (int i = 0; i < COUNT_OF(PACINGS) && !PACINGS[i].stalls; i++) {
        swing(PACINGS[i], &tilts[i], &speeds[i]);
        assert_above(tilts[i], 5);
        assert_near(tilts[i] / tilts[0], 1, 0.015);
        assert_near(speeds[i] / speeds[0], 1, 0.015);
    }
}

/* After half a second of steps. */
static void push_through(pacing pace, grid *particles, grid *flow)
{
    props all = new_props();
    tarn_collider paddle = tarn_collider_defaults();
    paddle.shape = TARN_COLLIDER_BOX;
    paddle.size[0] = 0.02f;
    paddle.velocity[0] = PADDLE_SPEED;
    paddle.spin_degrees[2] = 20;
    paddle.position[2] = 0.04f;
    tarn_obstacle hull = tarn_obstacle_defaults();
    hull.shape = TARN_OBSTACLE_BOX;
    hull.position[1] = 0.26f;
    hull.velocity[0] = (float)SPEED;
    hull.spin_degrees = 100;
    fill_tank(all.tank, 0);
    float still[16];
    matrix_store(glms_mat4_identity(), still);
    random_stream random = random_start(0, 0);
    for (double time = 0; all.clock.steps < 30;) {
        double elapsed = fmin(next_frame(pace, &random), 0.51 - time);
        time += elapsed;
        paddle.position[0] = PADDLE_SPEED * (float)time - 0.02f;
        paddle.rotation_degrees[2] = paddle.spin_degrees[2] * (float)time;
        hull.position[0] = hull.velocity[0] * (float)time;
        hull.rotation_degrees = hull.spin_degrees * (float)time;
        props_advance(&all, elapsed, still, still, &paddle, &hull);
    }
    *particles = read_sph(all.tank, TARN_SPH_POSITION);
    *flow = read_fluid(all.pond, TARN_FLUID_VELOCITY);
}

TEST(colliders_and_obstacles_take_the_same_path_at_any_frame_rate)
{
    grid particles[COUNT_OF(PACINGS)];
    grid flows[COUNT_OF(PACINGS)];
    for (int i = 0; i < COUNT_OF(PACINGS) && !PACINGS[i].stalls; i++) {
        push_through(PACINGS[i], &particles[i], &flows[i]);
        assert_above(grid_largest(flows[i]), SPEED);
        assert_below(grid_distance(particles[i], particles[0]), 1e-5);
        assert_below(grid_distance(flows[i], flows[0]), 1e-5);
    }
}

TEST(a_cut_keeps_the_velocity_of_what_is_followed)
{
    props all = new_props();
    float transform[16];
    for (int frame = 1; frame <= 220; frame++) {
        double x = distance_at(frame / 75.0) + (frame >= 180 ? 20 : 0);
        if (frame == 180) {
            matrix_store(glms_translate_make(point3((float)x, 0, 0)), transform);
            assert_ok(tarn_bottle_teleport(all.potion, transform));
            assert_ok(tarn_sph_teleport(all.tank, transform));
            for (int due = tarn_clock_advance(&all.clock, 1 / 75.0); due > 0; due--)
                assert_ok(tarn_bottle_step(all.potion, all.clock.step) ||
                          tarn_sph_step(all.tank, all.clock.step));
        } else {
            carry_to(&all, 1 / 75.0, x);
        }
        if (frame == 160)
            fill_tank(all.tank, SPEED);
        if (frame >= 170) {
            assert_below(tilt_degrees(all.potion), 0.5);
            assert_below(stirring_speed(all.tank, SPEED), 0.02);
        }
    }
    assert_refused(tarn_bottle_follow(all.potion, transform, -1), "elapsed time is -1");
    assert_refused(tarn_sph_follow(all.tank, transform, NAN), "elapsed time is");
}

static grid picture_from(tarn_sph *tank, float x)
{
    target *frame = new_target(32, 32, GL_RGBA16F, 0);
    tarn_view view = view_of(frame);
    look_at(&view, point3(x + 0.1f, 0.1f, 0.7f), point3(x + 0.1f, 0.1f, 0), 40);
    clear_target(frame, (const float[]){1, 1, 1, 1}, 1);
    assert_ok(tarn_sph_draw_shadow(tank, &view));
    return read_target(frame);
}

TEST(a_frame_with_no_step_draws_the_particles_in_the_tank_as_it_was_given)
{
    props all = new_props();
    carry_to(&all, 0, 0);
    fill_tank(all.tank, 0);
    grid before = picture_from(all.tank, 0);
    carry_to(&all, 0.01, 0.1);
    assert_above(grid_distance(picture_from(all.tank, 0), before), 0.1);
    assert_below(grid_distance(picture_from(all.tank, 0.1f), before), 0.005);
}

TEST(a_colliders_angles_survive_extrapolation_even_at_gimbal_lock)
{
    random_stream random = random_start(0, 0);
    for (int i = 0; i < 100; i++) {
        tarn_collider collider = tarn_collider_defaults();
        for (int axis = 0; axis < 3; axis++) {
            collider.rotation_degrees[axis] =
                axis == 1 && i % 2 ? 90 : random_between(&random, -180, 180);
            collider.spin_degrees[axis] = random_between(&random, -400, 400);
        }
        pose before = tarn_pose_from_euler(collider.position, collider.rotation_degrees);
        tarn_collider_extrapolate(&collider, 0.3);
        tarn_collider_extrapolate(&collider, -0.3);
        pose after = tarn_pose_from_euler(collider.position, collider.rotation_degrees);
        assert_below(glms_vec3_norm(tarn_pose_rotation_between(before, after)), 1e-5);
    }
}

GL_TEST_MAIN(GL_TEST(a_steadily_carried_bottle_and_tank_stay_calm_at_any_frame_rate),
             GL_TEST(an_acceleration_is_felt_alike_at_any_frame_rate),
             GL_TEST(colliders_and_obstacles_take_the_same_path_at_any_frame_rate),
             GL_TEST(a_cut_keeps_the_velocity_of_what_is_followed),
             GL_TEST(a_frame_with_no_step_draws_the_particles_in_the_tank_as_it_was_given),
             GL_TEST(a_colliders_angles_survive_extrapolation_even_at_gimbal_lock))
