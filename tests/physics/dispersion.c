/* Waves on the dispersive water, against linear theory. */
#include "support/water.h"

static double period_ratio(double kh, int cells_a_wave, bool is_diagonal, double cell,
                           float tension)
{
    int side = is_diagonal ? (int)lround(cells_a_wave * sqrt(2)) : cells_a_wave;
    double k = 2 * PI / (side * cell) * (is_diagonal ? sqrt(2) : 1);
    tarn_water_params params =
        ideal_water(TARN_WATER_DISPERSIVE, 2 * side, is_diagonal ? side : 4, cell, kh / k);
    params.surface_tension = tension;
    tarn_water *water = new_water(&params);
    grid wave = grid_make(params.grid[0], params.grid[1], 1);
    EACH_CELL (wave, x, y)
        *at(wave, x, y) = 1e-3 / k * fmin(kh, 1) * cos(2 * PI * (x + 0.5) / side) *
                          (is_diagonal ? cos(2 * PI * (y + 0.5) / side) : 1);
    write_water(water, TARN_WATER_HEIGHT, wave);
    double period = 2 * PI / sqrt((G * k + tension / 1000 * k * k * k) * tanh(kh));
    double ratio = water_period(water, wave, fmin(1.0 / 60, period / 12), 5) / period;
    print_message("kh %g, %d cells of %g m%s: the period is %.4f of theory's\n", kh, cells_a_wave,
                  cell, is_diagonal ? ", diagonal" : "", ratio);
    return ratio;
}

TEST(each_wave_has_its_true_period)
{
    static const double KH[] = {0.3, 1, 3, 10, 30};
    for (int i = 0; i < COUNT_OF(KH); i += fixture.full ? 1 : 2) {
        assert_near(period_ratio(KH[i], 8, false, 0.02, 0), 1, 0.02);
        assert_near(period_ratio(KH[i], 8, true, 0.02, 0.073f), 1, 0.02);
        assert_near(period_ratio(KH[i], 8, false, 0.001, 0.073f), 1, 0.02);
        assert_near(period_ratio(KH[i], 32, false, 0.02, 0.073f), 1, 0.02);
    }
}

/* Obstacles and strokes make wakes by the same means as the ripples do, so a stroke stands for a
 * hull. */
TEST(a_wake_has_kelvins_wavelength_and_stays_inside_his_wedge)
{
    const double speed = 0.7;
    const int rows = fixture.full ? 64 : 44;
    const double cell = 1.6 / rows;
    tarn_water_params params = ideal_water(TARN_WATER_DISPERSIVE, 3 * rows, rows, cell, 0.6);
    tarn_water *water = new_water(&params);
    tarn_drop hull = tarn_drop_defaults();
    hull.radius = 0.07f;
    double bow = 0.2;
    for (int step = 0; step < 370; step++) {
        hull.position[0] = (float)bow;
        hull.depth = 0.001f * fminf((float)step / 60, 1);
        bow += speed / 60;
        assert_ok(tarn_water_stroke(water, &hull, (const float[]){(float)bow, 0}));
        assert_ok(tarn_water_step(water, NULL, 1.0 / 60));
    }
    grid height = read_water(water, TARN_WATER_HEIGHT);
    double zeros[2] = {0};
    int count = 0;
    double inside = 0;
    double outside = 0;
    for (int x = (int)((bow - 1.8) / cell); x < (int)((bow - 0.5) / cell); x++) {
        double here = *at(height, x, 0);
        double next = *at(height, x + 1, 0);
        if (here * next < 0)
            zeros[count++ > 0] = cell * (x + here / (here - next));
        /* The waves along the wedge's edge die away over about a wavelength. */
        double edge = (bow - x * cell) * tan(asin(1.0 / 3)) + PI * speed * speed / G;
        for (int y = 0; y < height.rows; y++)
            *((y + 0.5) * cell < edge ? &inside : &outside) += pow(*at(height, x, y), 2);
    }
    double ratio = 2 * (zeros[1] - zeros[0]) / (count - 1) / (2 * PI * speed * speed / G);
    print_message("wake: %.3f of the wavelength, and %.3f of the energy outside\n", ratio,
                  outside / inside);
    assert_near(ratio, 1, 0.015);
    assert_below(outside / inside, fixture.full ? 0.015 : 0.025);
}

static double wavenumber_of(double omega, double depth)
{
    double k = omega * omega / G + omega / sqrt(G * depth);
    for (int i = 0; i < 200; i++)
        k = sqrt(k * omega * omega / (G * tanh(k * depth)));
    return k;
}

static double group_speed(double omega, double depth)
{
    double k = wavenumber_of(omega, depth);
    return omega / k / 2 * (1 + 2 * k * depth / sinh(2 * k * depth));
}

