/* Particle liquid in the world: open walls, meshes, free bodies and loads. The long form is finer.
 */
#include "support/fixture.h"
#include "support/lathe.h"

#define GRAVITY 9.81
#define STEP (1.0 / 60)

static tarn_sph_params liquid(vec3s tank, float spacing, tarn_sph_walls walls)
{
    tarn_sph_params params = tarn_sph_defaults();
    memcpy(params.tank, tank.raw, sizeof params.tank);
    params.spacing = spacing;
    params.walls = (int32_t)walls;
    params.max_particles = 8 + (int)(tank.x * tank.y * tank.z / powf(spacing, 3));
    params.sound_speed = tarn_sph_sound_speed(9.81f, tank.y / 2, tank.y / 2);
    params.max_speed = 0.6f * params.sound_speed;
    return params;
}

static void fill(tarn_sph *sph, vec3s min, vec3s max)
{
    tarn_block block = tarn_block_defaults();
    memcpy(block.min, min.raw, sizeof block.min);
    memcpy(block.max, max.raw, sizeof block.max);
    assert_ok(tarn_sph_add_block(sph, &block));
}

static tarn_collider box_at(vec3s position, vec3s size, float density)
{
    tarn_collider box = tarn_collider_defaults();
    box.shape = TARN_COLLIDER_BOX;
    box.density = density;
    memcpy(box.position, position.raw, sizeof box.position);
    memcpy(box.size, size.raw, sizeof box.size);
    return box;
}

static void run(tarn_sph *sph, double seconds)
{
    for (int i = 0; i < lround(seconds / STEP); i++)
        assert_ok(tarn_sph_step(sph, STEP));
}

static tarn_collider collider_now(const tarn_sph *sph, int index)
{
    tarn_collider now = tarn_collider_defaults();
    assert_ok(tarn_sph_get_collider(sph, index, &now));
    return now;
}

static int count_of(const tarn_sph *sph)
{
    return tarn_sph_shape(sph, TARN_SPH_POSITION).rows;
}

static void set_mesh(tarn_sph *sph, int slot, const test_model *model)
{
    mesh_arrays mesh = model_arrays(model);
    assert_ok(tarn_sph_set_mesh(sph, slot, mesh.positions, mesh.vertex_count, mesh.indices,
                                mesh.triangle_count));
}

/* The level is where the liquid's volume and the slab's draught put it. The second slab starts
 * flat on the floor, and the last is a mesh whose origin is at a corner. */
TEST(a_slab_floats_at_the_draught_of_archimedes_and_a_dense_one_sinks)
{
    static const float DENSITIES[] = {60, 500, 2500, 700};
    const float spacing = fixture.full ? 0.01f : 0.03f;
    const vec3s size = {{0.24f, 0.09f, 0.18f}};
    for (int i = 0; i < COUNT_OF(DENSITIES); i++) {
        tarn_sph_params params = liquid(point3(0.42f, 0.4f, 0.3f), spacing, TARN_WALLS_CLOSED);
        params.artificial_viscosity = 0.1f;
        tarn_sph *sph = new_sph(&params);
        tarn_collider slab =
            box_at(point3(0.21f, i == 1 ? size.y / 2 : 0.2f, 0.15f), size, DENSITIES[i]);
        vec3s middle = GLMS_VEC3_ZERO_INIT;
        if (i == 3) {
            test_model *model = new_model(12);
            model_add_box(model, GLMS_VEC3_ZERO, size);
            set_mesh(sph, 5, model);
            middle = glms_vec3_scale(size, 0.5f);
            slab = box_at(glms_vec3_sub(vector_load(slab.position), middle), size, DENSITIES[i]);
            slab.shape = TARN_COLLIDER_MESH;
            slab.mesh = 5;
        }
        assert_ok(tarn_sph_set_colliders(sph, &slab, 1));
        fill(sph, GLMS_VEC3_ZERO, point3(1, 0.15f, 1));
        double depth = count_of(sph) * pow(spacing, 3) / (0.42 * 0.3);
        run(sph, fixture.full ? 4 : i == 1 ? 2 : 1.2);
        slab = collider_now(sph, 0);
        double bottom =
            pose_point(tarn_pose_from_euler(slab.position, slab.rotation_degrees), middle).y -
            size.y / 2;
        double draught = size.y * DENSITIES[i] / 1000;
        double level = depth + draught * size.x * size.z / (0.42 * 0.3);
        print_message("density %g: the bottom is at %.4f m, and by Archimedes %.4f\n", DENSITIES[i],
                      bottom, level - draught);
        if (DENSITIES[i] < 1000)
            assert_near(bottom, level - draught, 0.5 * spacing);
        else
            assert_between(bottom, -0.1 * spacing, 1.2 * spacing);
    }
}

