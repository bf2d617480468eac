/* The tables of the structs that several effects take in: splats and parcels. */
#include "core/table.h"

#define PARAMS tarn_splat
/* clang-format off */
static const tarn_param SPLAT_ROWS[] = {
    {PARAM(FLOAT, position), {0, 0}, {-MAX_POSITION, MAX_POSITION}, {0, 2}, "m",
        "Where its centre is in the domain."},
    {PARAM(FLOAT, radius), {0.05}, {1e-6, 1e5}, {0.005, 0.3}, "m",
        "Its width: it falls off as exp(-d²/radius²)."},
    {PARAM(FLOAT, velocity), {0, 0}, {-1000, 1000}, {-5, 5}, "m/s",
        "What it adds to the flow's velocity, at its centre."},
    {PARAM_COLOR(color, 1, 1, 1, "The colour of its dye.")},
    {PARAM(FLOAT, amount), {1}, {0, 1000}, {0, 4}, "",
        "How much dye it adds, at its centre. With 0 it adds only velocity."},
};
/* clang-format on */
DEFINE_TABLE(tarn_splat_table, "splat", SPLAT_ROWS)
#undef PARAMS

#define PARAMS tarn_parcel
/* clang-format off */
static const tarn_param PARCEL_ROWS[] = {
    {PARAM(FLOAT, position), {0, 0, 0}, {-2 * MAX_POSITION, 2 * MAX_POSITION}, {-1, 1}, "m",
        "Where it is in the world."},
    {PARAM(FLOAT, velocity), {0, 0, 0}, {-1e5, 1e5}, {-5, 5}, "m/s", "Its velocity in the world."},
    {PARAM(FLOAT, volume), {0}, {0, 1e20}, {0, 0.001}, "m³", "How much liquid it is."},
    {PARAM_COLOR(color, 1, 1, 1,
        "The colour that white takes when it is seen through `color_depth` of the liquid.")},
    {PARAM(FLOAT, color_depth), {0.06}, {1e-4, 1e4}, {0.01, 0.3}, "m",
        "The depth of liquid that gives that colour. More makes it paler."},
    {PARAM(FLOAT, turbidity), {0}, {0, 1e5}, {0, 100}, "1/m", "How cloudy it is."},
    {PARAM(FLOAT, glow), {0}, {0, 1000}, {0, 3}, "", "How much light the liquid gives off by itself."},
    {PARAM(FLOAT, viscosity), {1e-6}, {0, 100}, {0, 0.01}, "m²/s",
        "How thick it is, as a kinematic viscosity."},
};
/* clang-format on */
DEFINE_TABLE(tarn_parcel_table, "parcel", PARCEL_ROWS)
#undef PARAMS
