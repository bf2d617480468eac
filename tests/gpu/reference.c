#include "gpu/reference.h"

static void velocity_at(const flow *by, const double position[2], double velocity[2])
{
    velocity[0] = grid_bilinear(by->along[0], position[0], position[1] - 0.5);
    velocity[1] = grid_bilinear(by->along[1], position[0] - 0.5, position[1]);
}

/* What linear interpolation there and back adds to node (x, y), for a shift with these fractions.
 */
static double round_trip_error(grid field, int x, int y, const double fraction[2])
{
    double here = *at(field, x, y);
    return fraction[0] * (1 - fraction[0]) *
               (*at(field, x - 1, y) - 2 * here + *at(field, x + 1, y)) +
           fraction[1] * (1 - fraction[1]) *
               (*at(field, x, y - 1) - 2 * here + *at(field, x, y + 1));
}

static double maccormack_at(grid field, const double index[2])
{
    const int base[] = {(int)floor(index[0]), (int)floor(index[1])};
    const double fraction[] = {index[0] - base[0], index[1] - base[1]};
    double value = 0;
    double low = INFINITY;
    double high = -INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        int x = base[0] + corner % 2;
        int y = base[1] + corner / 2;
        double weight = (corner % 2 ? fraction[0] : 1 - fraction[0]) *
                        (corner / 2 ? fraction[1] : 1 - fraction[1]);
        value += weight * (*at(field, x, y) - round_trip_error(field, x, y, fraction) / 2);
        low = fmin(low, *at(field, x, y));
        high = fmax(high, *at(field, x, y));
    }
    return fmin(fmax(value, low), high);
}

grid reference_advect(grid field, const flow *by, const double offset[2], const double scale[2],
                      double dt, bool maccormack)
{
    grid result = grid_make(field.columns, field.rows, 1);
    double reach = dt / by->cell_size;
    EACH_CELL (field, x, y) {
        const double start[] = {offset[0] + x * scale[0], offset[1] + y * scale[1]};
        double velocity[2];
        velocity_at(by, start, velocity);
        velocity_at(by,
                    (const double[]){start[0] - reach / 2 * velocity[0],
                                     start[1] - reach / 2 * velocity[1]},
                    velocity);
        const double index[] = {x - reach * velocity[0] / scale[0],
                                y - reach * velocity[1] / scale[1]};
        *at(result, x, y) =
            maccormack ? maccormack_at(field, index) : grid_bilinear(field, index[0], index[1]);
    }
    return result;
}

void reference_close(flow *velocity)
{
    for (int y = 0; y < velocity->along[0].rows; y++)
        *at(velocity->along[0], 0, y) = *at(velocity->along[0], INT32_MAX, y) = 0;
    for (int x = 0; x < velocity->along[1].columns; x++)
        *at(velocity->along[1], x, 0) = *at(velocity->along[1], x, INT32_MAX) = 0;
}

grid reference_divergence(const flow *velocity)
{
    grid result = grid_make(velocity->along[1].columns, velocity->along[0].rows, 1);
    EACH_CELL (result, x, y)
        *at(result, x, y) = (*at(velocity->along[0], x + 1, y) - *at(velocity->along[0], x, y) +
                             *at(velocity->along[1], x, y + 1) - *at(velocity->along[1], x, y)) /
                            velocity->cell_size;
    return result;
}

void reference_subtract_gradient(flow *velocity, grid pressure, double dt)
{
    for (int axis = 0; axis < 2; axis++) {
        EACH_CELL (velocity->along[axis], x, y)
            *at(velocity->along[axis], x, y) -=
                dt * (*at(pressure, x, y) - *at(pressure, x - 1 + axis, y - axis)) /
                velocity->cell_size;
    }
}