/* It is off the collider's origin, so that there is a torque. Particles keep further from an edge
 * than from a face, so a body that is a few spacings wide displaces too much. */
TEST(the_load_on_a_held_body_is_its_buoyancy)
{
    const float spacing = fixture.full ? 0.01f : 0.025f;
    tarn_sph_params params = liquid(point3(0.3f, 0.4f, 0.25f), spacing, TARN_WALLS_CLOSED);
    tarn_sph *sph = new_sph(&params);
    test_model *model = new_model(12);
    model_add_box(model, point3(0.1f, 0.075f, 0.075f), point3(0.2f, 0.175f, 0.175f));
    set_mesh(sph, 0, model);
    tarn_collider held = box_at(GLMS_VEC3_ZERO, GLMS_VEC3_ONE, 0);
    held.shape = TARN_COLLIDER_MESH;
    tarn_collider_load load;
    assert_ok(tarn_sph_set_colliders(sph, &held, 1));
    assert_refused(tarn_sph_get_load(sph, 0, &load), "measure_load");
    held.measure_load = 1;
    assert_ok(tarn_sph_set_colliders(sph, &held, 1));
    fill(sph, GLMS_VEC3_ZERO, point3(1, 0.25f, 1));
    run(sph, 0.6);
    double sums[3] = {0};
    for (int i = 0; i < 20; i++) {
        run(sph, STEP);
        assert_ok(tarn_sph_get_load(sph, 0, &load));
        sums[0] += load.force[1] / (20 * GRAVITY);
        sums[1] += load.torque[2] / (20 * GRAVITY * 0.15);
        sums[2] += load.torque[0] / (20 * GRAVITY * -0.125);
    }
    print_message("the force is %.3f of the buoyancy, and the torques %.3f and %.3f\n", sums[0],
                  sums[1], sums[2]);
    for (int i = 0; i < 3; i++)
        assert_between(sums[i], 0.97, fixture.full ? 1.03 : 1.33);
}

/* With no gravity or walls, the body gains what the liquid loses, but for what its added mass
 * takes. */
TEST(a_jet_of_liquid_hands_its_momentum_to_a_free_body)
{
    tarn_sph_params params = liquid(point3(0.4f, 0.4f, 0.4f), 0.025f, TARN_WALLS_NONE);
    params.gravity[1] = 0;
    tarn_sph *sph = new_sph(&params);
    tarn_collider plate = box_at(point3(0.2f, 0.05f, 0.05f), point3(0.04f, 0.3f, 0.3f), 1000);
    assert_ok(tarn_sph_set_colliders(sph, &plate, 1));
    tarn_block slug = tarn_block_defaults();
    slug.max[0] = 0.15f;
    slug.max[1] = slug.max[2] = 0.1f;
    slug.velocity[0] = 2;
    assert_ok(tarn_sph_add_block(sph, &slug));
    run(sph, 0.4);
    grid velocity = read_sph(sph, TARN_SPH_VELOCITY);
    double momentum = 3.6 * collider_now(sph, 0).velocity[0];
    assert_above(momentum, 1.8);
    for (int i = 0; i < velocity.rows; i++)
        momentum += *at(velocity, 0, i) * 1.5 / velocity.rows;
    assert_between(momentum / 3, 0.9, 1);
}

TEST(free_bodies_stack_on_each_other_and_start_again_after_a_reset)
{
    tarn_sph_params params = liquid(point3(0.5f, 0.5f, 0.5f), 0.04f, TARN_WALLS_FLOOR);
    tarn_sph *sph = new_sph(&params);
    tarn_collider all[] = {box_at(point3(0, 0.1f, 0), point3(0.3f, 0.1f, 0.3f), 600),
                           box_at(point3(0.03f, 0.3f, 0), point3(0.1f, 0.1f, 0.1f), 900),
                           box_at(point3(1, 0.3f, 0), GLMS_VEC3_ONE, 400),
                           box_at(point3(1, 0.05f, 0), point3(0.4f, 0.1f, 0.4f), 0)};
    all[1].rotation_degrees[2] = 15;
    all[2].shape = TARN_COLLIDER_SPHERE;
    assert_ok(tarn_sph_set_colliders(sph, all, COUNT_OF(all)));
    for (int i = 0; i < 60; i++) {
        assert_ok(tarn_sph_set_colliders(sph, all, COUNT_OF(all)));
        run(sph, STEP);
    }
    static const double HEIGHTS[] = {0.05, 0.15, 0.2};
    for (int i = 0; i < COUNT_OF(HEIGHTS); i++) {
        tarn_collider now = collider_now(sph, i);
        assert_near(now.position[1], HEIGHTS[i], 0.003);
        assert_below(glms_vec3_norm(vector_load(now.velocity)), 0.02);
    }
    assert_near(collider_now(sph, 1).rotation_degrees[2], 0, 1);
    tarn_sph_reset(sph);
    run(sph, 6 * STEP);
    assert_near(collider_now(sph, 2).position[1], 0.3 - GRAVITY / 2 * 0.01, 0.008);
}

