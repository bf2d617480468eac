/* Particle liquid's grid, its sources and its solids. */
#include "support/random_params.h"
#include "support/target.h"

#define SMALL_TANK "[sph]\ntank = 0.4 0.4 0.2\nspacing = 0.04\n"

/* A host's shader: for each particle, by id, the count of its neighbours and a hash of their ids.
 */
static const char WALKER[] =
    "layout(local_size_x = 64) in;\n"
    "layout(std430, binding = 0) readonly buffer a { vec4 positions[]; };\n"
    "layout(std430, binding = 1) readonly buffer b { uvec4 tags[]; };\n"
    "layout(std430, binding = 2) readonly buffer c { uint starts[]; };\n"
    "layout(std430, binding = 3) writeonly buffer d { uvec2 found[]; };\n"
    "uniform mat4 to_unit_cube; uniform ivec3 cells; uniform float support;\n"
    "void main() {\n"
    "    uint own = gl_GlobalInvocationID.x;\n"
    "    if (own >= starts[cells.x * cells.y * cells.z]) return;\n"
    "    ivec3 cell = tarn_grid_cell(tarn_grid_unit(to_unit_cube, positions[own].xyz), cells);\n"
    "    uvec2 sum = uvec2(0u);\n"
    "    TARN_GRID_WALK(other, starts, cell, cells) {\n"
    "        vec3 apart = positions[other].xyz - positions[own].xyz;\n"
    "        uint id = tags[other].x;\n"
    "        if (other != own && dot(apart, apart) < support * support)\n"
    "            sum += uvec2(1u, (id * 2654435761u) ^ (id * id));\n"
    "    }\n"
    "    found[tags[own].x] = sum;\n"
    "}\n";

static const uint32_t *walk_as_a_host(tarn_sph *sph, int count)
{
    tarn_sph_buffers buffers = tarn_sph_get_buffers(sph);
    const char *sources[] = {fixture.is_gles ? "#version 310 es\n" : "#version 430\n",
                             tarn_sph_glsl(), WALKER};
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 3, sources);
    GLuint names[] = {buffers.positions, buffers.tags, buffers.cell_starts, 0};
    GLsizeiptr bytes = 8 * (GLsizeiptr)count;
    glGenBuffers(1, &names[3]);
    for (GLuint i = 0; i < 4; i++)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, names[i]);
    glBufferData(GL_SHADER_STORAGE_BUFFER, bytes, NULL, GL_STREAM_READ);
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_unit_cube"), 1, GL_FALSE,
                       buffers.to_unit_cube);
    glUniform3iv(glGetUniformLocation(program, "cells"), 1, buffers.cells);
    glUniform1f(glGetUniformLocation(program, "support"), tarn_sph_get_stats(sph).support_radius);
    glDispatchCompute((GLuint)divide_up(buffers.particle_bound, 64), 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const void *mapped = glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, bytes, GL_MAP_READ_BIT);
    require(mapped);
    uint32_t *found = memcpy(scratch((size_t)bytes, 1), mapped, (size_t)bytes);
    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteBuffers(1, &names[3]);
    return found;
}

/* Coordinates are whole 1/1024ths, so that floats get every distance exactly. Cells are 1/8 wide.
 */