void reference_halfway_back(const flow *velocity, int axis, int x, int y, double dt,
                            double shift[2])
{
    velocity_at(velocity, (const double[]){x + 0.5 * axis, y + 0.5 - 0.5 * axis}, shift);
    double scale = -dt / 2 / velocity->cell_size;
    scale *= fmin(1, 0.8 / (fabs(scale * shift[0]) + fabs(scale * shift[1])));
    shift[0] *= scale;
    shift[1] *= scale;
}

/* The rise in pressure across an interior face. Returns `otherwise` for a face on an edge. */
static double rise_at(grid pressure, int axis, int x, int y, double otherwise)
{
    bool inside = x >= 1 - axis && x < pressure.columns && y >= axis && y < pressure.rows;
    return inside ? *at(pressure, x, y) - *at(pressure, x - 1 + axis, y - axis) : otherwise;
}

grid reference_pressure_push(const flow *velocity, grid pressure, int axis, double dt)
{
    grid push = grid_make(velocity->along[axis].columns, velocity->along[axis].rows, 1);
    EACH_CELL (push, x, y) {
        double shift[2];
        reference_halfway_back(velocity, axis, x, y, dt, shift);
        double here = rise_at(pressure, axis, x, y, 0);
        double across =
            rise_at(pressure, axis, x + 1, y, here) - rise_at(pressure, axis, x - 1, y, here);
        double up =
            rise_at(pressure, axis, x, y + 1, here) - rise_at(pressure, axis, x, y - 1, here);
        *at(push, x, y) =
            -dt * (here + (shift[0] * across + shift[1] * up) / 2) / velocity->cell_size;
    }
    return push;
}

void reference_confine(flow *velocity, double strength, double dt)
{
    const double faint = 30; /* 1/s */
    const double fierce = 300;
    double h = velocity->cell_size;
    grid curl = grid_make(velocity->along[0].columns, velocity->along[1].rows, 1);
    EACH_CELL (curl, x, y)
        *at(curl, x, y) = (*at(velocity->along[1], x, y) - *at(velocity->along[1], x - 1, y) -
                           *at(velocity->along[0], x, y) + *at(velocity->along[0], x, y - 1)) /
                          h;

    for (int axis = 0; axis < 2; axis++) {
        /* (ax, ay) is a step along the axis, and (ay, ax) one across it. */
        int ax = 1 - axis;
        int ay = axis;
        EACH_CELL (velocity->along[axis], x, y) {
            double spin = (*at(curl, x, y) + *at(curl, x + ay, y + ax)) / 2;
            double across = fabs(*at(curl, x + ay, y + ax)) - fabs(*at(curl, x, y));
            double along =
                (fabs(*at(curl, x + ax, y + ay)) + fabs(*at(curl, x + 1, y + 1)) -
                 fabs(*at(curl, x - ax, y - ay)) - fabs(*at(curl, x - ax + ay, y - ay + ax))) /
                4;
            double normal = across / (hypot(along, across) + 1e-3 * fabs(spin) + 1e-12);
            *at(velocity->along[axis], x, y) += (axis ? -1 : 1) * dt * strength * h * normal *
                                                spin * fabs(spin) / (fabs(spin) + faint) /
                                                (1 + pow(spin / fierce, 2));
        }
    }
}

grid reference_jacobi(grid b, double mass, const double a[2], const double beyond[4], int sweeps)
{
    grid now = grid_make(b.columns, b.rows, 1);
    grid next = grid_make(b.columns, b.rows, 1);
    for (int sweep = 0; sweep < sweeps; sweep++) {
        EACH_CELL (b, x, y) {
            const bool outside[] = {x == 0, x == b.columns - 1, y == 0, y == b.rows - 1};
            double sum = *at(b, x, y);
            double diagonal = mass + 2 * (a[0] + a[1]);
            for (int side = 0; side < 4; side++) {
                int toward = side % 2 ? 1 : -1;
                double value = side < 2 ? *at(now, x + toward, y) : *at(now, x, y + toward);
                sum += a[side / 2] * value * (outside[side] ? beyond[side] : 1);
            }
            *at(next, x, y) = sum / diagonal;
        }
        SWAP(grid, now, next);
    }
    return now;
}

