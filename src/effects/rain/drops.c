#include "effects/rain/drops.h"

#include "core/error.h"
#include "effects/rain/state.h"

#include <stdlib.h>
#include <string.h>

#define MAX_RADIUS_RATIO 2.0f /* to the threshold or to drop_radius; more runs off */
#define CONTACT_RATIO 1.04f   /* outlines are not circles, so they touch a little early */
#define MAX_CELLS 131072.0f
#define DRY_RADIUS 1e-6f
#define SETTLING_RATE 9.0f /* 1/s, of a stretched outline */

rain_drops tarn_drops_create(tarn_context *context, const tarn_rain_params *params)
{
    rain_drops drops = {.pool = tarn_gpu_pool(context), .capacity = params->max_drops};
    int rows = divide_up(2 * drops.capacity, LIST_WIDTH);
    drops.grid = pane_grid_of(
        params->size, fmaxf(0.004f, sqrtf(params->size[0] * params->size[1] / MAX_CELLS)), 8192);
    drops.list = tarn_gpu_field(&drops.pool, "drops", LIST_WIDTH, rows, GPU_RGBA32F);
    drops.texels = calloc((size_t)rows * LIST_WIDTH, 4 * sizeof(float));
    drops.all = malloc((size_t)drops.capacity * sizeof *drops.all);
    drops.first = malloc(pane_cell_count(&drops.grid) * sizeof *drops.first);
    if (!drops.texels || !drops.all || !drops.first)
        tarn_fail(&drops.pool.error, TARN_ERROR_MEMORY, "no memory for %d drops", drops.capacity);
    return drops;
}

void tarn_drops_destroy(rain_drops *drops)
{
    tarn_gpu_pool_release(&drops->pool);
    free(drops->texels);
    free(drops->all);
    free(drops->first);
}

void tarn_drops_inherit(tarn_rain *rain, const rain_drops *old)
{
    rain_drops *drops = &rain->drops;
    const float *size = rain->params.size;
    for (const rain_drop *drop = old->all; old->count && drop < old->all + old->count; drop++) {
        if (drops->count < drops->capacity && drop->position[0] <= size[0] + drop->radius &&
            drop->position[1] <= size[1] + drop->radius)
            drops->all[drops->count++] = *drop;
        else
            rain->totals.run_off += drop_volume(drop->radius);
    }
}

static void insert_in_grid(rain_drops *drops, int index)
{
    rain_drop *drop = &drops->all[index];
    int32_t *first = &drops->first[pane_cell(&drops->grid, drop->position[0], drop->position[1])];
    drop->next = *first;
    *first = index;
    if (drop->radius > drops->largest)
        drops->largest = drop->radius;
}

rain_drop *tarn_drops_add(tarn_rain *rain, const float position[2], float radius)
{
    rain_drops *drops = &rain->drops;
    if (drops->count == drops->capacity)
        return NULL;
    drops->all[drops->count] =
        (rain_drop){.position = {position[0], position[1]}, .radius = radius, .id = rain->next_id};
    rain->next_id = (rain->next_id + 1) % ID_PERIOD;
    insert_in_grid(drops, drops->count);
    return &drops->all[drops->count++];
}

void tarn_drops_run_off(tarn_rain *rain, rain_drop *drop)
{
    rain->totals.run_off += drop_volume(drop->radius);
    drop->radius = 0;
}

void tarn_drop_stretch(rain_drop *drop, float x, float y, float amount)
{
    float scale = amount / (x * x + y * y + 1e-20f);
    drop->stretch[0] += scale * (x * x - y * y);
    drop->stretch[1] += scale * 2 * x * y;
    float excess = hypotf(drop->stretch[0], drop->stretch[1]) / MAX_STRETCH;
    for (int i = 0; i < 2 && excess > 1; i++)
        drop->stretch[i] /= excess;
}