/* The substeps that the liquid needs are long, the top crate is the heaviest, and all fall onto a
 * sheet with no thickness. */
TEST(a_pile_of_crates_stands_on_a_thin_sheet)
{
    tarn_sph_params params = liquid(point3(0.5f, 0.5f, 0.5f), 0.08f, TARN_WALLS_NONE);
    tarn_sph *sph = new_sph(&params);
    test_model *sheet = new_model(1);
    model_add(sheet, point3(-1, 0, -1), point3(0, 0, 1), point3(1, 0, -1));
    set_mesh(sph, 0, sheet);
    tarn_collider all[6];
    for (int i = 0; i < 5; i++)
        all[i] =
            box_at(point3(0, 0.4f + 0.11f * (float)i, 0), glms_vec3_fill(0.1f), i < 4 ? 200 : 8000);
    all[5] = box_at(GLMS_VEC3_ZERO, GLMS_VEC3_ONE, 0);
    all[5].shape = TARN_COLLIDER_MESH;
    assert_ok(tarn_sph_set_colliders(sph, all, COUNT_OF(all)));
    run(sph, 0.8);
    assert_ok(tarn_sph_wait_for_colliders(sph));
    for (int i = 0; i < 5; i++)
        assert_near(collider_now(sph, i).position[1], 0.05 + 0.1 * i, 0.006);
}

/* Friction leaves its angular momentum about the floor, so it rolls at 5/7 of its first speed. */
TEST(a_sliding_ball_comes_to_roll)
{
    struct world *running = new_world(
        "[sph]\nwalls = floor\nspacing = 0.1\nmax_particles = 8\n[collider ball]\ndensity = 500\n"
        "radius = 0.1\nfriction = 0.5\nposition = 0 0.1 0\nvelocity = 1 0 0\n");
    run_world(running, 0.3);
    tarn_collider ball = collider_now(world_sph(running), 0);
    assert_near(ball.velocity[0], 5.0 / 7, 0.002);
    assert_near(-ball.spin_degrees[2] * PI / 180 * 0.1, 5.0 / 7, 0.002);
}

TEST(poses_throw_a_free_body_and_it_is_never_shown_under_the_floor)
{
    struct world *running = new_world(
        "[sph]\nwalls = floor\nspacing = 0.1\nmax_particles = 8\n[collider ball]\ndensity = 500\n"
        "[pose a]\ntarget = ball\nposition = 0 0.9 0\n[pose b]\ntarget = ball\nat = 0.1\nposition "
        "= 0.2 0.9 0\n");
    run_world(running, 0.4);
    assert_near(collider_now(world_sph(running), 0).position[0], 0.8, 0.01);
    for (int i = 0; i < 12; i++) {
        run_world(running, STEP);
        assert_above(collider_now(world_sph(running), 0).position[1], 0.099);
    }
    assert_below(collider_now(world_sph(running), 0).position[1], 0.11);
}

