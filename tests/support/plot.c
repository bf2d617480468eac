#include "support/plot.h"

#include "support/fixture.h"

enum {
    WIDTH = 420,
    HEIGHT = 300,
    LEFT = 58,
    RIGHT = 402,
    TOP = 50,
    BOTTOM = 254,
    TICKS = 4
};

static double across(const plot *figure, double x)
{
    return LEFT +
           (RIGHT - LEFT) * (x - figure->x_range[0]) / (figure->x_range[1] - figure->x_range[0]);
}

static double down(const plot *figure, double y)
{
    return BOTTOM -
           (BOTTOM - TOP) * (y - figure->y_range[0]) / (figure->y_range[1] - figure->y_range[0]);
}

static void write_axes(FILE *file, const plot *figure)
{
    for (int i = 0; i <= TICKS; i++) {
        double x = figure->x_range[0] + (figure->x_range[1] - figure->x_range[0]) * i / TICKS;
        double y = figure->y_range[0] + (figure->y_range[1] - figure->y_range[0]) * i / TICKS;
        fprintf(file, "<path d='M%.1f %dV%dM%d %.1fH%d' stroke='#ddd'/>\n", across(figure, x), TOP,
                BOTTOM, LEFT, down(figure, y), RIGHT);
        fprintf(file,
                "<text x='%.1f' y='%d'>%.3g</text><text x='%d' y='%.1f' "
                "text-anchor='end'>%.3g</text>\n",
                across(figure, x), BOTTOM + 16, x, LEFT - 6, down(figure, y) + 4,
                fabs(y) < 1e-12 ? 0 : y);
    }
    fprintf(file, "<text x='230' y='20' font-size='14' font-weight='bold'>%s</text>\n",
            figure->title);
    fprintf(file, "<text x='230' y='38'>line: Tarn; circles: %s</text>\n", figure->reference_label);
    fprintf(file,
            "<text x='230' y='290'>%s</text><text transform='translate(16 152) "
            "rotate(-90)'>%s</text>\n",
            figure->x_label, figure->y_label);
}

void write_plot(const plot *figure)
{
    if (!fixture.plots)
        return;
    FILE *file =
        fopen(until_test_ends(string_format("%s/%s.svg", fixture.plots, figure->name), free), "w");
    require(file);
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
            "font-family='sans-serif' font-size='12' "
            "text-anchor='middle'>\n<rect width='%d' height='%d' fill='white'/>\n",
            WIDTH, HEIGHT, WIDTH, HEIGHT);
    write_axes(file, figure);
    for (int series = 0; series < 2 && figure->lines[series].values; series++) {
        fprintf(file, "<polyline fill='none' stroke-width='1.6' stroke='%s' points='",
                series ? "#d9571c" : "#1769c4");
        for (int i = 0; i < figure->lines[series].rows; i++)
            fprintf(file, "%.1f,%.1f ", across(figure, *at(figure->lines[series], 0, i)),
                    down(figure, *at(figure->lines[series], 1, i)));
        fputs("'/>\n", file);
        for (int i = 0; i < figure->dots[series].rows; i++)
            fprintf(file, "<circle cx='%.1f' cy='%.1f' r='3' fill='none' stroke='black'/>\n",
                    across(figure, *at(figure->dots[series], 0, i)),
                    down(figure, *at(figure->dots[series], 1, i)));
    }
    fputs("</svg>\n", file);
    require(fclose(file) == 0);
}
