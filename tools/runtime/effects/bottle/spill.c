/* What the bottles pour: it lands on the set, or in the scene's water. */
#include "core/error.h"
#include "renderer/sets/layout.h"
#include "runtime/effects/bottle/bottle.h"
#include "runtime/effects/fluid/fluid.h"
#include "runtime/effects/water/inflow.h"
#include "runtime/effects/water/water.h"
#include "runtime/fields.h"
#include "runtime/state.h"

#include <stdlib.h>

static float land_height(const struct effect *effect, const float position[3])
{
    const npy_array *land = &((const bottles_state *)effect->state)->land;
    const float *size = effect->world->live.domain;
    int rows = (int)land->extent[0];
    int columns = (int)land->extent[1];
    int column = (int)clamp_float(position[0] / size[0] * (float)columns, 0, (float)columns - 1);
    int row = (int)clamp_float(-position[2] / size[1] * (float)rows, 0, (float)rows - 1);
    return land->values[row * columns + column];
}

/* The table, or else the water, the coping round it and the deck. */
static float ground_at(void *user, const float position[3], int *takes_liquid)
{
    struct effect *effect = user;
    struct world *world = effect->world;
    if (!world_water(world) || scene_first(&world->live, &INK_SECTION))
        return world->bodies.bounds.min.y;
    *takes_liquid = water_covers(world, position);
    if (((bottles_state *)effect->state)->land.values)
        return land_height(effect, position);
    pool_layout pool = pool_layout_of(world->live.domain, 0);
    float outside = fmaxf(fabsf(position[0] - pool.centre.x) / pool.unit - pool.half_x,
                          fabsf(position[2] - pool.centre.z) / pool.unit - pool.half_z);
    return *takes_liquid ? 0 : pool.unit * (outside < COPING_WIDTH ? COPING_HEIGHT : DECK_HEIGHT);
}

/* It takes its gravity and its light from the first open bottle. Returns whether there is one. */
static bool find_params(const struct effect *effect, tarn_spill_params *params)
{
    const bottle_section *bottle = effect->section;
    while (bottle->base.next && !bottle_is_open(effect, bottle))
        bottle = bottle->base.next;
    const tarn_bottle_params *own = &bottle->params;
    *params = (tarn_spill_params){.struct_size = sizeof *params,
                                  .spray = 1,
                                  .seed = own->seed,
                                  .style = own->style,
                                  .refractive_index = own->refractive_index,
                                  .highlight = own->highlight,
                                  .sun_strength = own->sun_strength,
                                  .sky_strength = own->sky_strength};
    memcpy(params->gravity, own->gravity, sizeof own->gravity);
    memcpy(params->sun_direction, own->sun_direction, sizeof own->sun_direction);
    memcpy(params->sun_color, own->sun_color, sizeof own->sun_color);
    memcpy(params->sky_color, own->sky_color, sizeof own->sky_color);
    return bottle_is_open(effect, bottle);
}

static tarn_status create_spill(struct effect *effect, const tarn_spill_params *params)
{
    bottles_state *state = effect->state;
    tarn_error error = {0};
    state->spill = tarn_spill_create(effect->world->context, params, &error);
    if (state->spill)
        tarn_spill_set_ground(state->spill, ground_at, effect);
    return error.status;
}

tarn_status bottles_start_spill(struct effect *effect)
{
    bottles_state *state = effect->state;
    tarn_spill_params params;
    bool is_wanted = find_params(effect, &params);
    if (state->spill)
        return tarn_spill_set_params(state->spill, &params);
    return is_wanted ? create_spill(effect, &params) : TARN_OK;
}

static void archive_land_heights(struct effect *effect, archive *stream)
{
    bottles_state *state = effect->state;
    tarn_water *water = world_water(effect->world);
    tarn_shape shape = water ? tarn_water_shape(water, TARN_WATER_HEIGHT) : (tarn_shape){0};
    int32_t has_survey = state->land.values != NULL;
    bool is_current = has_survey && state->land_version == effect->world->bed_version;
    tarn_archive_int(stream, &has_survey, 0, shape.rows > 0);
    tarn_archive_bool(stream, &is_current);
    if (has_survey)
        tarn_archive_expect(stream, "water.grid", (const int32_t[]){shape.columns, shape.rows}, 2);
    if (archive_is_loading(stream)) {
        free(state->land.values);
        state->land = npy_of_shape(shape);
        state->land_version = effect->world->bed_version - !is_current;
        if (has_survey && !(state->land.values = calloc(npy_count(&state->land), sizeof(float))))
            tarn_fail(&stream->error, TARN_ERROR_MEMORY, "out of memory");
    }
    if (state->land.values)
        tarn_archive_floats(stream, state->land.values, npy_count(&state->land), MAX_POSITION);
}

static size_t save_spill(void *spill, void *data, size_t capacity)
{
    return tarn_spill_save(spill, data, capacity);
}

static tarn_status restore_spill(void *spill, const void *data, size_t size)
{
    return tarn_spill_restore(spill, data, size);
}

