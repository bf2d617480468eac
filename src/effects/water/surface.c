#include "effects/water/surface.h"

#include <cglm/vec3.h>

#include <stdlib.h>
#include <string.h>

#define FLOW_PERIOD 1.6 /* seconds for which each phase of the bumps is advected */

gpu_mesh tarn_water_grid_mesh(gpu_pool *pool, int columns, int rows)
{
    uint32_t across = (uint32_t)columns + 1;
    size_t vertex_count = across * ((size_t)rows + 1);
    size_t cell_count = (size_t)columns * (size_t)rows;
    if (pool->error.status) /* a dry run needs only the counts */
        return tarn_gpu_mesh(pool, "water mesh", NULL, (int)vertex_count, 1, NULL,
                             6 * (int)cell_count);

    float(*vertices)[4] = calloc(vertex_count, sizeof *vertices);
    uint32_t(*cells)[6] = malloc(cell_count * sizeof *cells);
    gpu_mesh mesh = {0};
    if (vertices && cells) {
        for (uint32_t i = 0; i < vertex_count; i++) {
            uint32_t row = i / across;
            vertices[i][0] = (float)(i % across) / (float)columns;
            vertices[i][1] = (float)row / (float)rows;
        }
        for (uint32_t i = 0; i < cell_count; i++) {
            uint32_t low = i + i / (uint32_t)columns;
            uint32_t high = low + across;
            memcpy(cells[i], (const uint32_t[]){low, low + 1, high + 1, low, high + 1, high},
                   sizeof cells[i]);
        }
        mesh = tarn_gpu_mesh(pool, "water mesh", vertices[0], (int)vertex_count, 1, cells[0],
                             6 * (int)cell_count);
    } else {
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a mesh of %dx%d", columns, rows);
    }
    free(vertices);
    free(cells);
    return mesh;
}

/* The scroll, and tiles per metre. */
static void place_bumps(float frame[4], double time, float size, const float velocity[2])
{
    frame[0] = wrap_phase(-time * velocity[0] / size);
    frame[1] = wrap_phase(-time * velocity[1] / size);
    frame[2] = 1 / size;
    frame[3] = (float)FLOW_PERIOD;
}

void tarn_water_surface_inputs(const tarn_water *water, const tarn_water_inputs *inputs,
                               surface_inputs *shared)
{
    const tarn_water_params *params = &water->params;
    place_bumps(shared->bump_frame[0], water->time, params->first_bump_size,
                params->first_bump_velocity);
    place_bumps(shared->bump_frame[1], water->time, params->second_bump_size,
                params->second_bump_velocity);
    for (int axis = 0; axis < 2; axis++) {
        memcpy(shared->axes[axis], water_axis(params, axis).raw, sizeof shared->axes[axis]);
        shared->followed[axis] = (float)water->followed[axis];
    }
    shared->flow_phase = wrap_phase(water->time / FLOW_PERIOD);
    shared->has_velocity = inputs->velocity != 0;
    shared->has_dye = inputs->dye != 0;
    memcpy(shared->sun_direction, params->sun_direction, sizeof shared->sun_direction);
    glm_vec3_normalize(shared->sun_direction);

    const gpu_input list[COUNT_OF(shared->list)] = {
        GPU_ARRAY("size", params->size, 2),
        GPU_ARRAY("origin", params->origin, 3),
        GPU_ARRAY("axes", shared->axes, 6),
        GPU_ARRAY("followed", shared->followed, 2),
        GPU_ARRAY("floor_depth", &params->depth, 1),
        GPU_ARRAY("refractive_index", &params->refractive_index, 1),
        GPU_ARRAY("sun_direction", shared->sun_direction, 3),
        GPU_TEXTURE("ripples", water->grid.surface.texture, GPU_LINEAR),
        GPU_TEXTURE("normal_map", water->normal_map.field.texture, GPU_TILED),
        GPU_TEXTURE("foam_pattern", water->foam_pattern.field.texture, GPU_TILED),
        GPU_ARRAY("bump_frame", shared->bump_frame, 8),
        GPU_ARRAY("bump_strength", &params->bump_strength, 1),
        GPU_TEXTURE("velocity", inputs->velocity, GPU_LINEAR_32F),
        GPU_ARRAY("has_velocity", &shared->has_velocity, 1),
        GPU_ARRAY("flow_phase", &shared->flow_phase, 1),
        GPU_TEXTURE("dye", inputs->dye, GPU_LINEAR_32F),
        GPU_ARRAY("has_dye", &shared->has_dye, 1),
        GPU_ARRAY("dye_strength", &params->dye_strength, 1),
        GPU_ARRAY("dye_scale", params->dye_scale, 2),
        GPU_ARRAY("dye_offset", params->dye_offset, 2),
    };
    memcpy(shared->list, list, sizeof list);
}
