/* Liquid in a bottle: its volume, its slosh, and what shaking does. */
#include "geometry/pose.h"
#include "support/fixture.h"
#include "support/random_params.h"

#define DT (1.0 / 60)
#define GRAVITY 9.81

static void step_at(tarn_bottle *bottle, vec3s position, vec3s degrees)
{
    float matrix[16];
    matrix_store(tarn_pose_matrix(tarn_pose_from_euler(position.raw, degrees.raw)), matrix);
    assert_ok(tarn_bottle_move(bottle, matrix));
    assert_ok(tarn_bottle_step(bottle, DT));
}

static void rest_at(tarn_bottle *bottle, vec3s degrees, double seconds)
{
    for (long left = lround(seconds / DT); left > 0; left--)
        step_at(bottle, GLMS_VEC3_ZERO, degrees);
}

static void shake(tarn_bottle *bottle, float reach, double seconds)
{
    for (int i = 0; i < lround(seconds / DT); i++) {
        float time = (float)(i * DT);
        step_at(bottle, point3(reach * sinf(19 * time), reach * sinf(31 * time), 0),
                point3(0, 0, 200 * reach * sinf(7 * time)));
    }
}

static vec4s plane_of(tarn_bottle *bottle)
{
    vec4s plane;
    assert_ok(tarn_bottle_read(bottle, TARN_BOTTLE_PLANE, plane.raw, 4));
    return plane;
}

/* The ideal shapes, of radius 1 and height 3, written out again. The last is a ring, and concave.
 */
enum {
    RING = TARN_VESSEL_WINE + 1
};

static bool holds(int shape, double x, double y, double z)
{
    double across = hypot(x, z);
    double middle = cos(0.42);
    double throat = middle + sqrt(1.35 * 1.35 - 0.67 * 0.67);
    double shoulder = fmin(fmax((y / 3 - 0.56) / 0.22, 0), 1);
    switch (shape) {
    case TARN_VESSEL_CYLINDER:
        return across < 1;
    case TARN_VESSEL_SPHERE:
        return hypot(across, y - 1) < 1;
    case TARN_VESSEL_FLASK:
        return hypot(across, y - middle) < 1 || across < 0.32 ||
               (y > middle && y < throat && across < 0.5 &&
                hypot(across - 0.67, y - throat) > 0.35);
    case TARN_VESSEL_WINE:
        return across < 0.66 + 0.34 * cos(PI * pow(shoulder, 1.25));
    case RING:
        return hypot(across - 0.7, y - 0.3) < 0.3;
    default:
        return true;
    }
}

/* Wound inward, and with its seams not joined. */
static void give_ring(tarn_bottle *bottle, float scale)
{
    enum {
        SIDES = 32,
        ROW = SIDES + 1
    };
    vec3s *points = scratch((size_t)ROW * ROW, sizeof *points);
    uint32_t(*quads)[6] = scratch((size_t)SIDES * SIDES, sizeof *quads);
    for (uint32_t i = 0; i < ROW * ROW; i++) {
        uint32_t row = i / ROW;
        float around = 2 * (float)PI * (float)(i % ROW % SIDES) / SIDES;
        float tube = 2 * (float)PI * (float)(row % SIDES) / SIDES;
        float across = 0.7f + 0.3f * cosf(tube);
        points[i] = glms_vec3_scale(
            point3(across * cosf(around), 0.3f + 0.3f * sinf(tube), across * sinf(around)), scale);
        if (i % ROW < SIDES && row < SIDES)
            memcpy(quads[i - row],
                   (const uint32_t[]){i, i + 1, i + ROW, i + 1, i + ROW + 1, i + ROW},
                   sizeof *quads);
    }
    assert_ok(tarn_bottle_set_mesh(bottle, (const float *)points, ROW * ROW,
                                   (const uint32_t *)quads, 2 * SIDES * SIDES));
}