TEST(neighbour_sets_equal_brute_force_on_borders_outside_and_in_a_crowded_cell)
{
    enum {
        COUNT = 5000
    };
    tarn_sph_params params = tarn_sph_defaults();
    params.tank[0] = params.tank[1] = params.tank[2] = 2;
    params.spacing = 63.0f / 1024;
    params.max_particles = COUNT;
    grid points = grid_random(3, COUNT, 1, -0.2f, 2.2f, 1);
    EACH_CELL (points, axis, i) {
        double *value = at(points, axis, i);
        *value = i < 2000   ? 1.03 + *value / 30
                 : i < 3000 ? 0.5 + round(2 * *value) / 8 - (i % 3 == axis) / 1024.0
                            : *value;
        *value = round(1024 * *value) / 1024;
    }
    tarn_sph *sph = new_sph(&params);
    assert_ok(tarn_sph_write(sph, TARN_SPH_POSITION, grid_to_floats(points), grid_count(points)));
    assert_int_equal(tarn_sph_get_buffers(sph).cells[0], 16);
    assert_below(grid_distance(read_sph(sph, TARN_SPH_POSITION), points), 0);

    grid counts = read_sph(sph, TARN_SPH_NEIGHBORS);
    const uint32_t *found = tarn_sph_get_buffers(sph).positions ? walk_as_a_host(sph, COUNT) : NULL;
    require(!found == (tarn_context_backend(fixture.context) == TARN_BACKEND_FRAGMENT));
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t sum[2] = {0};
        const double *a = points.values + 3 * (size_t)i;
        for (uint32_t k = 0; k < COUNT; k++) {
            const double *b = points.values + 3 * (size_t)k;
            double squared = (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) +
                             (a[2] - b[2]) * (a[2] - b[2]);
            bool is_near = k != i && squared < 4.0 * params.spacing * params.spacing;
            sum[0] += is_near;
            sum[1] += is_near ? (k * 2654435761u) ^ (k * k) : 0;
        }
        require(counts.values[i] == sum[0]);
        require(!found || same_bytes(found + 2 * (size_t)i, sum, sizeof sum));
    }
    assert_above(counts.values[0], 1900);
}

enum {
    CLOUD = 600
};

/* A cube of particles about as dense as the liquid, far from the walls. */
static tarn_sph *new_cloud(float tank, int max_particles, tarn_sph_walls walls)
{
    tarn_sph_params params = tarn_sph_defaults();
    params.tank[0] = params.tank[1] = params.tank[2] = tank;
    params.walls = (int32_t)walls;
    params.spacing = 0.05f;
    params.max_particles = max_particles;
    params.sound_speed = params.max_speed = 5;
    params.viscosity = 0.01f;
    params.surface_tension = 20;
    grid points = grid_random(3, CLOUD, 1, 0.3f, 0.72f, 2);
    tarn_sph *sph = new_sph(&params);
    assert_ok(tarn_sph_write(sph, TARN_SPH_POSITION, grid_to_floats(points), grid_count(points)));
    return sph;
}

static void assert_density_is_the_sum_over_all_pairs(tarn_sph *sph)
{
    grid points = read_sph(sph, TARN_SPH_POSITION);
    grid density = read_sph(sph, TARN_SPH_DENSITY);
    for (int i = 0; i < CLOUD; i++) {
        const double *a = at(points, 0, i);
        double sum = 0;
        for (int k = 0; k < CLOUD; k++) {
            const double *b = at(points, 0, k);
            double gap = hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]) / 0.05;
            sum += (pow(fmax(2 - gap, 0), 3) / 4 - pow(fmax(1 - gap, 0), 3)) / PI;
        }
        assert_near(density.values[i] / 1000, sum, 1e-5);
    }
}

/* The first tank has the finest cells, and the second whole ones. The third has so many that they
 * are widened, most lists overflow, and each group of the scan takes several blocks. The
 * last has no walls, and the cloud is folded onto its grid several times. */
TEST(the_liquid_moves_the_same_whatever_the_grid_and_though_lists_overflow)
{
    tarn_sph *clouds[] = {
        new_cloud(1.01f, 2000, TARN_WALLS_CLOSED), new_cloud(1.19f, CLOUD, TARN_WALLS_CLOSED),
        new_cloud(50, 700000, TARN_WALLS_CLOSED), new_cloud(0.4f, CLOUD, TARN_WALLS_NONE)};
    float still[16];
    float moved[16];
    matrix_store(glms_mat4_identity(), still);
    matrix_store(glms_translate_make(point3(-0.1f, -0.1f, -0.1f)), moved);
    for (int i = 0; i < COUNT_OF(clouds); i++) {
        assert_ok(tarn_sph_move(clouds[i], still));
        assert_ok(tarn_sph_step(clouds[i], 0.005));
        assert_density_is_the_sum_over_all_pairs(clouds[i]);
        assert_ok(tarn_sph_move(clouds[i], moved));
        assert_ok(tarn_sph_step(clouds[i], 0.05));
        grid velocity = read_sph(clouds[i], TARN_SPH_VELOCITY);
        assert_above(grid_rms(velocity), 0.3);
        assert_below(grid_distance(velocity, read_sph(clouds[0], TARN_SPH_VELOCITY)), 1e-4);
    }
}

