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

/* One that lies in the domain gives its whole flow, however near the edge. One outside fades out.
 */
spring_list tarn_list_springs(const tarn_water *water)
{
    const tarn_water_params *params = &water->params;
    spring_list list = {0};
    for (int i = 0; i < water->spring_count; i++) {
        const tarn_spring *spring = &water->springs[i];
        float radius = resolved_radius(params, spring->radius);
        double area = 1;
        for (int axis = 0; axis < 2; axis++) {
            list.items[i].position[axis] = spring->position[axis];
            area *= sampled_width(
                params, axis, clamp_float(spring->position[axis], 0, params->size[axis]), radius);
        }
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
