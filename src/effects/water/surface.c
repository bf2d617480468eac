#include "effects/water/surface.h"

/* Each phase of the bumps is advected for this many seconds, and by at most this fraction of a
 * tile, or fast water would stretch them. A river must be seen to run, so its phases are brief. */
static const float POOL_FLOW[] = {1.6f, 0.09f}, RIVER_FLOW[] = {0.5f, 0.5f};

/* The scroll, and tiles per metre. */
static void place_bumps(float frame[4], double time, float size, const float velocity[2])
{
    frame[0] = wrap_phase(-time * velocity[0] / size);
    frame[1] = wrap_phase(-time * velocity[1] / size);
    frame[2] = 1 / size;
    frame[3] = 0;
}

static void place_frames(const tarn_water *water, surface_inputs *shared)
{
    const tarn_water_params *params = &water->params;
    const water_terrain *terrain = &water->terrain;
    place_bumps(shared->bump_frame[0], water_shown_time(water), params->first_bump_size,
                params->first_bump_velocity);
    place_bumps(shared->bump_frame[1], water_shown_time(water), params->second_bump_size,
                params->second_bump_velocity);
    shared->has_map = water_has_bed(params) && terrain->map.texture;
    memcpy(shared->flow_frame, shared->has_map ? RIVER_FLOW : POOL_FLOW, sizeof POOL_FLOW);
    shared->flow_frame[2] = wrap_phase(water_shown_time(water) / shared->flow_frame[0]);
    tarn_wind_frames(&water->wind, vector_load(params->origin), shared->wind_frames);
    for (int axis = 0; axis < 2; axis++) {
        double extent = terrain->extent[axis] > 0 ? terrain->extent[axis] : params->size[axis];
        memcpy(shared->axes[axis], water_axis(params, axis).raw, sizeof shared->axes[axis]);
        shared->followed[axis] = (float)water->followed[axis];
        shared->map_frame[axis] = (float)(1 / extent);
        shared->map_frame[2 + axis] = (float)(-terrain->corner[axis] / extent);
        shared->wind_heading[axis] = glms_vec3_dot(water->wind.axes[0], water_axis(params, axis));
        shared->dye_frame[axis] = params->dye_scale[axis];
        shared->dye_frame[2 + axis] = params->dye_offset[axis];
    }
}

void tarn_water_surface_inputs(const tarn_water *water, const tarn_water_inputs *inputs,
                               surface_inputs *shared)
{
    const tarn_water_params *params = &water->params;
    place_frames(water, shared);
    shared->has_velocity = inputs->velocity != 0;
    shared->has_dye = inputs->dye != 0;
    tarn_light_gather(water->context, DAYLIGHT_OF(params), &shared->light);

    const gpu_input list[COUNT_OF(shared->list)] = {
        GPU_ARRAY("size", params->size, 2),
        GPU_ARRAY("origin", params->origin, 3),
        GPU_ARRAY("axes", shared->axes, 6),
        GPU_ARRAY("followed", shared->followed, 2),
        GPU_ARRAY("floor_depth", &params->depth, 1),
        GPU_ARRAY("refractive_index", &params->refractive_index, 1),
        GPU_GROUP(shared->light.list),
        GPU_TEXTURE("ripples", water_shown_surface(&water->grid), GPU_LINEAR),
        GPU_TEXTURE("flow", water_shown_flow(&water->grid), GPU_LINEAR),
        GPU_TEXTURE("map", water->terrain.map.texture, GPU_LINEAR_32F),
        GPU_ARRAY("has_map", &shared->has_map, 1),
        GPU_ARRAY("map_frame", shared->map_frame, 4),
        GPU_TEXTURE("swell", water->wind_maps.swell.texture, GPU_TILED),
        GPU_TEXTURE("chop", water->wind_maps.chop.texture, GPU_TILED),
        GPU_ARRAY("wind_frames", shared->wind_frames, 4 * WIND_CASCADES),
        GPU_ARRAY("wind_heading", shared->wind_heading, 2),
        GPU_ARRAY("wind_variance", water->wind.slope_variance, WIND_CASCADES),
        GPU_TEXTURE("normal_map", water->normal_map.field.texture, GPU_TILED),
        GPU_TEXTURE("foam_pattern", water->foam_pattern.field.texture, GPU_TILED),
        GPU_ARRAY("bump_frame", shared->bump_frame, 8),
        GPU_ARRAY("bump_strength", &params->bump_strength, 1),
        GPU_TEXTURE("velocity", inputs->velocity, GPU_LINEAR_32F),
        GPU_ARRAY("has_velocity", &shared->has_velocity, 1),
        GPU_ARRAY("flow_frame", shared->flow_frame, 3),
        GPU_TEXTURE("dye", inputs->dye, GPU_LINEAR_32F),
        GPU_ARRAY("has_dye", &shared->has_dye, 1),
        GPU_ARRAY("dye_strength", &params->dye_strength, 1),
        GPU_ARRAY("dye_frame", shared->dye_frame, 4),
    };
    memcpy(shared->list, list, sizeof list);
}

/* The surface has one sampler for dye, so a host's is added to the water's own in a spare field. */
void tarn_water_prepare_surface(tarn_water *water, const tarn_water_inputs *inputs,
                                surface_inputs *shared)
{
    const water_shallow *shallow = &water->grid.shallow;
    tarn_wind_maps_update(&water->wind_maps, &water->wind, water->shown.lag);
    tarn_water_surface_inputs(water, inputs, shared);
    if (!shallow->has_dye)
        return;
    bool is_mixed = inputs->dye || water->grid.history.is_between;
    if (is_mixed)
        tarn_gpu_run(shallow->mix_dyes, &shallow->dye.next,
                     GPU_INPUTS(GPU_FIELD("own_dye", shallow->dye.now),
                                GPU_FLOATS("lag", water->shown.lag), GPU_FLOATS("dye_strength", 1),
                                GPU_GROUP(shared->list)));
    tarn_water_inputs own = *inputs;
    own.dye = is_mixed ? shallow->dye.next.texture : shallow->dye.now.texture;
    tarn_water_surface_inputs(water, &own, shared);
    memcpy(shared->dye_frame, (const float[]){1, 1, 0, 0}, sizeof shared->dye_frame);
}