/* Each grid sorts the particles into another order, and their stresses must go with them. */
TEST(a_thick_liquid_moves_the_same_whatever_the_grid)
{
    tarn_sph *clouds[] = {new_cloud(1.01f, CLOUD, TARN_WALLS_CLOSED),
                          new_cloud(1.19f, CLOUD, TARN_WALLS_CLOSED)};
    for (int i = 0; i < COUNT_OF(clouds); i++) {
        tarn_sph_params params = tarn_sph_defaults();
        assert_ok(tarn_sph_get_params(clouds[i], &params));
        params.viscosity = 5;
        assert_ok(tarn_sph_set_params(clouds[i], &params));
        assert_ok(tarn_sph_step(clouds[i], 0.05));
    }
    assert_below(grid_distance(read_sph(clouds[0], TARN_SPH_VELOCITY),
                               read_sph(clouds[1], TARN_SPH_VELOCITY)),
                 1e-4);
}

static const char BUSY[] =
    SMALL_TANK "[block red]\nmax = 0.16 0.3 0.2\ncolor = #f00\n"
               "[spout blue]\nposition = 0.3 0.3 0.1\nradius = 0.04\ncolor = #00f\n"
               "[drain]\nmin = 0.3 0 0\nmax = 0.4 0.04 0.08\n"
               "[collider bar]\nshape = capsule\nradius = 0.03\nposition = 0.25 0.1 0.1\n"
               "[pose a]\ntarget = tank\n[pose b]\ntarget = tank\nat = 1\nrotation = 0 0 -20\n";

TEST(two_runs_give_the_same_bytes_drawn_or_not_and_after_a_reset)
{
    struct world *first = new_world("%s", BUSY);
    struct world *second = new_world("%s", BUSY);
    problem why;
    run_world(second, 0.1);
    picture_of(second, 64, 48);
    require(world_reset(second, &why));
    run_world(first, 0.5);
    run_world(second, 0.5);
    for (int field = TARN_SPH_POSITION; field <= TARN_SPH_NEIGHBORS; field++)
        assert_below(grid_distance(read_sph(world_sph(first), (tarn_sph_field)field),
                                   read_sph(world_sph(second), (tarn_sph_field)field)),
                     0);
    assert_below(grid_distance(picture_of(first, 64, 48), picture_of(second, 64, 48)), 0);

    grid color = read_sph(world_sph(first), TARN_SPH_COLOR);
    double purplest = 0;
    for (int i = 0; i < color.rows; i++)
        purplest = fmax(purplest, fmin(*at(color, 0, i), *at(color, 2, i)));
    assert_above(purplest, 0.02);
}

TEST(a_spout_pours_its_flow_whatever_the_step_and_a_drain_takes_it_all)
{
    static const char *const STEPS[] = {"1/60", "1/15"};
    for (int i = 0; i < COUNT_OF(STEPS); i++) {
        struct world *running =
            new_world("[scene]\nstep = %s\n" SMALL_TANK
                      "[spout]\nposition = 0.2 0.35 0.1\nvelocity = 0 -1 0\n"
                      "radius = 0.06\nuntil = 0.4\n[drain]\nat = 0.4\nmax = 0.4 0.05 0.2\n",
                      STEPS[i]);
        run_world(running, 0.4);
        assert_near(tarn_sph_shape(world_sph(running), TARN_SPH_POSITION).rows * pow(0.04, 3) /
                        (PI * 0.06 * 0.06 * 0.4),
                    1, 0.04);
        run_world(running, 0.8);
        assert_int_equal(tarn_sph_shape(world_sph(running), TARN_SPH_POSITION).rows, 0);
    }
}

