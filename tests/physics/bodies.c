/* Things that float, against Archimedes, Coulomb and Kelvin. */
#include "core/table.h"
#include "geometry/pose.h"
#include "runtime/effects/water/water.h"
#include "support/random_params.h"
#include "support/water.h"

#define DT (1 / 60.0)
#define RHO 1000.0

static tarn_water_params tank(tarn_water_model model)
{
    tarn_water_params params = ideal_water(model, 32, 32, 0.1, 1.5);
    params.wave_damping = 2;
    return params;
}

static pose pose_of_body(const tarn_water *water, int slot)
{
    tarn_body body = body_in(water, slot);
    pose frame;
    assert_ok(tarn_pose_import("body", body.transform, &frame, NULL));
    return frame;
}

static tarn_body_load load_on(const tarn_water *water, int slot)
{
    tarn_body_load load;
    assert_ok(tarn_water_get_load(water, slot, &load));
    return load;
}

TEST(a_box_and_a_sphere_float_at_archimedes_draught)
{
    for (int model = 0; model < 3; model++) {
        for (int tenths = 2; tenths < 9; tenths += fixture.full ? 2 : 6) {
            float density = 100 * (float)tenths;
            tarn_water_params params = tank((tarn_water_model)model);
            tarn_water *water = new_water(&params);
            tarn_body box = box_at(point3(0.9f, 0.15f, -1), point3(0.6f, 0.2f, 0.5f), density);
            tarn_body ball = box_at(point3(2.3f, 0.1f, -2.3f), GLMS_VEC3_ONE, density);
            ball.shape = TARN_BODY_SPHERE;
            ball.radius = 0.2f;
            assert_ok(tarn_water_set_body(water, 0, &box));
            assert_ok(tarn_water_set_body(water, 7, &ball));
            run_water(water, 9, 2 * DT);

            double level = *at(read_water(water, TARN_WATER_HEIGHT), 28, 4);
            double draught = level + 0.1 - pose_of_body(water, 0).position.y;
            assert_near(draught / (0.2 * density / RHO), 1, 0.01);
            double cap = (level + 0.2 - pose_of_body(water, 7).position.y) / 0.2;
            assert_near(cap * cap * (3 - cap) / 4 / (density / RHO), 1, 0.03);
            /* What they displace raises the tank's level. */
            double displaced = (0.06 + 4 * PI / 3 * 0.008) * density / RHO;
            assert_near(level / (displaced / (3.2 * 3.2)), model == TARN_WATER_RIPPLES ? 0 : 1,
                        0.1);
        }
    }
}

TEST(a_plank_stood_on_end_falls_flat)
{
    tarn_water_params params = tank(TARN_WATER_DISPERSIVE);
    tarn_water *water = new_water(&params);
    tarn_body plank = box_at(point3(1.6f, 0, -1.6f), point3(0.05f, 1, 0.25f), 500);
    assert_ok(tarn_water_set_body(water, 0, &plank));
    run_water(water, 8, 2 * DT);
    assert_above(fabsf(pose_of_body(water, 0).rotation.col[0].y), 0.999);
}

/* A long square beam floats level only if its density is under 0.21 or over 0.79 of the water's,
 * and from 0.28 to 0.72 it floats on an edge. */
TEST(a_square_beam_floats_on_its_face_or_its_edge_as_its_density_says)
{
    tarn_water_params params = tank(TARN_WATER_RIPPLES);
    params.ripples = 0;
    tarn_water *water = new_water(&params);
    static const float DENSITIES[] = {120, 500, 880};
    for (int i = 0; i < 3; i++) {
        tarn_body beam =
            box_at(point3(1.6f, 0, -0.6f - (float)i), point3(1, 0.3f, 0.3f), DENSITIES[i]);
        beam.angular_velocity[0] = 0.5f;
        assert_ok(tarn_water_set_body(water, i, &beam));
    }
    run_water(water, 30, 0.05);
    for (int i = 0; i < 3; i++) {
        mat3s turn = pose_of_body(water, i).rotation;
        assert_near(fmaxf(fabsf(turn.col[1].y), fabsf(turn.col[2].y)), i == 1 ? sqrt(0.5) : 1,
                    0.02);
    }
}

