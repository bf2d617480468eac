/* The `stir` parameter: a sequence of curved strokes. Each depends only on the seed and its index,
 * and is applied per unit of length, so the result does not depend on the step. */
#include "effects/fluid/sources/random_strokes.h"
#include "core/numeric.h"
#include "core/random.h"

#define MARGIN 0.12f       /* of the domain, in which no stroke starts */
#define PALETTE_STRIDE 0.4 /* two of five stops, so that neighbours differ and none is a blend */

typedef struct brush_stroke {
    float start[2];
    float heading, turn; /* radians at the start, and gained by the end */
    float length, radius;
    float color[3];
} brush_stroke;

static brush_stroke choose_stroke(const tarn_fluid_params *params, double number)
{
    float size[2] = {params->width,
                     params->width * (float)params->grid[1] / (float)params->grid[0]};
    float shorter = fminf(size[0], size[1]);
    random_stream random = random_start(params->seed, (uint32_t)fmod(number, UINT32_MAX));
    brush_stroke stroke;
    for (int axis = 0; axis < 2; axis++)
        stroke.start[axis] = size[axis] * random_between(&random, MARGIN, 1 - MARGIN);
    float inward = atan2f(size[1] / 2 - stroke.start[1], size[0] / 2 - stroke.start[0]);
    stroke.heading = inward + random_between(&random, -1.3f, 1.3f);
    stroke.turn = random_between(&random, -2, 2);
    stroke.length = shorter * random_between(&random, 0.25f, 0.5f);
    stroke.radius = shorter * params->stir_radius * random_between(&random, 0.7f, 1.3f);
    tarn_palette_color((tarn_palette)params->palette, (number + params->seed) * PALETTE_STRIDE,
                       stroke.color);
    return stroke;
}

/* A point on the stroke's circular arc. The chord points along the mean heading. */
static void point_on_stroke(const brush_stroke *stroke, float fraction, float point[2])
{
    float half_turn = stroke->turn * fraction / 2;
    float chord = stroke->length * fraction * (half_turn == 0 ? 1 : sinf(half_turn) / half_turn);
    point[0] = stroke->start[0] + chord * cosf(stroke->heading + half_turn);
    point[1] = stroke->start[1] + chord * sinf(stroke->heading + half_turn);
}

static stroke_segment segment_of(const tarn_fluid_params *params, double number, float from,
                                 float to)
{
    brush_stroke stroke = choose_stroke(params, number);
    float middle = (from + to) / 2;
    float heading = stroke.heading + stroke.turn * middle;
    stroke_segment segment = {
        .splat = {.radius = stroke.radius,
                  .velocity = {params->stir * cosf(heading), params->stir * sinf(heading)},
                  .color = {stroke.color[0], stroke.color[1], stroke.color[2]},
                  .amount = params->stir_dye},
        .taper = sqrtf(fmaxf(sinf((float)PI * middle), 0)),
    };
    point_on_stroke(&stroke, from, segment.splat.position);
    point_on_stroke(&stroke, to, segment.end);
    return segment;
}

int tarn_random_strokes(const tarn_fluid_params *params, const color_list *colors, double *phase,
                        double dt, stroke_segment segments[MAX_STROKE_SEGMENTS])
{
    double start = *phase;
    *phase += dt / params->stir_interval;
    int count = 0;
    while (count < MAX_STROKE_SEGMENTS && start < *phase) {
        double number = floor(start);
        double end = fmin(*phase, number + 1);
        stroke_segment *segment = &segments[count++];
        *segment = segment_of(params, number, (float)(start - number), (float)(end - number));
        if (colors->count > 0)
            tarn_color_list_at(colors, number, segment->splat.color);
        start = end;
    }
    return count;
}