/* Points of the R3 sequence (Roberts 2018) that are in the shape. */
static vec3s *sample_inside(int shape, int count)
{
    vec3s *points = scratch((size_t)count, sizeof *points);
    for (int i = 0, found = 0; found < count; i++) {
        vec3s point = {{2 * wrap_phase(0.8191725134 * i) - 1, 3 * wrap_phase(0.6710436067 * i),
                        2 * wrap_phase(0.5497004779 * i) - 1}};
        if (holds(shape, point.x, point.y, point.z))
            points[found++] = point;
    }
    return points;
}

TEST(the_settled_surface_is_level_and_holds_the_set_volume_at_every_tilt)
{
    enum {
        SAMPLES = 40000
    };
    static const float FILLS[] = {0, 0.1f, 0.25f, 0.5f, 0.9f, 1};
    double worst = 0;
    for (int shape = 0; shape <= RING; shape++) {
        tarn_bottle_params params = tarn_bottle_defaults();
        params.shape = shape % RING;
        params.height = 3 * params.radius;
        params.viscosity = 1e-3f;
        tarn_bottle *bottle = new_bottle(&params);
        if (shape == RING)
            give_ring(bottle, params.radius);
        const vec3s *points = sample_inside(shape, SAMPLES);
        for (int i = 0; i < 13 * COUNT_OF(FILLS); i++) {
            vec3s degrees = {{0, 20, 15 * (float)(i % 13)}};
            params.fill = FILLS[i / 13];
            assert_ok(tarn_bottle_set_params(bottle, &params));
            rest_at(bottle, degrees, params.fill > 0 && params.fill < 1 ? 4 : DT);
            vec4s plane = plane_of(bottle);
            int under = 0;
            for (int k = 0; k < SAMPLES; k++)
                under += params.radius * glms_vec3_dot(points[k], glms_vec3(plane)) <= plane.w;
            worst = fmax(worst, fabs((double)under / SAMPLES - params.fill));
            if (params.fill == 0 || params.fill == 1)
                assert_int_equal(under, (int)params.fill * SAMPLES);
            else
                assert_below(
                    glms_vec3_distance(
                        glms_mat3_mulv(tarn_pose_from_euler(degrees.raw, degrees.raw).rotation,
                                       glms_vec3(plane)),
                        GLMS_YUP),
                    2e-4);
        }
    }
    print_message("worst volume: %.3f%% of the capacity\n", 100 * worst);
    assert_below(worst, 0.005);
}

typedef struct ringing {
    double rate, damping_ratio;
} ringing;

/* From the times at which the tilt changes sign after a nudge, and the peaks between them. */
static ringing ring(const tarn_bottle_params *params)
{
    tarn_bottle *bottle = new_bottle(params);
    step_at(bottle, GLMS_VEC3_ZERO, GLMS_VEC3_ZERO);
    double times[9] = {0};
    double peaks[9] = {0};
    double before = 0;
    for (int i = 0, count = 0; count < COUNT_OF(times); i++) {
        require(i < 3000);
        step_at(bottle, point3(0.02f * params->radius, 0, 0), GLMS_VEC3_ZERO);
        double tilt = plane_of(bottle).x;
        peaks[count] = fmax(peaks[count], fabs(tilt));
        if (i > 12 && tilt * before < 0)
            times[count++] = DT * (i - tilt / (tilt - before));
        before = tilt;
    }
    return (ringing){8 * PI / (times[8] - times[0]), log(peaks[2] / peaks[8]) / (6 * PI)};
}

TEST(a_cylinder_sloshes_at_the_frequency_of_theory)
{
    static const float RADII[] = {0.02f, 0.06f, 0.3f};
    double worst = 0;
    for (int i = 0; i < 6; i++) {
        tarn_bottle_params params = tarn_bottle_defaults();
        params.radius = RADII[i / 2];
        params.height = 4 * params.radius;
        params.fill = i % 2 ? 0.5f : 0.1f;
        double theory = sqrt(1.8412 * GRAVITY / params.radius * tanh(1.8412 * 4 * params.fill));
        worst = fmax(worst, fabs(ring(&params).rate / theory - 1));
    }
    print_message("worst frequency: %.2f%%\n", 100 * worst);
    assert_below(worst, 0.01);
}

