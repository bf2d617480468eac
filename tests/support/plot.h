/* Plots for the validation page, as SVG. Nothing is written unless the program got plots=FOLDER. */
#ifndef TARN_TESTS_PLOT_H
#define TARN_TESTS_PLOT_H

#include "support/grid.h"

/* Points are the rows of a grid of two columns. */
typedef struct plot {
    const char *name, *title, *x_label, *y_label, *reference_label;
    double x_range[2], y_range[2];
    grid lines[2]; /* Tarn's results; the second may be empty */
    grid dots[2];  /* the reference values */
} plot;

void write_plot(const plot *figure);

static inline void set_point(grid points, int index, double x, double y)
{
    *at(points, 0, index) = x;
    *at(points, 1, index) = y;
}

#endif
