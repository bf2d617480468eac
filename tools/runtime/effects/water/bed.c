/* The water's bed in a running world: from the scene, from a height map, and dug. */
#include "runtime/effects/water/water.h"
#include "runtime/pictures.h"
#include "scene/complete.h"
#include "scene/settings.h"

#include <stdlib.h>

#define DAB_SPACING 0.5f /* radii, along a trench */
#define MAX_DABS 256     /* in one step */
#define GREY 0.02f       /* the most that a height map's channels differ by */

typedef struct bed_target {
    tarn_water *water;
    const float *range;
} bed_target;

static tarn_status set_bed(void *user, const gpu_field *picture)
{
    const bed_target *target = user;
    tarn_water_bed bed = tarn_water_bed_defaults();
    bed.texture = picture->texture;
    bed.texture_size[0] = picture->width;
    bed.texture_size[1] = picture->height;
    memcpy(bed.range, target->range, sizeof bed.range);
    return tarn_water_set_bed(target->water, &bed);
}

static bool write_landscape(struct effect *effect, problem *why)
{
    const landscape *land = &((const water_state *)effect->state)->land;
    tarn_water *water = effect->objects[0];
    tarn_shape shape = tarn_water_shape(water, TARN_WATER_BED);
    size_t count = (size_t)shape.rows * (size_t)shape.columns;
    float *bed = malloc((2 * count + 1) * sizeof *bed);
    if (!bed)
        return FAIL_MEMORY(why);
    float *level = bed + count;
    bool is_raised = false;
    for (int row = 0, i = 0; row < shape.rows; row++) {
        for (int column = 0; column < shape.columns; column++, i++) {
            land_point point =
                landscape_at(land, ((float)column + 0.5f) * land->size[0] / (float)shape.columns,
                             ((float)row + 0.5f) * land->size[1] / (float)shape.rows);
            bed[i] = clamp_float(point.height, -1e4f, 1e4f);
            level[i] = clamp_float(point.level, bed[i], 1e4f);
            is_raised |= point.level > 0;
        }
    }
    tarn_status status = tarn_water_write(water, TARN_WATER_BED, bed, count);
    if (!status && is_raised)
        status = tarn_water_write(water, TARN_WATER_HEIGHT, level, count);
    free(bed);
    return succeeded(status, effect->world->context, why);
}

bool water_reset_bed(struct effect *effect, problem *why)
{
    const water_section *water = effect->section;
    const tarn_water_params *params = &water->params;
    water_state *state = effect->state;
    bool needs_bed = state->needs_bed;
    water_mark_bed_changed(effect);
    state->needs_bed = state->is_dug = false;
    state->is_on_land = scene_has_land(&effect->world->live);
    state->land = (landscape){.kind = water->bed.file ? LANDSCAPE_NONE : water->ground.terrain,
                              .size = {params->size[0], params->size[1]},
                              .depth = params->depth};
    if (!water_has_bed_model(water))
        return true;
    if (state->land.kind != LANDSCAPE_NONE)
        return write_landscape(effect, why);
    if (needs_bed && !water->bed.file)
        return succeeded(tarn_water_set_bed(effect->objects[0], NULL), effect->world->context, why);
    return !needs_bed ||
           effect_send_picture(effect, &water->bed, PICTURE_HEIGHT, 0, set_bed,
                               &(bed_target){effect->objects[0], water->ground.bed_range}, why);
}

tarn_status water_replace_bed(struct effect *effect, const event_section *event)
{
    const bed_section *bed = (const bed_section *)event;
    struct world *world = effect->world;
    water_state *state = effect->state;
    if (!water_has_bed_model(effect->section))
        return TARN_OK;
    water_mark_bed_changed(effect);
    state->is_on_land = state->needs_bed = true;
    state->land.kind = LANDSCAPE_NONE;
    tarn_water_reset(effect->objects[0]);
    problem unused; /* the context has the reason too */
    if (!effect_send_picture(effect, &bed->file, PICTURE_HEIGHT, 0, set_bed,
                             &(bed_target){effect->objects[0], bed->params.range}, &unused))
        return tarn_gpu_error(world->context)->status;
    return tarn_water_set_time(effect->objects[0],
                               settings_of(&world->live)->clock + world_time(world));
}

/* A hollow is spread over its time. A trench is a row of hollows that sum to its depth. */
tarn_status water_dig(struct effect *effect, const event_section *event)
{
    tarn_drop hollow = ((const drop_section *)event)->params;
    step_time now = world_now(effect->world);
    vec2s end;
    event_path(&event->span, now, hollow.position, end.raw);
    vec2s start = {{hollow.position[0], hollow.position[1]}};
    float length = glms_vec2_distance(start, end) / hollow.radius;
    int dabs = (int)clamp_float(ceilf(length / DAB_SPACING), 1, MAX_DABS);
    hollow.depth *= event->span.is_stroke ? fminf(length / (float)dabs / sqrtf((float)PI), 1)
                                          : event_fraction(&event->span, now);
    tarn_status status = TARN_OK;
    water_mark_bed_changed(effect);
    ((water_state *)effect->state)->is_dug = true;
    for (int i = 0; i < dabs && !status && water_has_bed_model(effect->section); i++) {
        memcpy(hollow.position, glms_vec2_lerp(start, end, ((float)i + 0.5f) / (float)dabs).raw,
               sizeof hollow.position);
        status = tarn_water_dig(effect->objects[0], &hollow);
    }
    return status;
}

static bool is_grey(const image *picture)
{
    for (size_t i = 0; i < image_area(picture); i++) {
        float green = image_sample(picture, i, 1);
        if (fabsf(image_sample(picture, i, 0) - green) > GREY ||
            fabsf(image_sample(picture, i, 2) - green) > GREY)
            return false;
    }
    return true;
}

/* Land takes any picture, and a pool only a grey one. */
bool water_take_height_map(struct effect *effect, const char *path, bool *is_taken, problem *why)
{
    image picture = {0};
    if (!water_has_bed_model(effect->section))
        return true;
    if (!image_load(path, &picture, why))
        return false;
    *is_taken = ((const water_state *)effect->state)->is_on_land || is_grey(&picture);
    free(picture.pixels);
    if (!*is_taken)
        return true;
    bed_section *event = world_post(effect->world, &BED_SECTION, NULL, why);
    if (!event)
        return false;
    event->file.text = strdup(path);
    if ((event->file.text || FAIL_MEMORY(why)) &&
        scene_complete_section(&effect->world->live, &event->event.base, why))
        return true;
    events_cancel(&effect->world->events);
    return false;
}