TEST(damping_grows_with_viscosity_and_honey_only_creeps)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.radius = 0.1f;
    params.height = 0.4f;
    for (int i = 0; i < 3; i++) {
        params.viscosity = 1e-6f * powf(15, (float)i);
        double theory = 0.8 * sqrt(params.viscosity / sqrt(GRAVITY * 0.001));
        assert_near(ring(&params).damping_ratio / theory, 1.2, 0.15);
    }
    params = tarn_bottle_defaults();
    params.viscosity = 7e-3f;
    tarn_bottle *honey = new_bottle(&params);
    assert_ok(tarn_bottle_write(honey, TARN_BOTTLE_PLANE, (const float[]){0.5f, 1, 0, 0}, 4));
    rest_at(honey, GLMS_VEC3_ZERO, 0.1);
    assert_above(plane_of(honey).x, 0.3);
    for (int i = 0; i < 100; i++) {
        rest_at(honey, GLMS_VEC3_ZERO, DT);
        assert_above(plane_of(honey).x, 0);
    }
}

TEST(the_surface_follows_the_gravity_that_it_feels_and_not_a_stutter_or_a_teleport)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.viscosity = 5e-4f;
    tarn_bottle *pushed = new_bottle(&params);
    tarn_bottle *stuttering = new_bottle(&params);
    for (int i = 0; i < 240; i++) {
        step_at(pushed, point3((float)(1.5 * pow(i * DT, 2)), 0, 0), GLMS_VEC3_ZERO);
        step_at(stuttering, point3((float)(100 + (i - i % 2) * DT), 0, 0), GLMS_VEC3_ZERO);
    }
    assert_near(plane_of(pushed).x / plane_of(pushed).y, 3 / GRAVITY, 2e-4);
    assert_near(plane_of(stuttering).x, 0, 2e-4);

    tarn_bottle *jumping = new_bottle(NULL);
    rest_at(jumping, GLMS_VEC3_ZERO, 0.1);
    assert_ok(tarn_bottle_teleport(
        jumping, (const float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 50, 0, 0, 1}));
    for (int i = 0; i < 10; i++)
        assert_ok(tarn_bottle_step(jumping, DT));
    assert_near(plane_of(jumping).x, 0, 1e-6);
}

TEST(spinning_makes_a_bowl_of_the_surface)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.viscosity = 1e-4f;
    tarn_bottle *bottle = new_bottle(&params);
    for (int i = 0; i < 600; i++)
        step_at(bottle, GLMS_VEC3_ZERO, point3(0, (float)(i * DT * 8 * 180 / PI), 0));
    /* The outer nodes are 0.98 of the radius from the axis. */
    grid waves = read_bottle(bottle, TARN_BOTTLE_WAVES);
    assert_near((*at(waves, 15, 8) - *at(waves, 8, 8)) /
                    (64 * pow(0.98 * params.radius, 2) / (2 * GRAVITY)),
                1, 0.01);
}

TEST(shaking_makes_waves_foam_and_bubbles_and_at_rest_they_are_gone)
{
    tarn_bottle *bottle = new_bottle(NULL);
    shake(bottle, 0.0003f, 1);
    assert_below(tarn_bottle_get_stats(bottle).foam, 0);
    shake(bottle, 0.04f, 1.5);
    tarn_bottle_stats stats = tarn_bottle_get_stats(bottle);
    assert_above(fminf(stats.agitation, fminf(stats.foam, stats.bubbles)), 0.9);
    assert_above(grid_largest(read_bottle(bottle, TARN_BOTTLE_WAVES)), 0.005);
    rest_at(bottle, GLMS_VEC3_ZERO, 25);
    stats = tarn_bottle_get_stats(bottle);
    assert_below(stats.agitation + stats.foam + stats.bubbles, 0);
    assert_below(grid_largest(read_bottle(bottle, TARN_BOTTLE_WAVES)), 1e-6);
}