TEST(an_open_boat_floats_as_if_decked_however_it_is_wound)
{
    tarn_water_params params = tank(TARN_WATER_RIPPLES);
    tarn_water *water = new_water(&params);
    set_tub_mesh(water, 3);
    tarn_body boat = box_at(point3(1.6f, 0, -1.6f), GLMS_VEC3_ONE, 250);
    boat.shape = TARN_BODY_MESH;
    assert_refused(tarn_water_set_body(water, 0, &boat), "that slot has no mesh");
    boat.mesh = 3;
    assert_ok(tarn_water_set_body(water, 0, &boat));
    run_water(water, 5, 2 * DT);
    assert_near(pose_of_body(water, 0).position.y, -TUB_HEIGHT / 4, 0.002);
    assert_refused(tarn_water_set_mesh(water, 3, (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 1}, 3,
                                       (const uint32_t[]){0, 1, 2}, 1),
                   "displaces no water");
    assert_near(load_on(water, 0).displaced, TUB_HEIGHT / 4 * 0.6, 0.002);
}

TEST(a_hosts_hull_gets_buoyancy_a_righting_torque_and_drag)
{
    tarn_water_params params = tank(TARN_WATER_SHALLOW);
    tarn_water *water = new_water(&params);
    tarn_body raft = box_at(point3(1.6f, 0, -1.6f), point3(1, 0.2f, 0.8f), 0);
    raft.wake = raft.damping = 0;
    const double heel = 0.05;
    pose frame = tarn_pose_rotated(tarn_pose_from_euler(&raft.transform[12], GLMS_VEC3_ZERO.raw),
                                   point3((float)heel, 0, 0));
    matrix_store(tarn_pose_matrix(frame), raft.transform);
    raft.velocity[0] = 1;
    assert_ok(tarn_water_set_body(water, 0, &raft));
    run_water(water, 0.1, DT);

    tarn_body_load load = load_on(water, 0);
    double weight = RHO * G * 0.08;
    double metacentre = 0.8 * 0.8 / (12 * 0.1) - 0.05;
    assert_near(load.force[1] / weight, 1, 0.002);
    assert_near(load.torque[0] / (-weight * metacentre * heel), 1, 0.03);
    assert_near(load.force[0] / (-RHO / 2 * 0.08), 1, 0.01);
    assert_near(pose_of_body(water, 0).position.x, 1.6, 1e-6);
}

/* The pressure gradient pushes the water that it displaces, and half as much again, downhill. */
TEST(a_hull_on_a_slope_of_water_is_pushed_down_it)
{
    const double slope = 0.02;
    tarn_water_params params = tank(TARN_WATER_SHALLOW);
    tarn_water *water = new_water(&params);
    grid height = grid_make(32, 32, 1);
    EACH_CELL (height, x, y)
        *at(height, x, y) = slope * ((x + 0.5) * 0.1 - 1.6);
    write_water(water, TARN_WATER_HEIGHT, height);
    tarn_body raft = box_at(point3(1.6f, 0, -1.6f), point3(0.4f, 0.2f, 0.4f), 0);
    raft.wake = raft.damping = raft.drag[0] = 0;
    assert_ok(tarn_water_set_body(water, 0, &raft));
    run_water(water, 0.1, DT);
    assert_near(load_on(water, 0).force[0] / (-1.5 * RHO * G * 0.016 * slope), 1, 0.03);
}

/* A sphere drags along half of the water that it displaces. */
TEST(a_sunken_ball_starts_to_move_as_its_added_mass_says)
{
    tarn_water_params params = tank(TARN_WATER_RIPPLES);
    tarn_water *water = new_water(&params);
    for (int heavy = 0; heavy < 2; heavy++) {
        tarn_body ball = box_at(point3(1.6f, -0.7f, -1.6f), GLMS_VEC3_ONE, heavy ? 2000 : 200);
        ball.shape = TARN_BODY_SPHERE;
        ball.damping = ball.wake = 0;
        assert_ok(tarn_water_set_body(water, 0, &ball));
        run_water(water, 0.002, 0.002);
        double acceleration = G * (RHO - ball.density) / (ball.density + RHO / 2);
        assert_near(body_in(water, 0).velocity[1] / (0.002 * acceleration), 1, 0.01);
    }
}