/* A thick wall, and one that is a single sheet. It is carried sideways at up to 0.4 g. */
TEST(a_mesh_cup_holds_its_liquid_while_it_is_carried_and_empties_when_turned_over)
{
    static const lathe_profile CUPS[] = {
        {6, {{0, -0.002f}, {0.072f, -0.002f}, {0.082f, 0.2f}, {0.08f, 0.2f}, {0.07f, 0}, {0, 0}}},
        {3, {{0, 0}, {0.07f, 0}, {0.08f, 0.2f}}}};
    for (int i = 0; i < COUNT_OF(CUPS); i++) {
        tarn_sph_params params =
            liquid(point3(0.3f, 0.3f, 0.3f), fixture.full ? 0.005f : 0.016f, TARN_WALLS_NONE);
        tarn_sph *sph = new_sph(&params);
        test_model *model = new_model(400);
        model_add_lathe(model, &CUPS[i], 24);
        set_mesh(sph, 0, model);
        tarn_collider cup = box_at(GLMS_VEC3_ZERO, GLMS_VEC3_ONE, 0);
        cup.shape = TARN_COLLIDER_MESH;
        assert_ok(tarn_sph_set_colliders(sph, &cup, 1));
        tarn_block drink = tarn_block_defaults();
        drink.shape = TARN_BLOCK_CYLINDER;
        drink.min[0] = drink.min[2] = -0.069f;
        drink.max[0] = drink.max[2] = drink.max[1] = 0.069f;
        assert_ok(tarn_sph_add_block(sph, &drink));
        int count = count_of(sph);
        /* The cup's wall displaces some, and more of a coarse lattice. */
        assert_near(count / tarn_sph_count_block(&params, &drink), fixture.full ? 1 : 0.92,
                    fixture.full ? 0.07 : 0.02);
        for (int step = 0; step < 130; step++) {
            cup.velocity[0] = step < 60 ? 0.6f - 0.6f * cosf((float)PI * (float)step / 30) : 0;
            cup.spin_degrees[2] = step >= 60 && step < 80 ? 540 : 0;
            tarn_collider_extrapolate(&cup, STEP);
            assert_ok(tarn_sph_set_colliders(sph, &cup, 1));
            run(sph, STEP);
            if (step != 59)
                continue;
            grid position = read_sph(sph, TARN_SPH_POSITION);
            assert_int_equal(position.rows, count);
            for (int k = 0; k < count; k++) {
                assert_below(hypot(*at(position, 0, k) - 0.6, *at(position, 2, k)), 0.08);
                assert_between(*at(position, 1, k), 0, 0.2);
            }
        }
        assert_int_equal(count_of(sph) + (int)tarn_sph_read_losses(sph).retired, count);
        assert_below(count_of(sph), 0.02 * count);
    }
}

/* The slope rises along x and along the map's rows, which run against z. */
TEST(a_drop_slides_down_a_height_map_at_the_acceleration_of_theory)
{
    tarn_sph_params params = liquid(point3(0.4f, 0.4f, 0.4f), 0.04f, TARN_WALLS_NONE);
    tarn_sph *sph = new_sph(&params);
    tarn_collider ground = box_at(GLMS_VEC3_ZERO, point3(4, 2, 4), 0);
    ground.shape = TARN_COLLIDER_HEIGHT_MAP;
    assert_refused(tarn_sph_set_colliders(sph, &ground, 1), "tarn_sph_set_height_map");
    assert_refused(tarn_sph_set_height_map(sph, (const float[]){0, 0, NAN, 0}, 2, 2),
                   "row 1, column 0");
    assert_ok(
        tarn_sph_set_height_map(sph, (const float[]){0, 0.375f, 0.75f, 0.25f, 0.625f, 1}, 3, 2));
    assert_ok(tarn_sph_set_colliders(sph, &ground, 1));
    assert_ok(tarn_sph_write(sph, TARN_SPH_POSITION, (const float[]){0, 0.02f, 0}, 3));
    run(sph, 0.5);
    grid velocity = read_sph(sph, TARN_SPH_VELOCITY);
    double gain = GRAVITY * 0.5 / (1 + 0.375 * 0.375 + 0.125 * 0.125);
    assert_near(velocity.values[0] / (-0.375 * gain), 1, 0.02);
    assert_near(velocity.values[2] / (0.125 * gain), 1, 0.02);
}

/* One drop on each of 256 shelves, which are far from the tank, and one that misses them all. */
TEST(every_one_of_256_colliders_holds_and_what_falls_past_them_is_retired)
{
    enum {
        COUNT = TARN_SPH_MAX_COLLIDERS
    };
    tarn_sph_params params = liquid(point3(0.3f, 0.3f, 0.3f), 0.04f, TARN_WALLS_NONE);
    tarn_sph *sph = new_sph(&params);
    tarn_collider *shelves = scratch(COUNT, sizeof *shelves);
    vec3s *drops = scratch(COUNT + 1, sizeof *drops);
    for (int i = 0; i < COUNT; i++) {
        vec3s place = point3(0.9f * (float)(i % 16) - 5, -0.1f * (float)(i % 7),
                             0.37f * (float)(i >> 4) + 20);
        shelves[i] = box_at(place, point3(0.1f, 0.001f, 0.1f), 0);
        drops[i] = glms_vec3_add(place, point3(0, 0.3f, 0));
    }
    assert_ok(tarn_sph_set_colliders(sph, shelves, COUNT));
    assert_ok(tarn_sph_write(sph, TARN_SPH_POSITION, drops->raw, 3 * (size_t)(COUNT + 1)));
    run(sph, 0.7);
    grid position = read_sph(sph, TARN_SPH_POSITION);
    assert_int_equal(position.rows, COUNT);
    assert_int_equal(tarn_sph_read_losses(sph).retired, 1);
    for (int i = 0; i < COUNT; i++)
        assert_near(*at(position, 1, i) - shelves[i].position[1], 0.02, 0.005);
}

