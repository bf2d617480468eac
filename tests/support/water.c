#include "support/water.h"

tarn_water_params ideal_water(tarn_water_model model, int columns, int rows, double cell,
                              double depth)
{
    tarn_water_params params = tarn_water_defaults();
    params.model = (int32_t)model;
    params.grid[0] = columns;
    params.grid[1] = rows;
    params.size[0] = (float)(cell * columns);
    params.size[1] = (float)(cell * rows);
    params.depth = (float)depth;
    params.caustics = params.sleep = 0;
    params.wave_damping = params.friction = params.surface_tension = params.spray = 0;
    return params;
}

void write_water(tarn_water *water, tarn_water_field field, grid values)
{
    assert_ok(tarn_water_write(water, field, grid_to_floats(values), grid_count(values)));
}

void run_water(tarn_water *water, double seconds, double dt)
{
    for (long i = lround(seconds / dt); i > 0; i--)
        assert_ok(tarn_water_step(water, NULL, dt));
}

grid read_depth(tarn_water *water)
{
    grid depth = read_water(water, TARN_WATER_HEIGHT);
    grid bed = read_water(water, TARN_WATER_BED);
    EACH_CELL (depth, x, y)
        *at(depth, x, y) -= *at(bed, x, y);
    return depth;
}

double grid_least(grid field)
{
    double value = INFINITY;
    EACH_CELL (field, x, y)
        value = isnan(value) || *at(field, x, y) >= value ? value : *at(field, x, y);
    return value;
}

static double overlap(grid a, grid b)
{
    double sum = 0;
    EACH_CELL (a, x, y)
        sum += *at(a, x, y) * *at(b, x, y);
    return sum;
}

double water_period(tarn_water *water, grid shape, double dt, int zeros)
{
    double first = 0;
    double last = overlap(read_water(water, TARN_WATER_HEIGHT), shape);
    for (int step = 1, found = 0; step < 10000; step++) {
        assert_ok(tarn_water_step(water, NULL, dt));
        double now = overlap(read_water(water, TARN_WATER_HEIGHT), shape);
        double time = dt * (step - now / (now - last));
        if (now * last < 0 && found++ == 0)
            first = time;
        if (found == zeros)
            return 2 * (time - first) / (zeros - 1);
        last = now;
    }
    return NAN;
}

double water_energy(tarn_water *water)
{
    grid height = read_water(water, TARN_WATER_HEIGHT);
    grid depth = read_depth(water);
    grid velocity = read_water(water, TARN_WATER_VELOCITY);
    double energy = 0;
    EACH_CELL (depth, x, y) {
        double bed = *at(height, x, y) - *at(depth, x, y);
        energy +=
            G * (pow(*at(height, x, y), 2) - pow(fmax(bed, 0), 2)) +
            *at(depth, x, y) * (pow(at(velocity, x, y)[0], 2) + pow(at(velocity, x, y)[1], 2));
    }
    return energy / 2;
}

tarn_water *new_lake(const tarn_water_params *params)
{
    tarn_water *water = new_water(params);
    grid bed = grid_random(params->grid[0], params->grid[1], 1, -0.03f, 0.03f, 1);
    EACH_CELL (bed, x, y) {
        double u = (x + 0.5) / bed.columns;
        double v = (y + 0.5) / bed.rows;
        *at(bed, x, y) += -0.5 + 0.62 * u * u +
                          0.7 * exp(-(pow(u - 0.4, 2) + pow(v - 0.6, 2)) / 0.01) +
                          (x == bed.columns / 5 && v < 0.4);
    }
    write_water(water, TARN_WATER_BED, bed);
    return water;
}

tarn_body box_at(vec3s centre, vec3s size, float density)
{
    tarn_body body = tarn_body_defaults();
    memcpy(body.size, size.raw, sizeof body.size);
    memcpy(&body.transform[12], centre.raw, sizeof centre.raw);
    body.density = density;
    return body;
}

tarn_body body_in(const tarn_water *water, int slot)
{
    tarn_body body = tarn_body_defaults();
    assert_ok(tarn_water_get_body(water, slot, &body));
    return body;
}

void set_tub_mesh(tarn_water *water, int slot)
{
    static const uint32_t FACES[] = {0, 1, 4, 1, 4, 5, 0, 1, 2, 1, 2, 3, 4, 5, 6,
                                     5, 6, 7, 0, 2, 4, 2, 4, 6, 1, 3, 5, 3, 5, 7};
    float corners[8][3];
    for (int i = 0; i < 8; i++)
        memcpy(
            corners[i],
            point3(i & 1 ? 0.5f : -0.5f, i & 2 ? (float)TUB_HEIGHT : 0, i & 4 ? 0.3f : -0.3f).raw,
            sizeof corners[i]);
    assert_ok(tarn_water_set_mesh(water, slot, corners[0], 8, FACES, COUNT_OF(FACES) / 3));
}
