/* The calls that add and remove pictures. */
#include "core/table.h"
#include "effects/fluid/setup.h"
#include "effects/fluid/sleep.h"
#include "effects/fluid/sources/picture.h"
#include "render/textures.h"

/* Makes the fluid hold `count` pictures, of which the last is a copy of `placement`, if there are
 * any. The others must already be first in the list. */
static tarn_status place_picture(tarn_fluid *fluid, const tarn_picture *placement, int count,
                                 bool fills_domain)
{
    fluid_setup setup = fluid->setup;
    int old_count = setup.picture_count;
    setup.picture_count = count;
    fluid_picture added = {.pool = tarn_gpu_pool(fluid->context),
                           .placement = *placement,
                           .fills_domain = fills_domain};

    tarn_context_begin(fluid->context);
    if (count > 0)
        added.copy = tarn_copy_texture(&added.pool, "picture", placement->texture,
                                       placement->texture_size[0], placement->texture_size[1]);
    tarn_status status = tarn_gpu_pool_check(&added.pool);
    if (!status)
        status = tarn_fluid_apply_setup(fluid, &setup);
    if (status) {
        tarn_gpu_pool_release(&added.pool);
    } else {
        for (int i = max_int(count - 1, 0); i < old_count; i++)
            tarn_gpu_pool_release(&fluid->pictures[i].pool);
        if (count > 0) {
            fluid->pictures[count - 1] = added;
            tarn_fluid_restart_picture(fluid, count - 1);
        }
        tarn_fluid_wake(fluid);
        tarn_fluid_composite_dye(fluid);
    }
    tarn_context_end(fluid->context);
    return status;
}

tarn_status tarn_fluid_set_picture(tarn_fluid *fluid, uint32_t texture, int width, int height)
{
    const tarn_picture placement = {.texture = texture, .texture_size = {width, height}};
    return tarn_gpu_report(fluid->context, place_picture(fluid, &placement, texture != 0, true));
}

/* Moves a picture up or down the list, with its map. */
static void move_picture(tarn_fluid *fluid, int from, int to)
{
    gpu_field *origins = fluid->storage->origins;
    fluid_picture picture = fluid->pictures[from];
    gpu_field origin = origins[from];
    for (int way = to > from ? 1 : -1; from != to; from += way) {
        fluid->pictures[from] = fluid->pictures[from + way];
        origins[from] = origins[from + way];
    }
    fluid->pictures[to] = picture;
    origins[to] = origin;
}

static tarn_status add_picture(tarn_fluid *fluid, const tarn_picture *picture, tarn_error *error)
{
    tarn_picture placement;
    if (!picture)
        return tarn_fail(error, TARN_ERROR_INVALID, "the picture is NULL");
    if (tarn_params_import(tarn_picture_table(), picture, &placement, error))
        return TARN_ERROR_INVALID;
    if (!placement.texture)
        return tarn_fail(error, TARN_ERROR_INVALID, "picture.texture is 0; it must be a texture");
    int count = fluid->setup.picture_count;
    if (count < TARN_FLUID_MAX_PICTURES)
        return place_picture(fluid, &placement, count + 1, false);

    int gone = 0;
    while (gone < count && !picture_has_faded(&fluid->pictures[gone]))
        gone++;
    if (gone == count)
        return tarn_fail(
            error, TARN_ERROR_INVALID,
            "the fluid has %d pictures, which is the most allowed, and none has faded away", count);
    move_picture(fluid, gone, count - 1);
    tarn_status status = place_picture(fluid, &placement, count, false);
    if (status)
        move_picture(fluid, count - 1, gone);
    return status;
}

tarn_status tarn_fluid_add_picture(tarn_fluid *fluid, const tarn_picture *picture)
{
    return tarn_gpu_report(fluid->context,
                           add_picture(fluid, picture, tarn_gpu_error(fluid->context)));
}
