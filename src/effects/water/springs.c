#include "effects/water/springs.h"
#include "core/color.h"
#include "core/table.h"
#include "effects/water/params.h"

#define REACH 3.0f /* radii along each axis, as in water/shallow/sources.glsl */

/* The Gaussian's integral along one axis, as the cells inside the domain sample it. */
static double sampled_width(const tarn_water_params *params, int axis, float centre, float radius)
{
    float cell = water_cell_size(params, axis);
    float count = (float)params->grid[axis];
    int first = (int)clamp_float((centre - REACH * radius) / cell - 1, 0, count);
    int end = (int)clamp_float((centre + REACH * radius) / cell + 1, 0, count);
    double sum = 0;
    for (int i = first; i < end; i++) {
        float offset = (((float)i + 0.5f) * cell - centre) / radius;
        sum += fabsf(offset) < REACH ? expf(-offset * offset) : 0;
    }
    return sum * cell;
}

/* One that lies in the domain gives all that it has, however near the edge. One outside fades out.
 */
static double sampled_area(const tarn_water_params *params, const float centre[2], float radius)
{
    double area = 1;
    for (int axis = 0; axis < 2; axis++)
        area *=
            sampled_width(params, axis, clamp_float(centre[axis], 0, params->size[axis]), radius);
    return area;
}

spring_list tarn_list_springs(const tarn_water *water)
{
    const tarn_water_params *params = &water->params;
    spring_list list = {0};
    for (int i = 0; i < water->spring_count; i++) {
        const tarn_spring *spring = &water->springs[i];
        float radius = resolved_radius(params, spring->radius);
        double area = sampled_area(params, spring->position, radius);
        memcpy(list.items[i].position, spring->position, sizeof spring->position);
        /* It leaves as fast as it must through the water at rest, or else at the critical speed. */
        float flow_per_metre = fabsf(spring->flow) / (2 * (float)PI * radius);
        list.speed = fmaxf(list.speed,
                           fminf(flow_per_metre / params->depth, cbrtf(GRAVITY * flow_per_metre)));
        list.items[i].inverse_radius = 1 / radius;
        list.items[i].rise = (float)(spring->flow / area);
        memcpy(list.items[i].dye, tarn_linear_color(spring->color, spring->dye).rgb,
               sizeof(float[3]));
        list.items[i].dye[3] = spring->dye;
        list.has_dye |= spring->dye > 0 && spring->flow > 0;
    }
    return list;
}

tarn_status tarn_water_set_springs(tarn_water *water, const tarn_spring *springs, int count)
{
    tarn_spring ours[TARN_MAX_SPRINGS];
    tarn_error *error = tarn_gpu_error(water->context);
    if (tarn_params_import_array(tarn_spring_table(), springs, count, TARN_MAX_SPRINGS, ours,
                                 error) ||
        (count > 0 && tarn_water_require_bed(water, "a spring")))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);
    memcpy(water->springs, ours, (size_t)count * sizeof *ours);
    water->spring_count = count;
    return TARN_OK;
}

/* As water/shallow/add_inflows.glsl reads it. */
typedef struct packed_inflow {
    float position[2], inverse_radius, rise;
    float dye[4];
    float velocity[4];
} packed_inflow;

static packed_inflow pack_inflow(const tarn_water_params *params, const tarn_inflow *inflow)
{
    vec2s point = water_to_domain(params, vector_load(inflow->position));
    vec3s velocity = vector_load(inflow->velocity);
    float radius = resolved_radius(params, inflow->radius);
    linear_color dye = tarn_linear_color(inflow->color, inflow->dye);
    return (packed_inflow){
        .position = {point.x, point.y},
        .inverse_radius = 1 / radius,
        .rise = (float)fmin(inflow->volume / sampled_area(params, point.raw, radius), MAX_HEIGHT),
        .dye = {dye.rgb[0], dye.rgb[1], dye.rgb[2], inflow->dye},
        .velocity = {glms_vec3_dot(velocity, water_axis(params, 0)),
                     glms_vec3_dot(velocity, water_axis(params, 1))},
    };
}

void tarn_add_inflows(tarn_water *water)
{
    const tarn_water_params *params = &water->params;
    water_grid *grid = &water->grid;
    for (int done = 0; done < water->inflow_count; done += DISTURBANCE_BATCH) {
        packed_inflow batch[DISTURBANCE_BATCH];
        int count = min_int(water->inflow_count - done, DISTURBANCE_BATCH);
        for (int i = 0; i < count; i++) {
            const tarn_inflow *inflow = &water->inflows[done + i];
            batch[i] = pack_inflow(params, inflow);
            grid->shallow.has_dye |= inflow->dye > 0;
            water->terrain.raised += inflow->volume / (params->size[0] * params->size[1]);
        }
        tarn_gpu_run2(
            grid->shallow.add_inflows, &grid->state.next, &grid->shallow.dye.next,
            GPU_INPUTS(WATER_GRID_INPUTS(water), GPU_FIELD("tracer", grid->shallow.dye.now),
                       GPU_INTS("inflow_count", count), GPU_ARRAY("inflows", batch, 12 * count)));
        gpu_swap(&grid->state);
        gpu_swap(&grid->shallow.dye);
    }
}

tarn_status tarn_water_pour(tarn_water *water, const tarn_inflow *inflows, int count)
{
    tarn_error *error = tarn_gpu_error(water->context);
    int room = TARN_MAX_INFLOWS - water->inflow_count;
    tarn_status status =
        count > room ? tarn_fail(error, TARN_ERROR_INVALID,
                                 "the inflow queue is full: at most %d in a step", TARN_MAX_INFLOWS)
                     : tarn_params_import_array(tarn_inflow_table(), inflows, count, room,
                                                water->inflows + water->inflow_count, error);
    if (!status)
        water->inflow_count += count;
    return tarn_gpu_report(water->context, status);
}