/* A group of waves that travels along x. `waves` is the half width of its envelope. */
static void launch_waves(tarn_water *water, const tarn_water_params *params, double centre,
                         double k, double waves, double depth)
{
    double cell = params->size[0] / (double)params->grid[0];
    grid height = grid_make(params->grid[0], params->grid[1], 1);
    grid velocity = grid_make(params->grid[0], params->grid[1], 2);
    double spread = k / (PI * waves);
    for (int i = -24; i <= 24; i++) {
        double own = fabs(k + spread * i / 8) + 1e-9;
        double speed =
            sqrt(G * (params->model == TARN_WATER_SHALLOW ? depth : tanh(own * depth) / own));
        EACH_CELL (height, x, y) {
            double value = 1e-5 * exp(-i * i / 64.0) * cos(own * ((x + 0.5) * cell - centre));
            *at(height, x, y) += value;
            *at(velocity, x, y) += value * speed / depth / cos(own * cell / 2);
        }
    }
    write_water(water, TARN_WATER_HEIGHT, height);
    write_water(water, TARN_WATER_VELOCITY, velocity);
}

/* A group keeps its energy, and is squeezed as it slows. So its height goes as one over the root of
 * its group speed, and it is measured as its energy over its length. */
static double group_height(grid height)
{
    double moments[3] = {0};
    for (int x = 0; x < height.columns; x++) {
        for (int power = 0; power < 3; power++)
            moments[power] += pow(*at(height, x, 0), 2) * pow(x, power);
    }
    return sqrt(moments[0] / sqrt(moments[2] / moments[0] - pow(moments[1] / moments[0], 2)));
}

TEST(waves_grow_in_the_shallows_as_their_group_slows)
{
    const int cells = fixture.full ? 3072 : 768;
    const double cell = 153.6 / cells;
    const double omega = 2.2;
    tarn_water_params params = ideal_water(TARN_WATER_DISPERSIVE, cells, 4, cell, 1);
    params.size[1] *= 8;
    tarn_water *water = new_water(&params);
    grid bed = grid_make(cells, 4, 1);
    EACH_CELL (bed, x, y)
        *at(bed, x, y) = -0.6 - 0.4 * cos(PI * fmin(fmax((x * cell - 90) / 20, 0), 1));
    write_water(water, TARN_WATER_BED, bed);
    launch_waves(water, &params, 45, wavenumber_of(omega, 1), 2, 1);
    double before = group_height(read_water(water, TARN_WATER_HEIGHT));
    run_water(water, 45, 1.0 / 40);
    double gain = group_height(read_water(water, TARN_WATER_HEIGHT)) / before;
    double theory = sqrt(group_speed(omega, 1) / group_speed(omega, 0.2));
    print_message("shoaling: %.3f against %.3f\n", gain, theory);
    assert_near(gain / theory, 1, 0.05);
}

TEST(an_open_edge_lets_waves_out)
{
    static const struct {
        tarn_water_model model;
        double depth, length;
    } CASES[] = {{TARN_WATER_SHALLOW, 0.05, 0.5},    {TARN_WATER_SHALLOW, 0.05, 1.5},
                 {TARN_WATER_DISPERSIVE, 0.05, 1.5}, {TARN_WATER_DISPERSIVE, 0.2, 0.9},
                 {TARN_WATER_DISPERSIVE, 1, 0.4},    {TARN_WATER_DISPERSIVE, 1, 1.2}};
    for (int i = 0; i < COUNT_OF(CASES); i += fixture.full ? 1 : 5) {
        tarn_water_params params = ideal_water(CASES[i].model, 256, 4, 0.04, CASES[i].depth);
        params.size[1] *= 8;
        params.left = params.right = TARN_WATER_EDGE_OPEN;
        tarn_water *water = new_water(&params);
        double k = 2 * PI / CASES[i].length;
        launch_waves(water, &params, 5, k, 1.4 / CASES[i].length, CASES[i].depth);
        double before = grid_rms(read_water(water, TARN_WATER_HEIGHT));
        double omega = sqrt(G * k * tanh(k * CASES[i].depth));
        run_water(water, 10 / group_speed(omega, CASES[i].depth), 1.0 / 30);
        double left = grid_rms(read_water(water, TARN_WATER_HEIGHT)) / before;
        print_message("open edge, %g m waves in %g m: %.3f comes back\n", CASES[i].length,
                      CASES[i].depth, left);
        assert_below(left, 0.015);
    }
}

GL_TEST_MAIN(GL_TEST(each_wave_has_its_true_period),
             GL_TEST(a_wake_has_kelvins_wavelength_and_stays_inside_his_wedge),
             GL_TEST(waves_grow_in_the_shallows_as_their_group_slows),
             GL_TEST(an_open_edge_lets_waves_out))