/* Laminar boundary layers give 8 mm of water in 160 by 80 mm a decay of
 * sqrt(nu omega / 2) (k / sinh 2kh + 1 / b), which is 0.12 a second. */
TEST(a_shallow_slosh_dies_away_by_friction_on_the_floor)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    params.shape = TARN_VESSEL_BOX;
    params.fill = 0.1f;
    tarn_bottle *bottle = new_bottle(&params);
    for (int i = 0; i <= 30; i++)
        step_at(bottle, GLMS_VEC3_ZERO, point3(0, 0, 3 * (float)i));
    double peaks[2] = {0};
    for (int i = 0; i < lround(33 / DT); i++) {
        step_at(bottle, GLMS_VEC3_ZERO, point3(0, 0, 90));
        int window = (int)(i * DT / 3);
        if (window >= 9)
            peaks[window - 9] = fmax(peaks[window - 9], fabsf(plane_of(bottle).y));
    }
    assert_near(log(peaks[0] / peaks[1]) / 3, 0.12, 0.015);
    assert_below(peaks[1], to_radians(0.7f));
}

static double foam_after_shake(int steps_per_second)
{
    tarn_bottle *bottle = new_bottle(NULL);
    for (int i = 0; i <= 2 * steps_per_second; i++) {
        float turn = (float)PI * fminf((float)i / (float)steps_per_second, 1);
        mat4s matrix = glms_translate_make(
            glms_vec3_scale(point3(0.05f * sinf(5 * turn), 0.03f * sinf(8 * turn), 0), sinf(turn)));
        assert_ok(tarn_bottle_move(bottle, (const float *)matrix.raw));
        if (i > 0)
            assert_ok(tarn_bottle_step(bottle, 1.0 / steps_per_second));
    }
    return tarn_bottle_get_stats(bottle).foam;
}

TEST(a_shake_makes_the_same_foam_at_any_step)
{
    static const int RATES[] = {30, 50, 75, 120, 144, 240};
    double foam = foam_after_shake(60);
    assert_between(foam, 0.3, 0.9);
    for (int i = 0; i < COUNT_OF(RATES); i++)
        assert_near(foam_after_shake(RATES[i]) / foam, 1, 0.03);
}

/* The box is turned, so that its two modes lie along neither axis of the shake. */
TEST(a_scaled_or_mirrored_vessel_sloshes_as_one_of_that_size)
{
    static const float SCALES[][3] = {{1, 1, 1}, {0.01f, 0.01f, 0.01f}, {-4, 4, 4}, {-1, -1, -1}};
    vec3s first_up = GLMS_VEC3_ZERO_INIT;
    tarn_bottle_stats first = {0};
    for (int i = 0; i < COUNT_OF(SCALES); i++) {
        float size = fabsf(SCALES[i][0]);
        tarn_bottle_params params = tarn_bottle_defaults();
        params.shape = TARN_VESSEL_BOX;
        params.radius /= size;
        params.height /= size;
        tarn_bottle *bottle = new_bottle(&params);
        mat4s matrix;
        for (int k = 0; k < 40; k++) {
            matrix = tarn_pose_matrix(tarn_pose_from_euler(
                point3(0.01f * sinf(0.2f * (float)k), 0, 0).raw, point3(0, 0, 90).raw));
            matrix = glms_scale(glms_rotate_x(matrix, 0.6f), vector_load(SCALES[i]));
            assert_ok(tarn_bottle_move(bottle, (const float *)matrix.raw));
            assert_ok(tarn_bottle_step(bottle, DT));
        }
        vec4s plane = plane_of(bottle);
        vec3s up = glms_vec3_divs(glms_mat4_mulv3(matrix, glms_vec3(plane), 0), size);
        tarn_bottle_stats stats = tarn_bottle_get_stats(bottle);
        first_up = i ? first_up : up;
        first = i ? first : stats;
        assert_above(fabsf(up.z), 0.005);
        assert_below(glms_vec3_distance(up, first_up), 1e-4);
        assert_near(stats.capacity / first.capacity, 1, 1e-5);
        assert_near(stats.frequency / first.frequency, 1, 1e-4);
        assert_near(plane.w * size, plane.y * size * params.height / 2, 1e-5);
    }
}

