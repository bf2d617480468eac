#include "effects/bottle/vessel/model_glass.h"

#include <stdlib.h>

#define RIM_CORNERS 6
#define RIM_ZONE 0.04f /* of the hollow's height, below its top */

static bool is_on_rim(const hollow *model, int edge, float rim_height)
{
    return model->is_boundary[edge] &&
           glms_vec3_dot(model->glass.points[edge_end(&model->glass, edge, 0)],
                         direction_vector(model->up)) > rim_height &&
           glms_vec3_dot(model->glass.points[edge_end(&model->glass, edge, 1)],
                         direction_vector(model->up)) > rim_height;
}

/* A quad from an edge of the thickened wall back to the same edge of the model. */
static void add_rim(shaded_mesh *mesh, int edge)
{
    static const struct {
        int end;
        float offset;
    } QUAD[RIM_CORNERS] = {{1, 1}, {0, 1}, {0, 0}, {1, 1}, {0, 0}, {1, 0}};
    const shaded_vertex ends[] = {mesh->corners[edge],
                                  mesh->corners[edge - edge % 3 + (edge + 1) % 3]};
    vec3s along = glms_vec3(glms_vec4_sub(ends[1].position, ends[0].position));
    for (int k = 0; k < RIM_CORNERS; k++) {
        shaded_vertex vertex = ends[QUAD[k].end];
        vec3s wall = glms_vec3(vertex.normal);
        /* The normals lean to both sides, as on a rounded lip. */
        vec3s normal = glms_vec3_muladds(wall, 2 * QUAD[k].offset - 1,
                                         normalize_or(glms_vec3_cross(along, wall), GLMS_YUP));
        vertex.normal = glms_vec4(glms_vec3_normalize(normal), 0);
        vertex.offset = glms_vec4_scale(vertex.offset, QUAD[k].offset);
        mesh->corners[mesh->count] = vertex;
        mesh->indices[mesh->count] = (uint32_t)mesh->count;
        mesh->count++;
    }
}

static bool add_rims(const hollow *model, shaded_mesh *mesh)
{
    aabb bounds = tarn_mesh_bounds(&model->surface.mesh);
    float rim_height =
        glms_vec3_dot(aabb_centre(bounds), direction_vector(model->up)) +
        (0.5f - RIM_ZONE) * fabsf(glms_vec3_dot(aabb_size(bounds), direction_vector(model->up)));
    int edge_count = mesh->count;
    size_t count = (size_t)edge_count;
    for (int edge = 0; edge < edge_count; edge++)
        count += is_on_rim(model, edge, rim_height) ? RIM_CORNERS : 0;
    void *corners = realloc(mesh->corners, count * sizeof *mesh->corners);
    if (corners)
        mesh->corners = corners;
    void *indices = realloc(mesh->indices, count * sizeof *mesh->indices);
    if (indices)
        mesh->indices = indices;
    for (int edge = 0; corners && indices && edge < edge_count; edge++) {
        if (is_on_rim(model, edge, rim_height))
            add_rim(mesh, edge);
    }
    return corners && indices;
}

bool tarn_model_glass_mesh(const hollow *model, vec3s centre, shaded_mesh *out)
{
    return tarn_shaded_mesh_build(&model->glass, NULL, centre, out) &&
           (!model->is_single_wall || add_rims(model, out));
}