rain_drop *tarn_drops_merge(tarn_rain *rain, rain_drop *a, rain_drop *b)
{
    rain_drop *kept = a->radius > b->radius ? a : b;
    rain_drop *absorbed = kept == a ? b : a;
    double volume = drop_volume(a->radius) + drop_volume(b->radius);
    float share = (float)(drop_volume(absorbed->radius) / volume);
    tarn_drop_stretch(kept, absorbed->position[0] - kept->position[0],
                      absorbed->position[1] - kept->position[1], 1.5f * share);
    for (int axis = 0; axis < 2; axis++) {
        kept->position[axis] = mix_float(kept->position[axis], absorbed->position[axis], share);
        kept->velocity[axis] = mix_float(kept->velocity[axis], absorbed->velocity[axis], share);
    }
    kept->slip = fmaxf(kept->slip, absorbed->slip);
    kept->wait *= square(1 - 2 * share);

    const tarn_rain_params *params = &rain->params;
    float max_radius =
        MAX_RADIUS_RATIO *
        fmaxf(params->threshold_radius, fmaxf(params->drop_radius[0], params->drop_radius[1]));
    float radius = (float)cbrt(volume / drop_volume(1));
    kept->radius = fminf(radius, fmaxf(max_radius, kept->radius));
    if (kept->radius < radius)
        rain->totals.run_off += volume - drop_volume(kept->radius);
    rain->drops.largest = fmaxf(rain->drops.largest, kept->radius);
    absorbed->radius = 0;
    return kept;
}

rain_drop *tarn_drops_find_touching(const rain_drops *drops, const rain_drop *drop)
{
    const pane_grid *grid = &drops->grid;
    float x = drop->position[0];
    float y = drop->position[1];
    float reach = CONTACT_RATIO * (drop->radius + drops->largest);
    int left = pane_column(grid, x - reach);
    int right = pane_column(grid, x + reach);
    for (int row = pane_row(grid, y - reach); row <= pane_row(grid, y + reach); row++) {
        for (int column = left; column <= right; column++) {
            for (int i = drops->first[row * grid->columns + column]; i >= 0;
                 i = drops->all[i].next) {
                rain_drop *other = &drops->all[i];
                if (square(other->position[0] - x) + square(other->position[1] - y) <
                        square(CONTACT_RATIO * (other->radius + drop->radius)) &&
                    other != drop && other->radius > 0)
                    return other;
            }
        }
    }
    return NULL;
}

void tarn_drops_merge_around(tarn_rain *rain, rain_drop *drop)
{
    for (rain_drop *other; (other = tarn_drops_find_touching(&rain->drops, drop));)
        drop = tarn_drops_merge(rain, drop, other);
}

/* Evaporation follows the d² law. */
void tarn_drops_evaporate(tarn_rain *rain, float dt)
{
    rain_drops *drops = &rain->drops;
    memset(drops->first, -1, pane_cell_count(&drops->grid) * sizeof *drops->first);
    drops->largest = 0;
    float loss = rain->params.evaporation * dt;
    float kept = 1 - approach(SETTLING_RATE, dt);
    double evaporated = 0;
    for (int i = 0; i < drops->count; i++) {
        rain_drop *drop = &drops->all[i];
        if (loss > 0) {
            float area = square(drop->radius) - loss;
            float radius = area > square(DRY_RADIUS) ? sqrtf(area) : 0;
            evaporated += drop_volume(drop->radius) - drop_volume(radius);
            drop->radius = radius;
        }
        /* Flushed to zero, since arithmetic on denormals is slow. */
        float factor = fabsf(drop->stretch[0]) + fabsf(drop->stretch[1]) > 1e-4f ? kept : 0;
        drop->stretch[0] *= factor;
        drop->stretch[1] *= factor;
        insert_in_grid(drops, i);
    }
    rain->totals.evaporated += evaporated;
}

void tarn_drops_remove_dead(rain_drops *drops)
{
    for (int i = drops->count - 1; i >= 0; i--) {
        if (drops->all[i].radius == 0)
            drops->all[i] = drops->all[--drops->count];
    }
}
