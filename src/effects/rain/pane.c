#include "effects/rain/pane.h"

#include "core/error.h"
#include "effects/rain/state.h"

#include <stdlib.h>
#include <string.h>

#define TEXEL 0.00025f /* metres, unless a side would pass MAX_TEXELS */
#define MAX_TEXELS 2048
#define MAX_PENDING_MARKS 2048 /* a whole number of rows of the list */

rain_pane tarn_pane_create(tarn_context *context, const tarn_rain_params *params)
{
    rain_pane pane = {.pool = tarn_gpu_pool(context)};
    pane_grid fine = pane_grid_of(params->size, TEXEL, MAX_TEXELS - 1);
    pane.expiry =
        tarn_gpu_field(&pane.pool, "mist and trails", fine.columns, fine.rows, GPU_RG16F_DRAWN);
    pane.list = tarn_gpu_field(&pane.pool, "marks", LIST_WIDTH, 2 * MAX_PENDING_MARKS / LIST_WIDTH,
                               GPU_RGBA32F);
    pane.grid = pane_grid_of(params->size, 0.002f, 512);
    pane.pending = calloc(MAX_PENDING_MARKS, sizeof *pane.pending);
    pane.wet_until = calloc(pane_cell_count(&pane.grid), sizeof *pane.wet_until);
    if (!pane.pending || !pane.wet_until)
        tarn_fail(&pane.pool.error, TARN_ERROR_MEMORY, "no memory for the pane");
    return pane;
}

void tarn_pane_destroy(rain_pane *pane)
{
    tarn_gpu_pool_release(&pane->pool);
    free(pane->pending);
    free(pane->wet_until);
}

void tarn_pane_reset(tarn_rain *rain, bool is_misty)
{
    rain_pane *pane = &rain->pane;
    pane->mist_clock = pane->trail_clock = 0;
    pane->pending_count = 0;
    memset(pane->wet_until, 0, pane_cell_count(&pane->grid) * sizeof *pane->wet_until);
    tarn_gpu_fill(rain->context, &pane->expiry, (const float[4]){is_misty ? 0 : 1});
}

void tarn_pane_draw_marks(tarn_rain *rain)
{
    rain_pane *pane = &rain->pane;
    if (pane->pending_count == 0)
        return;
    tarn_gpu_enter(rain->context, "tarn: rain marks");
    tarn_gpu_upload_rows(rain->context, &pane->list, pane->pending->from,
                         divide_up(2 * pane->pending_count, LIST_WIDTH));
    tarn_gpu_draw(&(gpu_draw){
        .program = rain->programs.mark,
        .surface = gpu_surface_of(&pane->expiry),
        .quads = pane->pending_count,
        .blend = GPU_MAX,
        .inputs =
            GPU_INPUTS(GPU_FIELD("list", pane->list), GPU_ARRAY("size", rain->params.size, 2)),
    });
    tarn_gpu_leave(rain->context);
    pane->pending_count = 0;
}

/* A mark expires one unit of its clock after it is made. */
void tarn_pane_mark(tarn_rain *rain, const float from[2], const float to[2], float radius,
                    bool wets)
{
    rain_pane *pane = &rain->pane;
    float wet_until = wets ? (float)pane->trail_clock + 1 : 0;
    if (pane->pending_count == MAX_PENDING_MARKS)
        tarn_pane_draw_marks(rain);
    pane->pending[pane->pending_count++] = (pane_mark){
        {from[0], from[1]}, {to[0], to[1]}, radius, 0, (float)pane->mist_clock + 1, wet_until};
    if (wets)
        pane->wet_until[pane_cell(&pane->grid, to[0], to[1])] = wet_until;
}

float tarn_pane_wetness(const rain_pane *pane, float x, float y)
{
    return fmaxf(pane->wet_until[pane_cell(&pane->grid, x, y)] - (float)pane->trail_clock, 0);
}

/* Blending works in place, so it needs no second texture. */
static void blend_with_expiry(const tarn_rain *rain, gpu_blend blend, float mist, float trail)
{
    tarn_gpu_draw(&(gpu_draw){
        .program = rain->programs.rebase_expiry,
        .surface = gpu_surface_of(&rain->pane.expiry),
        .blend = blend,
        .inputs = GPU_INPUTS(GPU_FLOATS("times", mist, trail)),
    });
}

/* The clocks are rebased by whole units, so that the times stay small enough for half floats. */
void tarn_pane_advance_clocks(tarn_rain *rain, double dt)
{
    rain_pane *pane = &rain->pane;
    pane->mist_clock += dt / rain->params.mist_time;
    pane->trail_clock += dt / rain->params.trail_time;
    const float clock_shift[] = {(float)floor(pane->mist_clock), (float)floor(pane->trail_clock)};
    if (clock_shift[0] == 0 && clock_shift[1] == 0)
        return;
    tarn_gpu_enter(rain->context, "tarn: rain clocks");
    tarn_pane_draw_marks(rain);
    blend_with_expiry(rain, GPU_ADD, -clock_shift[0], -clock_shift[1]);
    blend_with_expiry(rain, GPU_MAX, 0, 0);
    tarn_gpu_leave(rain->context);
    for (size_t i = 0; i < pane_cell_count(&pane->grid); i++)
        pane->wet_until[i] = fmaxf(pane->wet_until[i] - clock_shift[1], 0);
    pane->mist_clock -= clock_shift[0];
    pane->trail_clock -= clock_shift[1];
}