TEST(no_setting_fall_or_shake_gives_a_nan)
{
    random_stream random = random_start(1, 0);
    const tarn_param_table *table = tarn_bottle_table();
    for (int round = 0; round < 30; round++) {
        tarn_bottle_params params = tarn_bottle_defaults();
        for (uint32_t i = 0; i < table->row_count && round > 0; i++)
            randomize_row(&table->rows[i], &params, &random);
        tarn_bottle *bottle = new_bottle(&params);
        for (int i = 0; i < 60; i++)
            step_at(bottle, point3(0, (float)(-GRAVITY / 2 * pow(i * DT, 2)), 0),
                    point3(0, 0, 3 * (float)i));
        shake(bottle, round % 2 ? 0.1f : 300, 1);
        assert_ok(tarn_bottle_step(bottle, round % 3 ? 1 : 1e-9));
        assert_near(glms_vec3_norm(glms_vec3(plane_of(bottle))), 1, 1e-6);
        assert_between(plane_of(bottle).w, -400, 400);
        assert_below(grid_largest(read_bottle(bottle, TARN_BOTTLE_WAVES)), 400);
        assert_between(tarn_bottle_get_stats(bottle).foam, 0, 1);
    }
}

TEST(a_bad_mesh_or_transform_is_refused_with_its_cause)
{
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    const uint32_t mixed[] = {0, 1, 2, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    tarn_bottle *bottle = new_bottle(NULL);
    assert_ok(tarn_bottle_set_mesh(bottle, corners, 4, mixed, 4));
    assert_refused(tarn_bottle_set_mesh(bottle, corners, 4, mixed, 1), "holds no liquid");
    assert_refused(tarn_bottle_set_mesh(bottle, corners, 3, mixed, 4), "uses vertex 3");
    assert_refused(
        tarn_bottle_set_mesh(bottle, corners, 4, (const uint32_t[]){0, 1, 2, 2, 1, 0}, 2),
        "no volume");
    assert_refused(
        tarn_bottle_move(bottle, (const float[16]){2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1}),
        "scales unevenly");
    assert_refused(tarn_bottle_move(bottle, (const float[16]){0}), "scales by 0");
    assert_refused(tarn_bottle_move(bottle, (const float[16]){NAN}), "16 numbers");
    assert_near(tarn_bottle_get_stats(bottle).capacity, 1.0 / 6, 1e-6);
}

GL_TEST_MAIN(GL_TEST(the_settled_surface_is_level_and_holds_the_set_volume_at_every_tilt),
             GL_TEST(a_cylinder_sloshes_at_the_frequency_of_theory),
             GL_TEST(damping_grows_with_viscosity_and_honey_only_creeps),
             GL_TEST(the_surface_follows_the_gravity_that_it_feels_and_not_a_stutter_or_a_teleport),
             GL_TEST(spinning_makes_a_bowl_of_the_surface),
             GL_TEST(shaking_makes_waves_foam_and_bubbles_and_at_rest_they_are_gone),
             GL_TEST(a_shallow_slosh_dies_away_by_friction_on_the_floor),
             GL_TEST(a_shake_makes_the_same_foam_at_any_step),
             GL_TEST(a_scaled_or_mirrored_vessel_sloshes_as_one_of_that_size),
             GL_TEST(no_setting_fall_or_shake_gives_a_nan),
             GL_TEST(a_bad_mesh_or_transform_is_refused_with_its_cause))
