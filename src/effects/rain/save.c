/* Saving and restoring a rain. */
#include "effects/rain/state.h"
#include "gpu/archive.h"

#define MAX_LENGTH 1e4f /* metres, of anything on a pane */

static void archive_drop(archive *stream, const rain_drops *drops, rain_drop *drop)
{
    tarn_archive_floats(stream, drop->position, 2, MAX_LENGTH);
    tarn_archive_floats(stream, &drop->radius, 1, MAX_LENGTH);
    tarn_archive_int(stream, &drop->next, -1, drops->slots - 1);
    tarn_archive_int(stream, &drop->cell, -1, (int32_t)pane_cell_count(&drops->grid) - 1);
    ARCHIVE_BITS(stream, drop->step);
    tarn_archive_int(stream, &drop->id, 0, ID_PERIOD);
    tarn_archive_floats(stream, drop->tail, 2, MAX_LENGTH);
    tarn_archive_floats(stream, drop->stretch, 2, MAX_LENGTH);
    tarn_archive_floats(stream, drop->velocity, 2, MAX_LENGTH);
    ARCHIVE_FLOATS(stream, drop->slip);
    ARCHIVE_FLOATS(stream, drop->wait);
    ARCHIVE_FLOATS(stream, drop->shed);
    tarn_archive_require(stream, drop->cell >= 0 ? drop->radius > 0 : drop->radius == 0);
}

/* Takes the chain's drops off `left`, and makes that negative if it loops or strays. */
static void count_chain(const rain_drops *drops, int first, int cell, int *left)
{
    for (int i = first; i >= 0 && *left >= 0; i = drops->all[i].next)
        *left = drops->all[i].cell == cell ? *left - 1 : -1;
}

/* Each slot is in the chain of its cell, or of the free slots, once. */
static bool has_valid_chains(const rain_drops *drops)
{
    int left = drops->slots;
    count_chain(drops, drops->first_free, -1, &left);
    for (int cell = 0; cell < (int)pane_cell_count(&drops->grid); cell++)
        count_chain(drops, drops->cells[cell].first, cell, &left);
    return left == 0;
}

static void archive_drops(archive *stream, rain_drops *drops)
{
    stream->part = "the drops";
    int32_t slots = drops->slots;
    tarn_archive_int(stream, &slots, 0, INT32_MAX);
    if (archive_is_loading(stream) && slots > drops->capacity)
        tarn_fail(&stream->error, TARN_ERROR_INVALID,
                  "the state does not fit: it has %d drops, and rain.max_drops is %d", slots,
                  drops->capacity);
    if (archive_is_loading(stream)) {
        tarn_drops_clear(drops);
        memset(drops->all, 0, (size_t)slots * sizeof *drops->all);
        drops->slots = slots;
    }
    for (int i = 0; i < drops->slots; i++)
        archive_drop(stream, drops, &drops->all[i]);
    tarn_archive_int(stream, &drops->first_free, -1, drops->slots - 1);
    for (size_t i = 0; i < pane_cell_count(&drops->grid); i++) {
        ARCHIVE_FLOATS(stream, drops->cells[i].bounds);
        tarn_archive_int(stream, &drops->cells[i].first, -1, drops->slots - 1);
    }
    tarn_archive_require(stream, !archive_is_loading(stream) || has_valid_chains(drops));
    for (int first = 0; first < drops->slots; first += BLOCK_DROPS) {
        uint64_t *awake = &drops->awake[first / BLOCK_DROPS];
        ARCHIVE_BITS(stream, *awake);
        tarn_archive_require(stream, drops->slots - first >= BLOCK_DROPS ||
                                         *awake >> (drops->slots - first) == 0);
    }
    ARCHIVE_FLOATS(stream, drops->resting_radius);
    tarn_archive_floats(stream, &drops->largest, 1, MAX_LENGTH);
    tarn_archive_floats(stream, &drops->sweep_largest, 1, MAX_LENGTH);
    ARCHIVE_BITS(stream, drops->step);
    ARCHIVE_FLOATS(stream, drops->aging);
    for (int i = 0; i < HISTORY_STEPS; i++)
        tarn_archive_require(stream,
                             drops->aging[i].loss >= 0 && fabsf(drops->aging[i].stretch_kept) <= 1);
}

static void archive_pane(archive *stream, tarn_rain *rain)
{
    rain_pane *pane = &rain->pane;
    stream->part = "the mist and trails";
    tarn_pane_draw_marks(rain);
    tarn_archive_field(stream, rain->context, &pane->expiry);
    tarn_archive_double(stream, &pane->mist_clock, 1);
    tarn_archive_double(stream, &pane->trail_clock, 1);
    tarn_archive_floats(stream, pane->wet_until, pane_cell_count(&pane->grid), 2);
}

static void archive_rain(archive *stream, void *object)
{
    tarn_rain *rain = object;
    tarn_archive_expect_param(stream, tarn_rain_table(), "mode", &rain->params);
    tarn_archive_expect_param(stream, tarn_rain_table(), "size", &rain->params);
    archive_drops(stream, &rain->drops);
    archive_pane(stream, rain);

    stream->part = "the rainfall";
    ARCHIVE_BITS(stream, rain->random.state);
    tarn_archive_int(stream, &rain->next_id, 0, ID_PERIOD);
    for (int i = 0; i < COUNT_OF(rain->spawn_remainder); i++)
        tarn_archive_double(stream, &rain->spawn_remainder[i], 1);
    tarn_archive_double(stream, &rain->totals.landed, DBL_MAX);
    tarn_archive_double(stream, &rain->totals.run_off, DBL_MAX);
    tarn_archive_double(stream, &rain->totals.evaporated, DBL_MAX);
    tarn_archive_double(stream, &rain->travel, DBL_MAX);
    if (stream->input)
        rain->shown = (rain_display){0};
}

size_t tarn_rain_save(tarn_rain *rain, void *data, size_t capacity)
{
    return tarn_gpu_save(rain->context, (archived){"rain", archive_rain, rain}, data, capacity);
}

tarn_status tarn_rain_restore(tarn_rain *rain, const void *data, size_t size)
{
    return tarn_gpu_restore(rain->context, (archived){"rain", archive_rain, rain}, data, size);
}
