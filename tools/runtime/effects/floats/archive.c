/* The floating things in saved state. Their motion is in the water's. */
#include "runtime/effects/floats/floats.h"

#include <stdlib.h>

#define MAX_NAME 65536 /* bytes */

static void archive_name(archive *stream, char **name)
{
    int32_t length = *name ? (int32_t)strlen(*name) : 0;
    tarn_archive_int(stream, &length, 0, MAX_NAME);
    if (archive_is_loading(stream) && !(*name = calloc((size_t)length + 1, 1)))
        tarn_fail(&stream->error, TARN_ERROR_MEMORY, "out of memory");
    tarn_archive_bytes(stream, *name, (size_t)length);
}

static void archive_item(archive *stream, const struct effect *effect, floater *item)
{
    static const section_kind *const KINDS[] = {&BALL_SECTION, &PETAL_SECTION, &BODY_SECTION};
    const float_state *floats = effect->state;
    int32_t kind = COUNT_OF(KINDS) - 1;
    int32_t shape = (int32_t)item->shape - PROP_BALL;
    int32_t hull = floats->hull_count - 1;
    while (kind > 0 && KINDS[kind] != item->kind)
        kind--;
    while (hull >= 0 && &floats->hulls[hull].model != item->model)
        hull--;
    tarn_archive_int(stream, &kind, effect->section ? 0 : 1, COUNT_OF(KINDS) - 1);
    tarn_archive_int(stream, &shape, 0, PROP_SHAPE_COUNT - 1 - PROP_BALL);
    tarn_archive_int(stream, &hull, PROP_BALL + shape == PROP_HULL ? 0 : -1,
                     floats->hull_count - 1);
    item->kind = KINDS[kind];
    item->shape = (prop_shape)(PROP_BALL + shape);
    item->model = hull < 0 ? NULL : &floats->hulls[hull].model;
    if (item->kind == &BODY_SECTION)
        archive_name(stream, &item->name);
    ARCHIVE_FLOATS(stream, item->scale);
    ARCHIVE_FLOATS(stream, item->reach);
    tarn_archive_floats(stream, item->color, 3, 1);
    tarn_archive_bool(stream, &item->is_recyclable);
}

void floats_archive(struct effect *effect, archive *stream)
{
    float_state *floats = effect->state;
    tarn_archive_expect(stream, "the number of balls", &(int32_t){effect->section != NULL}, 1);
    tarn_archive_expect(stream, "the number of different hulls", &floats->hull_count, 1);
    if (archive_is_loading(stream)) {
        for (int i = 0; i < floats->count; i++)
            free(floats->items[i].name);
        memset(floats->items, 0, sizeof floats->items);
    }
    tarn_archive_int(stream, &floats->count, 0, TARN_WATER_MAX_BODIES);
    for (int i = 0; i < floats->count && archive_is_ok(stream); i++)
        archive_item(stream, effect, &floats->items[i]);
    tarn_archive_int(stream, &floats->next_replaced, 0, INT32_MAX / 2);
}