/* In the air, and with its length along each axis of the world in turn. */
TEST(a_torque_spins_a_turned_box_as_its_inertia_says)
{
    const vec3s size = {{0.6f, 0.1f, 0.2f}};
    const double mass = 500 * 0.6 * 0.1 * 0.2;
    const double inertia[] = {mass * 0.05 / 12, mass * 0.4 / 12, mass * 0.37 / 12};
    tarn_water_params params = tank(TARN_WATER_RIPPLES);
    tarn_water *water = new_water(&params);
    for (int turns = 0; turns < 3; turns++) {
        tarn_body box = box_at(point3(1.6f, 2, -1.6f), size, 500);
        matrix_store(glms_rotate(matrix_load(box.transform), 2 * (float)PI / 3 * (float)turns,
                                 GLMS_VEC3_ONE),
                     box.transform);
        assert_ok(tarn_water_set_body(water, 0, &box));
        assert_ok(tarn_water_push_body(water, 0, NULL, (const float[]){0.1f, 0.1f, 0.1f}));
        run_water(water, DT, DT);
        for (int axis = 0; axis < 3; axis++)
            assert_near(body_in(water, 0).angular_velocity[(axis + turns) % 3] * inertia[axis] /
                            (0.1 * DT),
                        1, 0.01);
    }
}

TEST(it_drifts_with_a_current_and_comes_round_a_periodic_edge)
{
    tarn_water_params params = ideal_water(TARN_WATER_SHALLOW, 32, 16, 0.1, 0.4);
    params.left = params.right = TARN_WATER_EDGE_PERIODIC;
    params.rotation_degrees = 90;
    tarn_water *water = new_water(&params);
    grid velocity = grid_make(32, 16, 2);
    EACH_CELL (velocity, x, y)
        *at(velocity, x, y) = 0.5;
    write_water(water, TARN_WATER_VELOCITY, velocity);
    tarn_body crate = box_at(point3(-0.8f, 0, -1), point3(0.2f, 0.1f, 0.2f), 500);
    crate.damping = 1;
    assert_ok(tarn_water_set_body(water, 0, &crate));
    run_water(water, 8, 2 * DT);
    assert_near(body_in(water, 0).velocity[2], -0.5, 0.02);
    assert_near(pose_of_body(water, 0).position.z, -1.5, 0.4);
    assert_near(pose_of_body(water, 0).position.x, -0.8, 0.05);
}

/* At its middle the fluid moves as it does, so only the water round it can tell it of the current.
 */
TEST(a_hosts_hull_that_is_also_an_obstacle_drifts)
{
    tarn_fluid_params flow = plain_fluid(64, 32);
    flow.width = 4;
    flow.left = TARN_EDGE_INFLOW;
    flow.right = TARN_EDGE_OUTFLOW;
    flow.left_velocity[0] = 0.4f;
    tarn_fluid *fluid = new_fluid(&flow);
    tarn_water_params params = ideal_water(TARN_WATER_RIPPLES, 64, 32, 0.0625, 1);
    tarn_water *water = new_water(&params);
    tarn_body raft = box_at(point3(1, 0, -1), point3(0.4f, 0.2f, 0.4f), 0);
    tarn_obstacle solid = tarn_obstacle_defaults();
    solid.shape = TARN_OBSTACLE_BOX;
    solid.size[0] = solid.size[1] = 0.4f;
    solid.position[1] = 1;
    for (int i = 0; i < 150; i++) {
        solid.position[0] = raft.transform[12];
        solid.velocity[0] = raft.velocity[0];
        assert_ok(tarn_fluid_set_obstacles(fluid, &solid, 1));
        assert_ok(tarn_water_set_obstacles(water, &solid, 1));
        assert_ok(tarn_water_set_body(water, 0, &raft));
        run_fluid(fluid, 1, 2 * DT);
        tarn_water_inputs inputs = tarn_water_inputs_defaults();
        inputs.velocity = tarn_fluid_texture(fluid, TARN_FLUID_VELOCITY);
        assert_ok(tarn_water_step(water, &inputs, 2 * DT));
        raft.velocity[0] += (float)(2 * DT * load_on(water, 0).force[0] / (RHO * 0.016));
        raft.transform[12] += (float)(2 * DT * raft.velocity[0]);
    }
    assert_near(raft.velocity[0], 0.4, 0.04);
    assert_between(raft.transform[12], 2.1, 3);
}

