#include "effects/rain/instances.h"

#include "core/error.h"

#define SCALE_SPREAD 0.3f

/* No two layers share a scale, so their sum has no period. */
static float tiles_per_metre(const tarn_rain_params *params, int layer)
{
    return (1 + SCALE_SPREAD * (0.5f - wrap_phase(0.5 + GOLDEN * layer))) / params->tile_size;
}

double tarn_rain_layer_scroll(const tarn_rain *rain, int layer)
{
    const tarn_rain_params *params = &rain->params;
    float speed =
        mix_float(params->layer_speeds[0], params->layer_speeds[1], wrap_phase(GOLDEN * layer));
    return (rain->travel - rain->shown.time.lag * rain_layer_speed(params)) * speed *
           tiles_per_metre(params, layer);
}

void tarn_rain_place_layers(const tarn_rain *rain, float layers[TARN_RAIN_MAX_LAYERS][4])
{
    random_stream random = random_start(rain->params.seed, 1);
    for (int i = 0; i < TARN_RAIN_MAX_LAYERS; i++) {
        float tiles = tiles_per_metre(&rain->params, i);
        layers[i][0] = random_between(&random, 0, 1);
        layers[i][1] = wrap_phase(random_between(&random, 0, 1) + tarn_rain_layer_scroll(rain, i) +
                                  rain->shown.layer_offsets[i]);
        layers[i][2] = i % 2 ? -tiles : tiles;
        layers[i][3] = tiles;
    }
}

drop_instance tarn_rain_drop_instance(const tarn_rain *rain, int slot)
{
    const rain_drops *drops = &rain->drops;
    if (slot >= drops->slots)
        return (drop_instance){0};
    const rain_drop *drop = &drops->all[slot];
    float kept = drop_aging_of(drops, drop).stretch_kept;
    drop_instance drawn = {.squared_radius = drop_squared_radius(drops, drop),
                           .id = (float)drop->id};
    for (int axis = 0; axis < 2; axis++) {
        drawn.position[axis] = drop->position[axis] - rain->shown.time.lag * drop->velocity[axis];
        drawn.tail[axis] = drop->tail[axis];
        drawn.stretch[axis] = kept * drop->stretch[axis];
    }
    return drawn;
}

void tarn_rain_stage_drop(const rain_drops *drops, drop_instance drop, int *count)
{
    if (drop.squared_radius > 0 && *count < drops->capacity)
        ((drop_instance *)drops->texels)[(*count)++] = drop;
}

int tarn_rain_upload_drops(const tarn_rain *rain)
{
    const rain_drops *drops = &rain->drops;
    int count = rain->shown.drop_count;
    for (int slot = 0; slot < drops->slots && !rain->shown.is_faded; slot++)
        tarn_rain_stage_drop(drops, tarn_rain_drop_instance(rain, slot), &count);
    if (count > 0)
        tarn_gpu_upload_rows(rain->context, &drops->list, drops->texels,
                             divide_up(2 * count, LIST_WIDTH));
    return count;
}

tarn_status tarn_rain_interpolate(tarn_rain *rain, double fraction)
{
    draw_time time = rain->shown.time;
    tarn_status status = tarn_draw_time_set(&time, fraction, tarn_gpu_error(rain->context));
    if (!status)
        rain->shown = (rain_display){.time = time};
    return tarn_gpu_report(rain->context, status);
}
