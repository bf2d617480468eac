#include "effects/rain/drops.h"

#include "core/error.h"
#include "effects/rain/state.h"

#include <stdlib.h>
#include <string.h>

#define MAX_RADIUS_RATIO 2.0f /* to the threshold or to drop_radius; more runs off */
#define CONTACT_RATIO 1.04f   /* outlines are not circles, so they touch a little early */
#define MAX_CELLS 131072.0f
#define SETTLING_RATE 9.0f /* 1/s, of a stretched outline */

static const drop_bounds NO_BOUNDS = {{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};

void tarn_drops_clear(rain_drops *drops)
{
    for (size_t i = 0; i < pane_cell_count(&drops->grid); i++)
        drops->cells[i] = (drop_cell){NO_BOUNDS, -1};
    for (int i = 0; i < HISTORY_STEPS; i++)
        drops->aging[i] = (drop_aging){.stretch_kept = 1};
    memset(drops->awake, 0, (size_t)divide_up(drops->capacity, BLOCK_DROPS) * sizeof *drops->awake);
    drops->slots = 0;
    drops->first_free = -1;
    drops->largest = drops->sweep_largest = drops->resting_radius = 0;
    drops->step = 0;
}

rain_drops tarn_drops_create(tarn_context *context, const tarn_rain_params *params)
{
    rain_drops drops = {.pool = tarn_gpu_pool(context), .capacity = params->max_drops};
    int rows = divide_up(2 * drops.capacity, LIST_WIDTH);
    drops.grid = pane_grid_of(
        params->size, fmaxf(0.004f, sqrtf(params->size[0] * params->size[1] / MAX_CELLS)), 8192);
    drops.list = tarn_gpu_field(&drops.pool, "drops", LIST_WIDTH, rows, GPU_RGBA32F);
    drops.texels = calloc((size_t)rows * LIST_WIDTH, 4 * sizeof(float));
    drops.all = malloc((size_t)drops.capacity * sizeof *drops.all);
    drops.awake = malloc((size_t)divide_up(drops.capacity, BLOCK_DROPS) * sizeof *drops.awake);
    drops.cells = malloc(pane_cell_count(&drops.grid) * sizeof *drops.cells);
    if (!drops.texels || !drops.all || !drops.awake || !drops.cells)
        tarn_fail(&drops.pool.error, TARN_ERROR_MEMORY, "no memory for %d drops", drops.capacity);
    else
        tarn_drops_clear(&drops);
    return drops;
}

void tarn_drops_destroy(rain_drops *drops)
{
    tarn_gpu_pool_release(&drops->pool);
    free(drops->texels);
    free(drops->all);
    free(drops->awake);
    free(drops->cells);
}

/* Unlike fmaxf, it needs no call. */
static float fast_max(float a, float b)
{
    return a > b ? a : b;
}

static void extend_bounds(drop_bounds *bounds, const rain_drop *drop)
{
    for (int axis = 0; axis < 2; axis++) {
        float reach = CONTACT_RATIO * drop->radius;
        bounds->min[axis] = -fast_max(-bounds->min[axis], reach - drop->position[axis]);
        bounds->max[axis] = fast_max(bounds->max[axis], reach + drop->position[axis]);
    }
}

static void remove_from_cell(rain_drops *drops, rain_drop *drop)
{
    drop_cell *cell = &drops->cells[drop->cell];
    cell->bounds = NO_BOUNDS;
    for (int32_t *link = &cell->first; *link >= 0;) {
        rain_drop *other = &drops->all[*link];
        if (other == drop) {
            *link = drop->next;
        } else {
            extend_bounds(&cell->bounds, other);
            link = &other->next;
        }
    }
    drop->cell = -1;
}

void tarn_drops_update_cell(rain_drops *drops, rain_drop *drop)
{
    int index = pane_cell(&drops->grid, drop->position[0], drop->position[1]);
    drop_cell *cell = &drops->cells[index];
    if (drop->cell != index) {
        if (drop->cell >= 0)
            remove_from_cell(drops, drop);
        drop->cell = index;
        drop->next = cell->first;
        cell->first = (int32_t)(drop - drops->all);
    }
    extend_bounds(&cell->bounds, drop);
    drops->largest = fast_max(drops->largest, drop->radius);
    drops->sweep_largest = fast_max(drops->sweep_largest, drop->radius);
}

static void remove_drop(rain_drops *drops, rain_drop *drop)
{
    drop->radius = 0;
    if (drop->cell < 0)
        return;
    remove_from_cell(drops, drop);
    drop->next = drops->first_free;
    drops->first_free = (int)(drop - drops->all);
}

rain_drop *tarn_drops_insert(rain_drops *drops, const rain_drop *drop)
{
    if (drops->first_free < 0 && drops->slots == drops->capacity)
        return NULL;
    rain_drop *slot = &drops->all[drops->first_free < 0 ? drops->slots++ : drops->first_free];
    if (drops->first_free >= 0)
        drops->first_free = slot->next;
    *slot = *drop;
    slot->cell = -1;
    slot->step = drops->step;
    tarn_drops_update_cell(drops, slot);
    drop_wake(drops, slot);
    return slot;
}

rain_drop *tarn_drops_add(tarn_rain *rain, const float position[2], float radius)
{
    rain_drop *drop =
        tarn_drops_insert(&rain->drops, &(rain_drop){.position = {position[0], position[1]},
                                                     .radius = radius,
                                                     .id = rain->next_id});
    if (drop)
        rain->next_id = (rain->next_id + 1) % ID_PERIOD;
    return drop;
}

void tarn_drops_run_off(tarn_rain *rain, rain_drop *drop)
{
    rain->totals.run_off += drop_volume(drop->radius);
    remove_drop(&rain->drops, drop);
}

/* Returns the volume that has evaporated. */
static double apply_aging(const rain_drops *drops, rain_drop *drop)
{
    double volume = drop_volume(drop->radius);
    /* Flushed to zero, since arithmetic on denormals is slow. */
    float kept = fabsf(drop->stretch[0]) + fabsf(drop->stretch[1]) > 1e-4f
                     ? drop_aging_of(drops, drop).stretch_kept
                     : 0;
    drop->stretch[0] *= kept;
    drop->stretch[1] *= kept;
    drop->radius = drop_radius(drops, drop);
    drop->step = drops->step;
    return volume - drop_volume(drop->radius);
}

bool tarn_drops_catch_up(tarn_rain *rain, rain_drop *drop)
{
    rain->totals.evaporated += apply_aging(&rain->drops, drop);
    if (drop->radius == 0)
        remove_drop(&rain->drops, drop);
    return drop->radius > 0;
}

void tarn_drops_age(tarn_rain *rain, float dt)
{
    rain_drops *drops = &rain->drops;
    float kept = 1 - smoothing_factor(SETTLING_RATE, dt);
    for (int i = 0; i < HISTORY_STEPS; i++) {
        drops->aging[i].loss += rain->params.evaporation * dt;
        drops->aging[i].stretch_kept *= kept;
    }
    drops->aging[++drops->step % HISTORY_STEPS] = (drop_aging){.stretch_kept = 1};

    int turn = (int)(drops->step % SWEEP_STEPS);
    if (turn == 0) {
        drops->largest = drops->sweep_largest;
        drops->sweep_largest = 0;
    }
    for (int block = turn; block * BLOCK_DROPS < drops->slots; block += SWEEP_STEPS) {
        int end = min_int((block + 1) * BLOCK_DROPS, drops->slots);
        for (int i = block * BLOCK_DROPS; i < end; i++) {
            tarn_drops_catch_up(rain, &drops->all[i]);
            drops->sweep_largest = fast_max(drops->sweep_largest, drops->all[i].radius);
        }
    }
}

void tarn_drops_inherit(tarn_rain *rain, const rain_drops *old)
{
    const float *size = rain->params.size;
    for (int i = 0; i < old->slots; i++) {
        rain_drop drop = old->all[i];
        rain->totals.evaporated += apply_aging(old, &drop);
        bool fits = drop.radius > 0 && drop.position[0] <= size[0] + drop.radius &&
                    drop.position[1] <= size[1] + drop.radius;
        if (!fits || !tarn_drops_insert(&rain->drops, &drop))
            rain->totals.run_off += drop_volume(drop.radius);
    }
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
    float fraction = (float)(drop_volume(absorbed->radius) / volume);
    tarn_drop_stretch(kept, absorbed->position[0] - kept->position[0],
                      absorbed->position[1] - kept->position[1], 1.5f * fraction);
    for (int axis = 0; axis < 2; axis++) {
        kept->position[axis] = mix_float(kept->position[axis], absorbed->position[axis], fraction);
        kept->velocity[axis] = mix_float(kept->velocity[axis], absorbed->velocity[axis], fraction);
    }
    kept->slip = fmaxf(kept->slip, absorbed->slip);
    kept->wait *= square(1 - 2 * fraction);

    const tarn_rain_params *params = &rain->params;
    float max_radius =
        MAX_RADIUS_RATIO *
        fmaxf(params->threshold_radius, fmaxf(params->drop_radius[0], params->drop_radius[1]));
    float radius = (float)cbrt(volume / drop_volume(1));
    kept->radius = fminf(radius, fmaxf(max_radius, kept->radius));
    if (kept->radius < radius)
        rain->totals.run_off += volume - drop_volume(kept->radius);
    remove_drop(&rain->drops, absorbed);
    tarn_drops_update_cell(&rain->drops, kept);
    drop_wake(&rain->drops, kept);
    return kept;
}

static bool are_touching(const rain_drop *a, const rain_drop *b)
{
    return square(a->position[0] - b->position[0]) + square(a->position[1] - b->position[1]) <
           square(CONTACT_RATIO * (a->radius + b->radius));
}

/* A radius that is out of date is too large, so only a drop that seems to touch must catch up. */
static rain_drop *find_in_cell(tarn_rain *rain, const drop_cell *cell, const rain_drop *drop)
{
    for (int i = cell->first; i >= 0;) {
        rain_drop *other = &rain->drops.all[i];
        i = other->next;
        if (are_touching(drop, other) && other != drop && tarn_drops_catch_up(rain, other) &&
            are_touching(drop, other))
            return other;
    }
    return NULL;
}

/* It has no branch to mispredict. */
static bool overlap(const drop_bounds *a, const drop_bounds *b)
{
    return fast_max(fast_max(a->min[0] - b->max[0], a->min[1] - b->max[1]),
                    fast_max(b->min[0] - a->max[0], b->min[1] - a->max[1])) <= 0;
}

rain_drop *tarn_drops_find_touching(tarn_rain *rain, const rain_drop *drop)
{
    const rain_drops *drops = &rain->drops;
    const pane_grid *grid = &drops->grid;
    float x = drop->position[0];
    float y = drop->position[1];
    float reach = CONTACT_RATIO * (drop->radius + drops->largest);
    int left = pane_column(grid, x - reach);
    int right = pane_column(grid, x + reach);
    int top = pane_row(grid, y + reach);
    drop_bounds bounds = NO_BOUNDS;
    extend_bounds(&bounds, drop);
    for (int row = pane_row(grid, y - reach); row <= top; row++) {
        for (int column = left; column <= right; column++) {
            const drop_cell *cell = &drops->cells[row * grid->columns + column];
            rain_drop *other =
                overlap(&bounds, &cell->bounds) ? find_in_cell(rain, cell, drop) : NULL;
            if (other)
                return other;
        }
    }
    return NULL;
}

void tarn_drops_merge_around(tarn_rain *rain, rain_drop *drop)
{
    for (rain_drop *other; (other = tarn_drops_find_touching(rain, drop));)
        drop = tarn_drops_merge(rain, drop, other);
}