/* A level whose last cell along each axis is `last` wide, and the rest 1. */
typedef struct level {
    grid x, b;
    double last[2];
} level;

static double width_of(const level *layer, int axis, int index)
{
    int count = axis ? layer->b.rows : layer->b.columns;
    return index < 0 || index >= count ? 0 : index == count - 1 ? layer->last[axis] : 1;
}

/* 1 / the distance to the neighbour, or 0 if there is none. */
static double closeness(const level *layer, int axis, int index, int toward)
{
    double other = width_of(layer, axis, index + toward);
    return other > 0 ? 2 / (other + width_of(layer, axis, index)) : 0;
}

/* Within the cell's own 2x2 block the neighbours come from `fresh`. */
static double residual_at(const level *layer, grid fresh, int x, int y, double *diagonal)
{
    double residual = *at(layer->b, x, y);
    *diagonal = 0;
    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        int toward = side % 2 ? 1 : -1;
        int index = axis ? y : x;
        double weight =
            closeness(layer, axis, index, toward) * width_of(layer, 1 - axis, axis ? x : y);
        grid source = (index % 2 == 0) == (toward > 0) ? fresh : layer->x;
        residual += weight *
                    (*at(source, x + (1 - axis) * toward, y + axis * toward) - *at(layer->x, x, y));
        *diagonal += weight;
    }
    return residual;
}

static void sweep(level *layer, double red_omega, double black_omega)
{
    grid fresh = grid_channel(layer->x, 0);
    for (int color = 0; color < 2; color++) {
        EACH_CELL (fresh, x, y) {
            double diagonal;
            double residual = residual_at(layer, fresh, x, y, &diagonal);
            if ((x + y) % 2 == color)
                *at(fresh, x, y) += (color ? black_omega : red_omega) * residual / diagonal;
        }
    }
    layer->x = fresh;
}

static void prolong(level *fine, const level *coarse)
{
    EACH_CELL (fine->x, x, y) {
        double share[2]; /* of the parent's neighbour on this cell's side */
        for (int axis = 0; axis < 2; axis++) {
            int index = axis ? y : x;
            int toward = index % 2 ? 1 : -1;
            share[axis] = toward * closeness(coarse, axis, index / 2, toward) *
                          width_of(fine, axis, index ^ 1) / 4;
        }
        *at(fine->x, x, y) += grid_bilinear(coarse->x, (x >> 1) + share[0], (y >> 1) + share[1]);
    }
}

static void v_cycle(level *layer)
{
    bool is_coarsest = layer->b.columns <= 8 && layer->b.rows <= 8;
    for (int i = 0; is_coarsest && i < 1000; i++)
        sweep(layer, 1, 1);
    if (is_coarsest)
        return;
    int columns = divide_up(layer->b.columns, 2);
    int rows = divide_up(layer->b.rows, 2);
    level coarse = {
        grid_make(columns, rows, 1),
        grid_make(columns, rows, 1),
        {(width_of(layer, 0, 2 * columns - 2) + width_of(layer, 0, 2 * columns - 1)) / 2,
         (width_of(layer, 1, 2 * rows - 2) + width_of(layer, 1, 2 * rows - 1)) / 2}};
    double diagonal;
    EACH_CELL (layer->b, x, y)
        *at(coarse.b, x / 2, y / 2) += residual_at(layer, layer->x, x, y, &diagonal);
    v_cycle(&coarse);
    prolong(layer, &coarse);
    sweep(layer, 1.54, 1.67);
    sweep(layer, 0.74, 0.75);
    if (fmin(layer->last[0], layer->last[1]) < 0.3)
        sweep(layer, 1, 1);
}

grid reference_multigrid(grid b, int cycles)
{
    level finest = {grid_make(b.columns, b.rows, 1), b, {1, 1}};
    for (int i = 0; i < cycles; i++)
        v_cycle(&finest);
    return finest.x;
}
