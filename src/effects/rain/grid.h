/* A uniform grid of square cells over the pane. Points outside it fall in its edge cells. */
#ifndef TARN_EFFECTS_RAIN_GRID_H
#define TARN_EFFECTS_RAIN_GRID_H

#include "core/numeric.h"

typedef struct pane_grid {
    int columns, rows;
    float cells_per_metre;
} pane_grid;

/* Cells are `cell` metres wide, or wider if a side would have more than `max_side`. */
static inline pane_grid pane_grid_of(const float size[2], float cell, int max_side)
{
    float scale = fminf(1 / cell, (float)max_side / fmaxf(size[0], size[1]));
    return (pane_grid){(int)(size[0] * scale) + 1, (int)(size[1] * scale) + 1, scale};
}

static inline size_t pane_cell_count(const pane_grid *grid)
{
    return (size_t)grid->columns * (size_t)grid->rows;
}

static inline int pane_column(const pane_grid *grid, float x)
{
    return clamp_int((int)(x * grid->cells_per_metre), 0, grid->columns - 1);
}

static inline int pane_row(const pane_grid *grid, float y)
{
    return clamp_int((int)(y * grid->cells_per_metre), 0, grid->rows - 1);
}

static inline int pane_cell(const pane_grid *grid, float x, float y)
{
    return pane_row(grid, y) * grid->columns + pane_column(grid, x);
}

#endif