static tarn_water *new_beach(double slope)
{
    tarn_water_params params = tank(TARN_WATER_SHALLOW);
    params.sleep = 1;
    tarn_water *water = new_water(&params);
    grid bed = grid_make(32, 32, 1);
    EACH_CELL (bed, x, y)
        *at(bed, x, y) = slope * ((x + 0.5) * 0.1 - 1.6);
    write_water(water, TARN_WATER_BED, bed);
    return water;
}

TEST(a_boat_runs_aground_a_stone_sinks_and_friction_holds_as_coulomb_says)
{
    tarn_water *water = new_beach(0.3);
    tarn_body bodies[] = {box_at(point3(0.9f, 0, -0.5f), point3(0.4f, 0.1f, 0.3f), 500),
                          box_at(point3(0.4f, 0.3f, -1.2f), point3(0.1f, 0.1f, 0.1f), 2600),
                          box_at(point3(2.8f, 0.4125f, -2), point3(0.3f, 0.1f, 0.3f), 500),
                          box_at(point3(2.8f, 0.4125f, -2.7f), point3(0.3f, 0.1f, 0.3f), 500)};
    bodies[0].velocity[0] = 2;
    bodies[2].friction = 0.35f;
    bodies[3].friction = 0.25f;
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        bodies[i].restitution = 0;
        if (i >= 2)
            matrix_store(glms_rotate_z(matrix_load(bodies[i].transform), atanf(0.3f)),
                         bodies[i].transform);
        assert_ok(tarn_water_set_body(water, i, &bodies[i]));
    }
    run_water(water, 4, DT);
    vec3s boat = pose_of_body(water, 0).position;
    assert_between(boat.x, 1.3, 1.6);
    assert_above(boat.y, 0.01);
    assert_below(fabsf(body_in(water, 0).velocity[0]), 0.05);
    for (int i = 1; i < 3; i++) {
        vec3s place = pose_of_body(water, i).position;
        assert_near(place.y - 0.3 * (place.x - 1.6), 0.05 * hypot(1, 0.3), 0.002);
    }
    assert_above(pose_of_body(water, 2).position.x, 2.795);
    assert_below(pose_of_body(water, 3).position.x, 1.9);
}

static tarn_body puck_at(float x, float z, float speed)
{
    tarn_body puck = box_at(point3(x, 0, z), GLMS_VEC3_ONE, 500);
    puck.shape = TARN_BODY_SPHERE;
    puck.drag[0] = puck.drag[1] = puck.drag[2] = puck.damping = puck.wake = puck.friction = 0;
    puck.restitution = 0.5f;
    puck.velocity[0] = speed;
    return puck;
}

TEST(bodies_bounce_off_each_other_walls_posts_and_masks)
{
    tarn_water_params params = tank(TARN_WATER_RIPPLES);
    tarn_water *waters[] = {new_water(&params), new_water(&params)};
    tarn_obstacle solid = tarn_obstacle_defaults();
    solid.position[0] = solid.position[1] = 1.5f;
    solid.radius = 0.004f;
    assert_ok(tarn_water_set_obstacles(waters[0], &solid, 1));
    solid.shape = TARN_OBSTACLE_MASK;
    solid.size[0] = solid.size[1] = 0.4f;
    solid.mask = new_texture(grid_random(1, 1, 1, 1, 1, 0));
    assert_ok(tarn_water_set_obstacles(waters[1], &solid, 1));

    tarn_body bodies[] = {puck_at(1, -0.5f, 1), puck_at(1.5f, -0.5f, 0), puck_at(2.8f, -1, 1),
                          puck_at(1, -1.47f, 1), puck_at(0.9f, -1.5f, 1)};
    bodies[3].shape = TARN_BODY_BOX;
    memcpy(bodies[3].size, (const float[]){0.3f, 0.1f, 0.5f}, sizeof bodies[3].size);
    for (int i = 0; i < COUNT_OF(bodies); i++)
        assert_ok(tarn_water_set_body(waters[i / 4], i, &bodies[i]));
    run_water(waters[0], 0.7, DT);
    run_water(waters[1], 0.7, DT);
    static const double SPEEDS[] = {0.25, 0.75, -0.5, -0.45, -0.5};
    for (int i = 0; i < COUNT_OF(bodies); i++)
        assert_near(body_in(waters[i / 4], i).velocity[0], SPEEDS[i], 0.04);
}

