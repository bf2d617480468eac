#include "effects/water/solver/springs.h"
#include "core/color.h"
#include "core/table.h"
#include "effects/water/params.h"

#define DYE_ABSORPTION 2.4f /* as in water/dye.glsl */
#define SCATTERED_DYE 0.3f  /* the share of a parcel's turbidity that becomes white dye */
#define MAX_DYE 10000.0f    /* in each metre of depth */
#define MAX_INFLOW_SPEED 100.0f
#define LEAST_PLUME 0.01f /* metres */
#define PLUME_TIME 0.005f /* seconds: a plunging jet spreads by this times its speed */
#define REACH 3.0f        /* radii along each axis, as in water/shallow/sources.glsl */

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
    tarn_spring ours[TARN_WATER_MAX_SPRINGS];
    tarn_error *error = tarn_gpu_error(water->context);
    if (tarn_params_import_array(tarn_spring_table(), springs, count, TARN_WATER_MAX_SPRINGS, ours,
                                 error) ||
        (count > 0 && tarn_water_require_bed(water, "a spring")))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);
    memcpy(water->springs, ours, (size_t)count * sizeof *ours);
    water->spring_count = count;
    return TARN_OK;
}

float tarn_plume_radius(const tarn_parcel *parcel)
{
    return fmaxf(cbrtf(parcel->volume), LEAST_PLUME + PLUME_TIME * fabsf(parcel->velocity[1]));
}

/* The dye that absorbs as the parcel does: its sRGB colour, and the amount in each metre of depth.
 * Dye absorbs what its colour lacks, so it gets the liquid's hue at full strength. */
static float dye_of(const tarn_parcel *parcel, float color[3])
{
    vec3s absorption;
    for (int i = 0; i < 3; i++)
        absorption.raw[i] =
            -logf(clamp_float(tarn_srgb_decode(parcel->color[i]), 1e-3f, 1)) / parcel->color_depth;
    float extinction = glms_vec3_max(absorption) + SCATTERED_DYE * parcel->turbidity;
    for (int i = 0; i < 3; i++)
        color[i] = clamp_float(
            tarn_srgb_encode(square(1 - absorption.raw[i] / (extinction + 1e-6f))), 0, 1);
    return fminf(extinction / DYE_ABSORPTION, MAX_DYE);
}

static vec2s velocity_in_domain(const tarn_water_params *params, const tarn_parcel *parcel)
{
    vec3s velocity =
        glms_vec3_clamp(vector_load(parcel->velocity), -MAX_INFLOW_SPEED, MAX_INFLOW_SPEED);
    return (vec2s){{glms_vec3_dot(velocity, water_axis(params, 0)),
                    glms_vec3_dot(velocity, water_axis(params, 1))}};
}

/* As water/shallow/add_inflows.glsl reads it. */
typedef struct packed_inflow {
    float position[2], inverse_radius, rise;
    float dye[4];
    float velocity[4];
} packed_inflow;

static packed_inflow pack_inflow(const tarn_water_params *params, const tarn_parcel *parcel)
{
    vec2s point = water_to_domain(params, vector_load(parcel->position));
    vec2s velocity = velocity_in_domain(params, parcel);
    float radius = resolved_radius(params, tarn_plume_radius(parcel));
    float color[3];
    float amount = dye_of(parcel, color);
    linear_color dye = tarn_linear_color(color, amount);
    return (packed_inflow){
        .position = {point.x, point.y},
        .inverse_radius = 1 / radius,
        .rise = (float)fmin(parcel->volume / sampled_area(params, point.raw, radius), MAX_HEIGHT),
        .dye = {dye.rgb[0], dye.rgb[1], dye.rgb[2], amount},
        .velocity = {velocity.x, velocity.y},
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
            const tarn_parcel *inflow = &water->inflows[done + i];
            batch[i] = pack_inflow(params, inflow);
            grid->shallow.has_dye |= batch[i].dye[3] > 0;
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

tarn_status tarn_water_pour(tarn_water *water, const tarn_parcel *parcels, int count)
{
    tarn_error *error = tarn_gpu_error(water->context);
    int room = TARN_WATER_MAX_PARCELS - water->inflow_count;
    tarn_status status =
        count > room
            ? tarn_fail(error, TARN_ERROR_INVALID, "the parcel queue is full: at most %d in a step",
                        TARN_WATER_MAX_PARCELS)
            : tarn_params_import_array(tarn_parcel_table(), parcels, count, room,
                                       water->inflows + water->inflow_count, error);
    if (!status)
        water->inflow_count += count;
    return tarn_gpu_report(water->context, status);
}

tarn_status tarn_water_get_splat(const tarn_water *water, const tarn_parcel *parcel,
                                 float min_radius, tarn_splat *splat)
{
    const tarn_water_params *params = &water->params;
    tarn_error *error = tarn_gpu_error(water->context);
    tarn_parcel ours;
    if (tarn_params_import(tarn_parcel_table(), parcel, &ours, error))
        return tarn_gpu_report(water->context, TARN_ERROR_INVALID);

    tarn_splat made = tarn_splat_defaults();
    made.radius = fminf(fmaxf(tarn_plume_radius(&ours), min_radius), 1e5f);
    float rise = ours.volume / ((float)PI * square(made.radius)); /* of a Gaussian's peak */
    made.amount = fminf(rise * dye_of(&ours, made.color), 100);
    vec2s point = water_to_domain(params, vector_load(ours.position));
    vec2s velocity = velocity_in_domain(params, &ours);
    for (int axis = 0; axis < 2; axis++) {
        made.position[axis] = clamp_float(point.raw[axis], -MAX_POSITION, MAX_POSITION);
        made.velocity[axis] = velocity.raw[axis] * rise / (rise + params->depth);
    }
    return tarn_gpu_report(water->context,
                           tarn_params_export(tarn_splat_table(), &made, splat, error));
}