TEST(colliders_and_a_push_move_the_liquid_and_none_gets_inside)
{
    static const char *const SHAPES[] = {"sphere", "box", "capsule"};
    for (int i = 0; i <= COUNT_OF(SHAPES); i++) {
        const char *pool = SMALL_TANK "[block]\nmax = 0.4 0.16 0.2\n";
        struct world *running =
            i < COUNT_OF(SHAPES)
                ? new_world("%s[collider c]\nshape = %s\nradius = 0.08\nsize = 0.16 0.16 0.16\n"
                            "[pose a]\ntarget = c\nposition = -0.1 0.08 0.1\n[pose b]\ntarget = "
                            "c\nat = 0.25\nposition = 0.2 0.08 0.1\n",
                            pool, SHAPES[i])
                : new_world("%s[push]\nuntil = 1\nposition = 0.2 0.15 0.1\nvelocity = 1 0 0\n",
                            pool);
        run_world(running, 0.25);
        grid position = read_sph(world_sph(running), TARN_SPH_POSITION);
        double mean = 0;
        for (int k = 0; k < position.rows; k++) {
            const double *row = at(position, 0, k);
            mean += row[0] / position.rows;
            if (i < COUNT_OF(SHAPES))
                assert_above(hypot(hypot(row[0] - 0.2, row[1] - 0.08), row[2] - 0.1), 0.09);
        }
        assert_above(mean, 0.21);
    }
}

TEST(bad_particles_are_refused_and_a_new_tank_keeps_the_old_ones)
{
    tarn_sph_params params = tarn_sph_defaults();
    params.spacing = 0.1f;
    params.max_particles = 200;
    tarn_sph *sph = new_sph(&params);
    tarn_block sea = tarn_block_defaults();
    sea.max[0] = 9;
    assert_ok(tarn_sph_add_block(sph, NULL));
    grid before = read_sph(sph, TARN_SPH_POSITION);
    assert_refused(tarn_sph_add_block(sph, &sea), "sph.max_particles is 200");
    assert_refused(tarn_sph_write(sph, TARN_SPH_POSITION, (const float[]){0, NAN, 0}, 3),
                   "row 0, column 1");
    assert_refused(tarn_sph_write(sph, TARN_SPH_VELOCITY, (const float[]){0, 0, 0}, 3),
                   "the array has 3");
    assert_refused(tarn_sph_set_colliders(sph, NULL, 257), "allowed is 0 to 256");
    params.tank[0] = 3;
    assert_ok(tarn_sph_set_params(sph, &params));
    assert_below(grid_distance(read_sph(sph, TARN_SPH_POSITION), before), 0);
}

TEST(no_allowed_setting_explodes)
{
    random_stream random = random_start(2, 0);
    const tarn_param_table *table = tarn_sph_table();
    for (int round = 0; round < (fixture.full ? 200 : 16); round++) {
        tarn_sph_params params = tarn_sph_defaults();
        for (uint32_t i = 0; i < table->row_count; i++)
            randomize_row(&table->rows[i], &params, &random);
        params.max_particles = 256;
        params.walls = TARN_WALLS_CLOSED;
        params.backend = (int32_t)tarn_context_backend(fixture.context);
        params.max_substeps = min_int(params.max_substeps, 6);
        tarn_block block = tarn_block_defaults();
        for (int axis = 0; axis < 3; axis++) {
            params.tank[axis] =
                clamp_float(params.tank[axis], 0.001f, fmaxf(30 * params.spacing, 0.001f));
            block.max[axis] = 5 * params.spacing;
        }
        tarn_sph *sph = tarn_sph_create(fixture.context, &params, NULL);
        require(sph && !tarn_sph_add_block(sph, &block) && !tarn_sph_step(sph, 0.1) &&
                !tarn_sph_step(sph, 1e-9));
        assert_below(grid_largest(read_sph(sph, TARN_SPH_VELOCITY)), 1.001 * params.max_speed);
        assert_below(grid_largest(read_sph(sph, TARN_SPH_POSITION)),
                     glms_vec3_max(vector_load(params.tank)));
        tarn_sph_destroy(sph);
    }
}

GL_TEST_MAIN(GL_TEST(neighbour_sets_equal_brute_force_on_borders_outside_and_in_a_crowded_cell),
             GL_TEST(the_liquid_moves_the_same_whatever_the_grid_and_though_lists_overflow),
             GL_TEST(a_thick_liquid_moves_the_same_whatever_the_grid),
             GL_TEST(two_runs_give_the_same_bytes_drawn_or_not_and_after_a_reset),
             GL_TEST(a_spout_pours_its_flow_whatever_the_step_and_a_drain_takes_it_all),
             GL_TEST(colliders_and_a_push_move_the_liquid_and_none_gets_inside),
             GL_TEST(bad_particles_are_refused_and_a_new_tank_keeps_the_old_ones),
             GL_TEST(no_allowed_setting_explodes))