TEST(the_walls_of_water_that_follows_a_player_leave_bodies_behind)
{
    tarn_water_params params = tank(TARN_WATER_RIPPLES);
    tarn_water *water = new_water(&params);
    tarn_body crate = box_at(point3(1, 0, -1), glms_vec3_fill(0.3f), 500);
    crate.wake = 0;
    assert_ok(tarn_water_set_body(water, 0, &crate));
    for (int i = 0; i < 30; i++) {
        assert_ok(tarn_water_recenter(water, (const float[]){0.3f * (float)i, 0, -1}));
        assert_ok(tarn_water_step(water, NULL, DT));
    }
    assert_near(pose_of_body(water, 0).position.x, 1, 1e-3);
}

TEST(a_towed_hull_leaves_kelvins_waves)
{
    const double cell = 0.05;
    const double speed = 1;
    tarn_water_params params = ideal_water(TARN_WATER_DISPERSIVE, 112, 48, cell, 0.8);
    params.bottom = params.top = TARN_WATER_EDGE_OPEN;
    tarn_water *water = new_water(&params);
    tarn_body hull = box_at(GLMS_VEC3_ZERO, point3(0.25f, 0.02f, 0.3f), 0);
    hull.velocity[0] = (float)speed;
    hull.transform[14] = -1.2f;
    for (int i = 0; i <= 300; i++) {
        hull.transform[12] = (float)(0.2 + speed * DT * i);
        assert_ok(tarn_water_set_body(water, 0, &hull));
        assert_ok(tarn_water_step(water, NULL, DT));
    }
    grid height = read_water(water, TARN_WATER_HEIGHT);
    double zeros[2] = {0};
    int count = 0;
    for (int x = (int)(3.4 / cell); x < (int)(4.8 / cell); x++) {
        double here = *at(height, x, 24);
        double next = *at(height, x + 1, 24);
        if (here * next < 0)
            zeros[count++ > 0] = cell * (x + here / (here - next));
    }
    assert_near(2 * (zeros[1] - zeros[0]) / (count - 1) / (2 * PI * speed * speed / G), 1, 0.04);
}

/* Late samples of its own waves could drive it. */
TEST(a_bobbing_body_gains_no_energy_and_all_falls_asleep)
{
    for (int rate = 30; rate <= 120; rate *= fixture.full ? 2 : 8) {
        tarn_water_params params = ideal_water(TARN_WATER_DISPERSIVE, 24, 24, 0.05, 0.4);
        params.wave_damping = 0.5f;
        params.sleep = 1;
        params.sleep_height = 1e-5f;
        tarn_water *water = new_water(&params);
        tarn_body crate = box_at(point3(0.5f, 0.2f, -0.55f), point3(0.35f, 0.12f, 0.25f), 600);
        assert_ok(tarn_water_set_body(water, 0, &crate));
        int seconds = 0;
        for (; seconds < 60 && tarn_water_activity(water) == TARN_AWAKE; seconds++)
            run_water(water, 1, 1.0 / rate);
        assert_between(seconds, 5, 30);

        double before = pose_of_body(water, 0).position.x;
        assert_ok(tarn_water_push_body(water, 0, (const float[]){100, 0, 0}, NULL));
        run_water(water, 0.2, 1.0 / rate);
        assert_above(pose_of_body(water, 0).position.x - before, 0.005);
    }
}

