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

#define EDGE_VELOCITY(side)                                               \
    PARAM(FLOAT, side##_velocity), {0, 0}, {-1000, 1000}, {-2, 2}, "m/s", \
        "The velocity of an inflow or a moving wall at the " #side " edge."

#define PARAMS tarn_fluid_params
/* clang-format off */
static const tarn_param FLUID_ROWS[] = {
    {PARAM(INT, grid), {256, 128}, {2, 8192}, {32, 1024}, "cells",
        "The velocity's grid, whose cells are square. A finer one has smaller eddies, and is slower."},
    {PARAM(FLOAT, width), {2}, {1e-4, 1e5}, {0.5, 10}, "m",
        "The domain's width. Its height follows from the grid."},
    {PARAM(INT, dye_grid), {1024, 512}, {2, 8192}, {128, 4096}, "cells",
        "The dye's grid, over the same domain. A finer one has thinner threads, and is slower."},
    {PARAM(FLOAT, viscosity), {0}, {0, 1000}, {0, 0.01}, "m²/s",
        "How thick the fluid is, as a kinematic viscosity: 1e-6 for water, about 0.007 for honey."},
    {PARAM(FLOAT, dye_diffusion), {0}, {0, 1000}, {0, 0.001}, "m²/s",
        "How fast dye spreads in still fluid."},
    {PARAM(FLOAT, velocity_fade), {0.25}, {0, 1000}, {0, 4}, "1/s", "How fast motion dies away."},
    {PARAM(FLOAT, dye_fade), {0.1}, {0, 1000}, {0, 4}, "1/s",
        "How fast dye fades. Pictures fade by `picture_fade`."},
    {PARAM(FLOAT, vorticity), {2}, {0, 100}, {0, 20}, "1/s",
        "The strength of vorticity confinement, which sharpens small eddies. 0 is off."},
    {PARAM(FLOAT, buoyancy), {0}, {-1000, 1000}, {-2, 2}, "m/s²",
        "Lifts the fluid, per unit of dye. Negative sinks it."},
    {PARAM(FLOAT, weight), {0}, {0, 1000}, {0, 2}, "m/s²",
        "Sinks the fluid, per unit of black dye. White dye weighs nothing."},
    {PARAM_CHOICE(solver, TARN_SOLVER_MULTIGRID, SOLVERS,
        "How pressure and diffusion are solved. Jacobi is the textbook's way, and far less exact.")},
    {PARAM(INT, iterations), {2}, {1, 10000}, {1, 40}, "",
        "How hard the solver works: multigrid cycles, or Jacobi sweeps, of which 20 to 50 are usual."},
    {PARAM_CHOICE(advection, TARN_ADVECTION_MACCORMACK, ADVECTIONS,
        "How the flow carries itself and the dye. Linear blurs eddies; MacCormack keeps them for seconds, and "
        "flow maps for minutes.")},
    {PARAM_BOOL(conserve_dye, 1,
        "Restores the dye that advection loses, if no edge is an inflow or an outflow.")},
    {PARAM_BOOL(half_dye, 0, "Keeps the dye in half floats: faster, and good to 3 digits.")},
    {PARAM_CHOICE(left, TARN_EDGE_SLIP, EDGES,
        "What the flow meets at the left edge. It slides along slip, and viscosity holds it at a wall.")},
    {PARAM_CHOICE(right, TARN_EDGE_SLIP, EDGES, "What the flow meets at the right edge.")},
    {PARAM_CHOICE(bottom, TARN_EDGE_SLIP, EDGES, "What the flow meets at the bottom edge.")},
    {PARAM_CHOICE(top, TARN_EDGE_SLIP, EDGES, "What the flow meets at the top edge.")},
    {EDGE_VELOCITY(left)},
    {EDGE_VELOCITY(right)},
    {EDGE_VELOCITY(bottom)},
    {EDGE_VELOCITY(top)},
    {PARAM_CHOICE(inflow_profile, TARN_INFLOW_UNIFORM, PROFILES,
        "How an inflow's speed varies along its edge. If parabolic, the edge's velocity is the peak.")},
    {PARAM(FLOAT, stir), {0}, {0, 1000}, {0, 4}, "m/s",
        "Stirs the fluid with random strokes, which add this speed. 0 makes none."},
    {PARAM(FLOAT, stir_interval), {0.6}, {0.02, 3600}, {0.1, 3}, "s",
        "The time from the start of one random stroke to the next."},
    {PARAM(FLOAT, stir_radius), {0.04}, {0.001, 1}, {0.01, 0.15}, "",
        "The radius of a random stroke, as a share of the domain's shorter side."},
    {PARAM(FLOAT, stir_dye), {1}, {0, 1000}, {0, 4}, "", "How much dye a random stroke lays down."},
    {PARAM_CHOICE(palette, TARN_PALETTE_AURORA, tarn_palette_choices,
        "Where the random strokes and the pointer take their colours from.")},
    {PARAM(INT, seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "", "Chooses the random strokes."},
    {PARAM(FLOAT, picture_return), {0}, {0, 1000}, {0, 3}, "1/s",
        "How fast a picture eases back to how it began."},
    {PARAM_BOOL(reserve_obstacles, 0,
        "Prepares for obstacles even with none, so that adding them neither compiles nor allocates.")},
    {PARAM_BOOL(sleep, 1, "Lets it sleep at rest, when it costs almost nothing until the next input.")},
    {PARAM(FLOAT, sleep_speed), {0}, {0, 1000}, {0, 0.01}, "m/s",
        "The speed below which it counts as at rest. 0 means a millionth of its peak since the last input."},
    {PARAM_CHOICE(mixing, TARN_MIXING_LIGHT, MIXINGS,
        "How colours of dye mix: blue and yellow give grey as light, and green as pigment.")},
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
    {PARAM(FLOAT, width), {2}, {1e-4, 1e5}, {0.5, 10}, "m",
        "The domain's width. Its height follows from the grid."},
    {PARAM_CHOICE(left, TARN_EDGE_SLIP, EDGES,
        "What the flow meets at the left edge. No edge can be an inflow.")},
    {PARAM_CHOICE(right, TARN_EDGE_SLIP, EDGES, "What the flow meets at the right edge.")},
    {PARAM_CHOICE(bottom, TARN_EDGE_SLIP, EDGES, "What the flow meets at the bottom edge.")},
    {PARAM_CHOICE(top, TARN_EDGE_SLIP, EDGES, "What the flow meets at the top edge.")},
    {PARAM_CHOICE(advection, TARN_ADVECTION_MACCORMACK, ADVECTIONS,
        "How a field is advected: by MacCormack's method, or linearly.")},
    {PARAM(INT, iterations), {5}, {1, 10000}, {1, 12}, "", "The number of multigrid cycles in a solve."},
};
/* clang-format on */
DEFINE_TABLE(tarn_passes_table, "passes", PASSES_ROWS)
#undef PARAMS

#define PARAMS tarn_picture
/* clang-format off */
static const tarn_param PICTURE_ROWS[] = {
    {PARAM_OBJECT(texture, "The picture, in linear, premultiplied colour.")},
    {PARAM(INT, texture_size), {1, 1}, {1, 65536}, {1, 4096}, "", "The texture's width and height."},
    {PARAM(FLOAT, position), {0, 0}, {-MAX_POSITION, MAX_POSITION}, {0, 2}, "m",
        "Where its centre is in the domain."},
    {PARAM(FLOAT, size), {0, 0}, {0, 1e6}, {0, 2}, "m",
        "Its width and height. One 0 follows from the picture's shape; with two, it just fits in the domain."},
    {PARAM(FLOAT, rotation_degrees), {0}, {-1e6, 1e6}, {-180, 180}, "°",
        "How far it is turned, anticlockwise."},
    {PARAM(FLOAT, delay), {0}, {0, 1e9}, {0, 10}, "s", "The time until it enters the fluid."},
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
