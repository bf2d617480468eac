/* The fluid's parameter tables, and the rules that tie parameters together. */
#include "effects/fluid/params.h"
#include "core/color.h"
#include "core/error.h"
#include "core/table.h"

#include <tarn/fluid_passes.h>

static const char *const SOLVERS[] = {"multigrid", "jacobi", NULL};
static const char *const ADVECTIONS[] = {"maccormack", "linear", "flow_map", NULL};
static const char *const MIXINGS[] = {"light", "pigment", NULL};
static const char *const EDGES[] = {"slip", "wall", "periodic", "inflow", "outflow", NULL};
static const char *const PROFILES[] = {"uniform", "parabolic", NULL};

#define EDGE_VELOCITY(member) \
    PARAM(FLOAT, member), {0, 0}, {-1000, 1000}, {-2, 2}, "m/s", "Of an inflow or a moving wall."

#define PARAMS tarn_fluid_params
/* clang-format off */
static const tarn_param FLUID_ROWS[] = {
    {PARAM(INT, grid), {256, 128}, {2, 8192}, {32, 1024}, "cells",
        "The velocity's grid. Its cells are square."},
    {PARAM(FLOAT, width), {2}, {1e-4, 1e5}, {0.5, 10}, "m",
        "Of the domain. The height follows from the grid."},
    {PARAM(INT, dye_grid), {1024, 512}, {2, 8192}, {128, 4096}, "cells",
        "The dye's grid, over the same domain."},
    {PARAM(FLOAT, viscosity), {0}, {0, 1000}, {0, 0.01}, "m²/s",
        "Kinematic: 1e-6 for water, about 0.007 for honey."},
    {PARAM(FLOAT, dye_diffusion), {0}, {0, 1000}, {0, 0.001}, "m²/s",
        "How fast dye spreads in still fluid."},
    {PARAM(FLOAT, velocity_fade), {0.25}, {0, 1000}, {0, 4}, "1/s", "How fast motion dies away."},
    {PARAM(FLOAT, dye_fade), {0.1}, {0, 1000}, {0, 4}, "1/s", "How fast dye fades. Pictures have picture_fade."},
    {PARAM(FLOAT, vorticity), {2}, {0, 100}, {0, 20}, "1/s",
        "Confinement, which sharpens small eddies. 0 is off."},
    {PARAM(FLOAT, buoyancy), {0}, {-1000, 1000}, {-2, 2}, "m/s²",
        "Lifts the fluid, per unit of dye. Negative sinks it."},
    {PARAM(FLOAT, weight), {0}, {0, 1000}, {0, 2}, "m/s²",
        "Sinks the fluid, per unit of black dye. White dye weighs nothing."},
    {PARAM_CHOICE(solver, TARN_SOLVER_MULTIGRID, SOLVERS, "For pressure and diffusion.")},
    {PARAM(INT, iterations), {2}, {1, 10000}, {1, 40}, "",
        "Multigrid cycles, or Jacobi sweeps, of which 20 to 50 are usual."},
    {PARAM_CHOICE(advection, TARN_ADVECTION_MACCORMACK, ADVECTIONS,
        "Linear blurs edges and eddies; MacCormack keeps them for seconds, and flow maps for minutes.")},
    {PARAM_BOOL(conserve_dye, 1,
        "Corrects the total after advection, if no edge is an inflow or outflow.")},
    {PARAM_BOOL(half_dye, 0, "Keeps the dye in half floats: faster, and good to 3 digits.")},
    {PARAM_CHOICE(left, TARN_EDGE_SLIP, EDGES, "The edge. A wall grips through viscosity.")},
    {PARAM_CHOICE(right, TARN_EDGE_SLIP, EDGES, "The edge.")},
    {PARAM_CHOICE(bottom, TARN_EDGE_SLIP, EDGES, "The edge.")},
    {PARAM_CHOICE(top, TARN_EDGE_SLIP, EDGES, "The edge.")},
    {EDGE_VELOCITY(left_velocity)},
    {EDGE_VELOCITY(right_velocity)},
    {EDGE_VELOCITY(bottom_velocity)},
    {EDGE_VELOCITY(top_velocity)},
    {PARAM_CHOICE(inflow_profile, TARN_INFLOW_UNIFORM, PROFILES,
        "If parabolic, the edge's velocity is the peak.")},
    {PARAM(FLOAT, stir), {0}, {0, 1000}, {0, 4}, "m/s",
        "The velocity that seeded random strokes add. 0 is off."},
    {PARAM(FLOAT, stir_interval), {0.6}, {0.02, 3600}, {0.1, 3}, "s",
        "From the start of one stroke to the next."},
    {PARAM(FLOAT, stir_radius), {0.04}, {0.001, 1}, {0.01, 0.15}, "",
        "Of a brush, as a share of the domain's shorter side."},
    {PARAM(FLOAT, stir_dye), {1}, {0, 1000}, {0, 4}, "", "The dye that a stroke lays down."},
    {PARAM_CHOICE(palette, TARN_PALETTE_AURORA, tarn_palette_choices, "The strokes' colours.")},
    {PARAM(INT, seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "", "Chooses the strokes."},
    {PARAM(FLOAT, picture_return), {0}, {0, 1000}, {0, 3}, "1/s",
        "How fast a picture eases back to how it began."},
    {PARAM_BOOL(reserve_obstacles, 0,
        "Is set up for obstacles even with none, so adding them neither compiles nor allocates.")},
    {PARAM_BOOL(sleep, 1, "At rest it falls asleep, and costs almost nothing until the next input.")},
    {PARAM(FLOAT, sleep_speed), {0}, {0, 1000}, {0, 0.01}, "m/s",
        "It is at rest below this, or below a millionth of its peak since the last input."},
    {PARAM_CHOICE(mixing, TARN_MIXING_LIGHT, MIXINGS,
        "Blue and yellow give grey as light, and green as pigment.")},
    {PARAM(FLOAT, picture_fade), {0}, {0, 1000}, {0, 2}, "1/s",
        "How fast each picture dissolves, from when it enters."},
};
/* clang-format on */
DEFINE_TABLE(tarn_fluid_table, "fluid", FLUID_ROWS)
#undef PARAMS

#define PARAMS tarn_passes_params
/* clang-format off */
static const tarn_param PASSES_ROWS[] = {
    {PARAM(INT, grid), {256, 128}, {2, 8192}, {32, 1024}, "cells", "The size of the textures."},
    {PARAM(FLOAT, width), {2}, {1e-4, 1e5}, {0.5, 10}, "m", "Of the domain."},
    {PARAM_CHOICE(left, TARN_EDGE_SLIP, EDGES, "The edge. It cannot be an inflow.")},
    {PARAM_CHOICE(right, TARN_EDGE_SLIP, EDGES, "The edge.")},
    {PARAM_CHOICE(bottom, TARN_EDGE_SLIP, EDGES, "The edge.")},
    {PARAM_CHOICE(top, TARN_EDGE_SLIP, EDGES, "The edge.")},
    {PARAM_CHOICE(advection, TARN_ADVECTION_MACCORMACK, ADVECTIONS, "MacCormack or linear.")},
    {PARAM(INT, iterations), {5}, {1, 10000}, {1, 12}, "", "Multigrid cycles."},
};
/* clang-format on */
DEFINE_TABLE(tarn_passes_table, "passes", PASSES_ROWS)
#undef PARAMS

#define PARAMS tarn_picture
/* clang-format off */
static const tarn_param PICTURE_ROWS[] = {
    {PARAM_OBJECT(texture, "Linear, premultiplied colour.")},
    {PARAM(INT, texture_size), {1, 1}, {1, 65536}, {1, 4096}, "", "The texture's width and height."},
    {PARAM(FLOAT, position), {0, 0}, {-MAX_POSITION, MAX_POSITION}, {0, 2}, "m", "The centre."},
    {PARAM(FLOAT, size), {0, 0}, {0, 1e6}, {0, 2}, "m",
        "A 0 follows from the picture's shape. With two, it just fits in the domain."},
    {PARAM(FLOAT, rotation_degrees), {0}, {-1e6, 1e6}, {-180, 180}, "°", "Anticlockwise."},
    {PARAM(FLOAT, delay), {0}, {0, 1e9}, {0, 10}, "s", "Until it enters."},
};
/* clang-format on */
DEFINE_TABLE(tarn_picture_table, "picture", PICTURE_ROWS)

fluid_edge tarn_fluid_edge(const tarn_fluid_params *params, int axis, int side)
{
    const fluid_edge edges[2][2] = {
        {{params->left, params->left_velocity}, {params->right, params->right_velocity}},
        {{params->bottom, params->bottom_velocity}, {params->top, params->top_velocity}},
    };
    return edges[axis][side];
}

bool tarn_fluid_has_edge(const tarn_fluid_params *params, int32_t kind)
{
    return params->left == kind || params->right == kind || params->bottom == kind ||
           params->top == kind;
}

bool tarn_fluid_is_open(const tarn_fluid_params *params)
{
    return tarn_fluid_has_edge(params, TARN_EDGE_INFLOW) ||
           tarn_fluid_has_edge(params, TARN_EDGE_OUTFLOW);
}

/* The row of the member at that address in `params`. */
static const tarn_param *row_of(const tarn_fluid_params *params, const void *member)
{
    const tarn_param *row = FLUID_ROWS;
    while ((const char *)params + row->offset != member)
        row++;
    return row;
}

static const tarn_param *edge_row(const tarn_fluid_params *params, int axis, int side)
{
    const int32_t *kinds[2][2] = {{&params->left, &params->right}, {&params->bottom, &params->top}};
    return row_of(params, kinds[axis][side]);
}

/* Each check returns the row at fault, or NULL. */
static const tarn_param *check_edge(const tarn_fluid_params *params, int axis, int side,
                                    tarn_error *error)
{
    fluid_edge edge = tarn_fluid_edge(params, axis, side);
    fluid_edge opposite = tarn_fluid_edge(params, axis, 1 - side);
    const tarn_param *row = edge_row(params, axis, side);
    if (edge.kind == TARN_EDGE_PERIODIC && opposite.kind != TARN_EDGE_PERIODIC) {
        tarn_fail(error, TARN_ERROR_INVALID,
                  "fluid.%s is periodic, so fluid.%s must be too; it is %s", row->key,
                  edge_row(params, axis, 1 - side)->key, EDGES[opposite.kind]);
        return row;
    }
    if (edge.kind == TARN_EDGE_WALL && edge.velocity[axis] != 0) {
        tarn_fail(error, TARN_ERROR_INVALID,
                  "fluid.%s_velocity is %g %g, but a wall can only move along itself", row->key,
                  edge.velocity[0], edge.velocity[1]);
        return row_of(params, edge.velocity);
    }
    return NULL;
}

/* An incompressible fluid needs a way out for what comes in. */
static const tarn_param *check_balance(const tarn_fluid_params *params, tarn_error *error)
{
    double net = 0;
    double gross = 0;
    const tarn_param *inflow = NULL;
    for (int i = 0; i < 4; i++) {
        int axis = i / 2;
        fluid_edge edge = tarn_fluid_edge(params, axis, i % 2);
        if (edge.kind == TARN_EDGE_INFLOW) {
            double flow = (double)edge.velocity[axis] * params->grid[1 - axis];
            net += i % 2 ? -flow : flow;
            gross += fabs(flow);
            inflow = edge_row(params, axis, i % 2);
        }
    }
    if (!inflow || fabs(net) <= 1e-6 * gross || tarn_fluid_has_edge(params, TARN_EDGE_OUTFLOW))
        return NULL;
    tarn_fail(error, TARN_ERROR_INVALID,
              "fluid.%s is an inflow, but the fluid has no way out: make an edge an outflow",
              inflow->key);
    return inflow;
}

static const tarn_param *find_invalid_row(const tarn_fluid_params *params, tarn_error *error)
{
    for (int i = 0; i < COUNT_OF(FLUID_ROWS); i++) {
        if (tarn_param_check(tarn_fluid_table(), &FLUID_ROWS[i], params, error))
            return &FLUID_ROWS[i];
    }
    for (int i = 0; i < 4; i++) {
        const tarn_param *row = check_edge(params, i / 2, i % 2, error);
        if (row)
            return row;
    }
    return check_balance(params, error);
}

tarn_status tarn_fluid_import(const tarn_fluid_params *theirs, tarn_fluid_params *ours,
                              tarn_error *error)
{
    bool is_invalid = tarn_params_import(tarn_fluid_table(), theirs, ours, error) ||
                      find_invalid_row(ours, error);
    return is_invalid ? TARN_ERROR_INVALID : TARN_OK;
}

tarn_status tarn_fluid_check(const tarn_fluid_params *params, tarn_error *error)
{
    tarn_fluid_params ours;
    return tarn_fluid_import(params, &ours, error);
}

const tarn_param *tarn_fluid_invalid_param(const tarn_fluid_params *params, tarn_error *error)
{
    tarn_fluid_params ours;
    return tarn_fluid_import(params, &ours, error) ? find_invalid_row(&ours, NULL) : NULL;
}
