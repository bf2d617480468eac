/* Pictures that flow. Advecting colours blurs them in every step, so this advects texture
 * coordinates and resamples each picture. */
#include "effects/fluid/sources/picture.h"

#define MIN_OPACITY 1e-4 /* opacity, below which a picture has gone and costs nothing */
#define MIN_SIZE 1e-9f

void tarn_fluid_restart_picture(tarn_fluid *fluid, int index)
{
    fluid_picture *picture = &fluid->pictures[index];
    picture->elapsed = 0;
    picture->has_entered = picture->placement.delay == 0;
    picture->opacity = picture->has_entered;
    tarn_gpu_clear(fluid->context, &fluid->storage->origins[index]);
}

void tarn_fluid_advect_pictures(tarn_fluid *fluid)
{
    fluid_storage *storage = fluid->storage;
    for (int i = 0; i < storage->layout.pictures; i++) {
        if (fluid->pictures[i].opacity == 0)
            continue;
        gpu_pair origin = {storage->origins[i], storage->spare_origin};
        tarn_gpu_advance(
            fluid->kernels.advect_origin, &origin,
            GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("advected", origin.now),
                       GPU_INTS("solids_moved", storage->solid.moved),
                       GPU_FLOATS("fade", fluid_decay(fluid, fluid->setup.params.picture_return))));
        storage->origins[i] = origin.now;
        storage->spare_origin = origin.next;
    }
}

bool tarn_fluid_age_pictures(tarn_fluid *fluid)
{
    double dt = fluid->domain.dt;
    bool any_entered = false;
    for (int i = 0; i < fluid->setup.picture_count; i++) {
        fluid_picture *picture = &fluid->pictures[i];
        picture->elapsed += dt;
        picture->opacity *= exp(-fluid->setup.params.picture_fade * dt);
        if (picture->opacity < MIN_OPACITY)
            picture->opacity = 0;
        /* The delay and the step are both floats, and a delay of whole steps must not end early. */
        if (!picture->has_entered && picture->elapsed > picture->placement.delay * (1 + 2e-7)) {
            picture->has_entered = any_entered = true;
            picture->opacity = 1;
        }
    }
    return any_entered;
}

bool tarn_fluid_pictures_wait(const tarn_fluid *fluid)
{
    bool waits = false;
    for (int i = 0; i < fluid->setup.picture_count; i++)
        waits |= !fluid->pictures[i].has_entered;
    return waits;
}

bool tarn_fluid_pictures_fade(const tarn_fluid *fluid)
{
    bool shows = false;
    for (int i = 0; i < fluid->setup.picture_count; i++)
        shows |= fluid->pictures[i].opacity > 0;
    return shows && fluid->setup.params.picture_fade > 0;
}

static void find_size(const tarn_fluid *fluid, const tarn_picture *placement, float size[2])
{
    float scales[2]; /* metres to a pixel */
    bool fits = placement->size[0] == 0 && placement->size[1] == 0;
    for (int axis = 0; axis < 2; axis++) {
        float domain = (float)fluid->setup.params.grid[axis] * fluid->domain.cell_size;
        scales[axis] =
            (fits ? domain : placement->size[axis]) / (float)placement->texture_size[axis];
    }
    for (int axis = 0; axis < 2; axis++) {
        float scale =
            fits ? fminf(scales[0], scales[1]) : scales[scales[axis] > 0 ? axis : 1 - axis];
        size[axis] = fmaxf(scale * (float)placement->texture_size[axis], MIN_SIZE);
    }
}

static void composite(tarn_fluid *fluid, int index, gpu_field above, const gpu_field *target)
{
    const fluid_picture *picture = &fluid->pictures[index];
    float angle = picture->placement.rotation_degrees * (float)PI / 180;
    float size[2];
    find_size(fluid, &picture->placement, size);
    bool is_lowest = true;
    for (int i = 0; i < index; i++)
        is_lowest &= fluid->pictures[i].opacity == 0;
    tarn_gpu_run(
        fluid->kernels.composite_picture, target,
        GPU_INPUTS(DOMAIN_INPUTS(fluid), GPU_FIELD("origin", fluid->storage->origins[index]),
                   GPU_TEXTURE("picture", picture->copy.texture, GPU_MIPMAP),
                   GPU_FIELD("dye", above), GPU_INTS("fills_domain", picture->fills_domain),
                   GPU_INTS("is_lowest", is_lowest),
                   GPU_ARRAY("position", picture->placement.position, 2),
                   GPU_ARRAY("size", size, 2), GPU_FLOATS("turn", cosf(angle), sinf(angle)),
                   GPU_FLOATS("opacity", (float)picture->opacity)));
}

void tarn_fluid_composite_dye(tarn_fluid *fluid)
{
    fluid_storage *storage = fluid->storage;
    gpu_pair *shown = &storage->shown_dye;
    bool is_first = true;
    /* If no picture shows, the lowest one's pass copies the dye. */
    for (int i = storage->layout.pictures - 1; i >= 0; i--) {
        if (fluid->pictures[i].opacity == 0 && !(i == 0 && is_first))
            continue;
        if (!is_first)
            gpu_swap(shown);
        composite(fluid, i, is_first ? storage->dye.now : shown->next, &shown->now);
        is_first = false;
    }
    if (is_first && storage->layout.pigment)
        tarn_gpu_run(fluid->kernels.from_pigments, &shown->now,
                     GPU_INPUTS(GPU_FIELD("dye", storage->dye.now)));
}