void bottles_archive_spill(struct effect *effect, archive *stream)
{
    bottles_state *state = effect->state;
    tarn_context *context = effect->world->context;
    bool has_spill = state->spill != NULL;
    tarn_archive_bool(stream, &has_spill);
    if (archive_is_loading(stream)) {
        tarn_spill_params params;
        find_params(effect, &params);
        tarn_spill_destroy(state->spill);
        state->spill = NULL;
        if (has_spill)
            tarn_archive_check(stream, create_spill(effect, &params), tarn_context_error(context));
    }
    if (state->spill)
        archive_object(stream, context,
                       &(library_calls){.save = save_spill, .restore = restore_spill},
                       state->spill);
    archive_land_heights(effect, stream);
}

tarn_status bottles_interpolate_spill(struct effect *effect)
{
    tarn_spill *spill = ((bottles_state *)effect->state)->spill;
    const struct world *world = effect->world;
    return spill ? tarn_spill_interpolate(spill, 1 - world->lag / world->step) : TARN_OK;
}

/* It waits for the GPU, once for each bed. */
static tarn_status read_land_heights(struct effect *effect)
{
    bottles_state *state = effect->state;
    struct effect *water = world_effect(effect->world, &WATER_SECTION);
    if (!water || !((water_state *)water->state)->is_on_land ||
        !water_has_bed_model(water->section) || tarn_spill_activity(state->spill) != TARN_AWAKE ||
        (state->land.values && state->land_version == effect->world->bed_version))
        return TARN_OK;
    problem why;
    free(state->land.values);
    state->land.values = NULL;
    state->land_version = effect->world->bed_version;
    if (effect_read(water, TARN_WATER_HEIGHT, &state->land, &why))
        return TARN_OK;
    free(state->land.values);
    state->land.values = NULL;
    return tarn_fail(tarn_gpu_error(effect->world->context), TARN_ERROR_MEMORY, "%s", why.text);
}

tarn_status bottles_step_spill(struct effect *effect)
{
    bottles_state *state = effect->state;
    tarn_status status = bottles_start_spill(effect);
    if (status || !state->spill)
        return status;
    tarn_bottle *bottles[MAX_BOTTLES];
    for (int i = 0; i < effect->object_count; i++)
        bottles[i] = effect->objects[i];
    status = read_land_heights(effect);
    status =
        status ? status
               : tarn_spill_step(state->spill, bottles, effect->object_count, effect->world->step);

    tarn_parcel landings[TARN_SPILL_MAX_LANDINGS] = {{.struct_size = sizeof *landings}};
    int count = tarn_spill_read_landings(state->spill, landings, COUNT_OF(landings));
    return status || !world_water(effect->world) ? status
                                                 : water_receive(effect->world, landings, count);
}

tarn_bottle_inputs bottle_inputs_of(const render_background *behind)
{
    tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
    inputs.background = behind->color;
    inputs.defocus = behind->defocus;
    inputs.edge_rays = behind->quality == QUALITY_HIGH ? 4 : 1;
    return inputs;
}

static tarn_status draw_outside(void *spill, const render_background *behind, const tarn_view *view)
{
    tarn_bottle_inputs inputs = bottle_inputs_of(behind);
    return tarn_spill_draw(spill, TARN_SPILL_OUTSIDE, &inputs, view);
}

static tarn_status draw_inside(void *spill, const render_background *behind, const tarn_view *view)
{
    tarn_bottle_inputs inputs = bottle_inputs_of(behind);
    return tarn_spill_draw(spill, TARN_SPILL_INSIDE, &inputs, view);
}

static tarn_status draw_shadow(void *spill, const tarn_view *from_light)
{
    return tarn_spill_draw_shadow(spill, from_light);
}

static tarn_status draw_nothing(void *spill, const tarn_view *from_light)
{
    (void)spill;
    (void)from_light;
    return TARN_OK;
}

/* Stray drops must not widen the shadow map, so the box keeps to that of the bottles' poses. */
void bottles_draw_spill(struct effect *effect, frame_builder *builder)
{
    tarn_spill *spill = ((bottles_state *)effect->state)->spill;
    tarn_spill_stats stats = spill ? tarn_spill_get_stats(spill) : (tarn_spill_stats){0};
    if (stats.parcel_count + stats.puddle_count == 0)
        return;
    const body_list *bodies = &effect->world->bodies;
    render_volume volume = {.object = spill,
                            .model = GLMS_MAT4_IDENTITY_INIT,
                            .bounds = bodies->bounds,
                            .layer = -1,
                            .draw = draw_outside,
                            .draw_shadow = draw_shadow};
    if (stats.parcel_count > 0) {
        volume.bounds.min = glms_vec3_minv(
            glms_vec3_maxv(vector_load(stats.min), bodies->bounds.min), bodies->bounds.max);
        volume.bounds.max = glms_vec3_maxv(
            glms_vec3_minv(vector_load(stats.max), bodies->bounds.max), bodies->bounds.min);
    }
    frame_add_volume(builder, volume);
    volume.layer = 1;
    volume.draw = draw_inside;
    volume.draw_shadow = draw_nothing;
    if (stats.parcel_count > 0)
        frame_add_volume(builder, volume);
}
