/* Seeded stirring: one curved brush stroke after another. Each follows from the seed and its number
 * alone, and is dosed by distance, so the step's length does not matter. */
#include "core/random.h"
#include "effects/fluid/state.h"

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
    brush_stroke it;
    for (int axis = 0; axis < 2; axis++)
        it.start[axis] = size[axis] * random_between(&random, MARGIN, 1 - MARGIN);
    float inward = atan2f(size[1] / 2 - it.start[1], size[0] / 2 - it.start[0]);
    it.heading = inward + random_between(&random, -1.3f, 1.3f);
    it.turn = random_between(&random, -2, 2);
    it.length = shorter * random_between(&random, 0.25f, 0.5f);
    it.radius = shorter * params->stir_radius * random_between(&random, 0.7f, 1.3f);
    tarn_palette_color((tarn_palette)params->palette, (number + params->seed) * PALETTE_STRIDE,
                       it.color);
    return it;
}

/* On the arc: the chord leaves at the mean heading. */
static void locate(const brush_stroke *it, float share, float point[2])
{
    float half_turn = it->turn * share / 2;
    float chord = it->length * share * (half_turn == 0 ? 1 : sinf(half_turn) / half_turn);
    point[0] = it->start[0] + chord * cosf(it->heading + half_turn);
    point[1] = it->start[1] + chord * sinf(it->heading + half_turn);
}

static void paint(fluid_sources *sources, const tarn_fluid_params *params, double number,
                  float from, float to)
{
    brush_stroke it = choose_stroke(params, number);
    float middle = (from + to) / 2;
    float heading = it.heading + it.turn * middle;
    tarn_splat splat = {
        .radius = it.radius,
        .velocity = {params->stir * cosf(heading), params->stir * sinf(heading)},
        .color = {it.color[0], it.color[1], it.color[2]},
        .amount = params->stir_dye,
    };
    float end[2];
    locate(&it, from, splat.position);
    locate(&it, to, end);
    float pressure = sqrtf(fmaxf(sinf((float)PI * middle), 0)); /* it lands and lifts gently */
    tarn_sources_add(sources, &splat, end, pressure);
}

void tarn_sources_stir(fluid_sources *sources, const tarn_fluid_params *params, double dt)
{
    double phase = sources->stir_phase;
    double end = phase + dt / params->stir_interval;
    for (int i = 0; i < MOST_STIR_DABS && phase < end; i++) {
        double number = floor(phase);
        double reached = fmin(end, number + 1);
        paint(sources, params, number, (float)(phase - number), (float)(reached - number));
        phase = reached;
    }
    sources->stir_phase = end;
}