TEST(any_bodies_in_any_water_stay_finite_and_in_bounds)
{
    random_stream random = random_start(1, 0);
    for (int round = 0; round < (fixture.full ? 200 : 12); round++) {
        tarn_water_params params = tank(round % 2 ? TARN_WATER_SHALLOW : TARN_WATER_RIPPLES);
        params.wind_speed = (float)(round % 3 * 20);
        params.spray = 1;
        tarn_water *water = round % 2 ? new_lake(&params) : new_water(&params);
        set_tub_mesh(water, 0);
        for (int slot = 0; slot < 6; slot++) {
            tarn_body body = box_at(point3(0.5f * (float)slot, 0, -1), GLMS_VEC3_ONE, 500);
            const tarn_param_table *table = tarn_body_table();
            for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
                if (row->type != TARN_PARAM_MATRIX && random_bits(&random) % 2)
                    randomize_row(row, &body, &random);
            }
            body.mesh = 0;
            assert_ok(tarn_water_set_body(water, slot, &body));
        }
        for (int i = 0; i < 8; i++)
            assert_ok(tarn_water_step(water, NULL, i == 6 ? 0.3 : i == 3 ? 1e-9 : DT));
        for (int slot = 0; slot < 6; slot++) {
            tarn_body body = body_in(water, slot);
            assert_ok(tarn_water_set_body(water, slot, &body));
            assert_below(fabsf(load_on(water, slot).force[1]), FLT_MAX);
        }
        assert_below(grid_largest(read_water(water, TARN_WATER_HEIGHT)), 1e6);
    }
}

TEST(the_library_takes_the_largest_bodies_that_a_scene_allows)
{
    struct world *running = new_world(
        "[water]\ngrid = 16 8\ncaustics = no\n[ball]\nradius = 1e4\n[petals]\nsize = 1e4\n"
        "[body]\ncenter_of_mass = 1e4 -1e4 1e4\n");
    run_world(running, 2 * DT);
    assert_near(body_in(world_water(running), 0).radius, 1e4, 0);
}

TEST(bad_bodies_are_refused_by_name)
{
    tarn_water_params params = tank(TARN_WATER_RIPPLES);
    tarn_water *water = new_water(&params);
    tarn_body body = tarn_body_defaults();
    assert_refused(tarn_water_set_body(water, TARN_WATER_MAX_BODIES, &body), "slot is 256");
    assert_refused(tarn_water_get_body(water, 2, &body), "no body in slot 2");
    body.transform[0] = 2;
    assert_refused(tarn_water_set_body(water, 2, &body), "scales");
    assert_ok(tarn_water_set_body(water, 2, NULL));
    assert_refused(tarn_water_push_body(water, 2, (const float[]){NAN, 0, 0}, NULL), "NaN");
    tarn_water_remove_body(water, 2);
    assert_refused(tarn_water_get_load(water, 2, &(tarn_body_load){0}), "no body");
    assert_refused(tarn_water_set_probes(water, (const float[]){0, 0, NAN}, 1), "probe 0");
}

GL_TEST_MAIN(GL_TEST(a_box_and_a_sphere_float_at_archimedes_draught),
             GL_TEST(a_plank_stood_on_end_falls_flat),
             GL_TEST(a_square_beam_floats_on_its_face_or_its_edge_as_its_density_says),
             GL_TEST(an_open_boat_floats_as_if_decked_however_it_is_wound),
             GL_TEST(a_hosts_hull_gets_buoyancy_a_righting_torque_and_drag),
             GL_TEST(a_hull_on_a_slope_of_water_is_pushed_down_it),
             GL_TEST(a_sunken_ball_starts_to_move_as_its_added_mass_says),
             GL_TEST(a_torque_spins_a_turned_box_as_its_inertia_says),
             GL_TEST(it_drifts_with_a_current_and_comes_round_a_periodic_edge),
             GL_TEST(a_hosts_hull_that_is_also_an_obstacle_drifts),
             GL_TEST(a_boat_runs_aground_a_stone_sinks_and_friction_holds_as_coulomb_says),
             GL_TEST(bodies_bounce_off_each_other_walls_posts_and_masks),
             GL_TEST(the_walls_of_water_that_follows_a_player_leave_bodies_behind),
             GL_TEST(a_towed_hull_leaves_kelvins_waves),
             GL_TEST(a_bobbing_body_gains_no_energy_and_all_falls_asleep),
             GL_TEST(any_bodies_in_any_water_stay_finite_and_in_bounds),
             GL_TEST(the_library_takes_the_largest_bodies_that_a_scene_allows),
             GL_TEST(bad_bodies_are_refused_by_name))