TEST(memory_follows_the_particles_and_not_the_space)
{
    tarn_sph_params params = tarn_sph_defaults();
    params.walls = TARN_WALLS_FLOOR;
    params.max_particles = 1000000;
    for (int i = 0; i < 4; i++) {
        params.tank[0] = params.tank[1] = params.tank[2] = powf(10, (float)i);
        assert_between((double)tarn_sph_estimate_memory(&params) / 1000000, 163, 194);
    }
}

TEST(particles_that_fall_into_water_become_its_volume_its_rings_and_its_dye)
{
    struct world *running =
        new_world("[water]\nmodel = shallow\nsize = 1 1\ngrid = 32 32\ndepth = 0.2\n"
                  "[fluid]\nwidth = 1\ngrid = 8 8\ndye_grid = 8 8\n" /* it must not get the dye */
                  "[sph]\nwalls = none\ntank = 0.3 0.3 0.3\nspacing = 0.03\n"
                  "[block]\nmin = 0.2 0.1 -0.8\nmax = 0.32 0.22 -0.68\ncolor = #f00\n");
    run_world(running, 0.4);
    grid height = read_water(world_water(running), TARN_WATER_HEIGHT);
    grid dye = read_water(world_water(running), TARN_WATER_DYE);
    double volume = 0;
    EACH_CELL (height, x, y)
        volume += *at(height, x, y) / (32 * 32);
    assert_int_equal(count_of(world_sph(running)), 0);
    assert_int_equal(tarn_sph_read_losses(world_sph(running)).sunk, 64);
    assert_near(volume / pow(0.12, 3), 1, 1e-3);
    assert_above(grid_largest(height), 2 * volume);
    assert_above(at(dye, 8, 23)[0], 0.05);
    assert_below(at(dye, 8, 23)[1] + at(dye, 24, 8)[3], 1e-3);

    /* Over a steep wave, the sink is where the surface is. */
    EACH_CELL (height, x, y)
        *at(height, x, y) = 0.3 * (x + 0.5) / 32 - 0.15;
    assert_ok(tarn_water_write(world_water(running), TARN_WATER_HEIGHT, grid_to_floats(height),
                               grid_count(height)));
    assert_ok(tarn_sph_write(world_sph(running), TARN_SPH_POSITION,
                             (const float[]){0.2f, -0.03f, -0.5f, 0.8f, 0.06f, -0.5f}, 6));
    run_world(running, running->step);
    assert_int_equal(count_of(world_sph(running)), 1);
    assert_near(*at(read_sph(world_sph(running), TARN_SPH_POSITION), 0, 0), 0.2, 1e-3);
}

GL_TEST_MAIN(GL_TEST(a_slab_floats_at_the_draught_of_archimedes_and_a_dense_one_sinks),
             GL_TEST(the_load_on_a_held_body_is_its_buoyancy),
             GL_TEST(a_jet_of_liquid_hands_its_momentum_to_a_free_body),
             GL_TEST(free_bodies_stack_on_each_other_and_start_again_after_a_reset),
             GL_TEST(a_pile_of_crates_stands_on_a_thin_sheet),
             GL_TEST(a_sliding_ball_comes_to_roll),
             GL_TEST(poses_throw_a_free_body_and_it_is_never_shown_under_the_floor),
             GL_TEST(a_mesh_cup_holds_its_liquid_while_it_is_carried_and_empties_when_turned_over),
             GL_TEST(a_drop_slides_down_a_height_map_at_the_acceleration_of_theory),
             GL_TEST(every_one_of_256_colliders_holds_and_what_falls_past_them_is_retired),
             GL_TEST(memory_follows_the_particles_and_not_the_space),
             GL_TEST(particles_that_fall_into_water_become_its_volume_its_rings_and_its_dye))
