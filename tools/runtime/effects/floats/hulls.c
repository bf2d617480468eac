/* The hulls of the scene's boats and meshes. Bodies that are alike share one. */
#include "geometry/mesh/mesh.h"
#include "renderer/meshes/boat.h"
#include "runtime/effects/floats/floats.h"

#include <strings.h>

#define MAX_LENGTH 2.0f /* of the domain's longer side */

static bool are_alike(const body_section *a, const body_section *b)
{
    if (a->params.shape == BODY_BOAT)
        return b->params.shape == BODY_BOAT &&
               same_bytes(a->params.size, b->params.size, sizeof a->params.size);
    return a->mesh.file == b->mesh.file && same_bytes(&a->frame, &b->frame, sizeof a->frame) &&
           strcasecmp(a->mesh_object.text ? a->mesh_object.text : "",
                      b->mesh_object.text ? b->mesh_object.text : "") == 0;
}

int floats_find_hull(const float_state *floats, const body_section *body)
{
    int slot = floats->hull_count - 1;
    while (slot >= 0 && !are_alike(floats->hulls[slot].first, body))
        slot--;
    return slot;
}

static tarn_status make_boat(tarn_water *water, int slot, float_hull *hull)
{
    vec3s half = glms_vec3_scale(vector_load(hull->first->params.size), 0.5f);
    vec3s points[BOAT_ROWS * BOAT_COLUMNS];
    uint32_t quads[COUNT_OF(points)][6];
    size_t count = 0;
    for (uint32_t i = 0; i < COUNT_OF(points); i++) {
        uint32_t row = i / BOAT_COLUMNS;
        uint32_t above = i + BOAT_COLUMNS;
        points[i] =
            glms_vec3_mul(half, boat_hull_point((float)(i % BOAT_COLUMNS) / (BOAT_COLUMNS - 1),
                                                (float)row / (BOAT_ROWS - 1)));
        if (above < COUNT_OF(points) && (i + 1) % BOAT_COLUMNS != 0)
            set_quad(quads[count++], i, i + 1, above + 1, above);
    }
    hull->reach = glms_vec3_max(half);
    return tarn_water_set_mesh(water, slot, points[0].raw, COUNT_OF(points), quads[0],
                               2 * (int)count);
}

static bool make_model(struct effect *effect, int slot, triangle_mesh *mesh, problem *why)
{
    float_hull *hull = &((float_state *)effect->state)->hulls[slot];
    const float *domain = effect->world->live.domain;
    aabb extent = mesh_bounds(mesh);
    hull->reach = glms_vec3_max(aabb_size(extent)) / 2;
    if (!(2 * hull->reach < MAX_LENGTH * fmaxf(domain[0], domain[1])))
        return FAIL(why, EXIT_INPUT,
                    "the mesh is %g m long, and the water %g by %g m: set mesh_scale",
                    2 * hull->reach, domain[0], domain[1]);
    vec3s shift = glms_vec3_sub(vector_load(hull->first->frame.mesh_offset), aabb_centre(extent));
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i++)
        mesh->positions[i] += shift.raw[i % 3];
    tarn_status status =
        tarn_water_set_mesh(world_water(effect->world), slot, mesh->positions, mesh->vertex_count,
                            mesh->indices, mesh->triangle_count);
    if (!status) {
        builder model = builder_start(1);
        model.color = GLMS_VEC4_ONE;
        builder_triangles(&model, mesh_as_arrays(mesh));
        hull->model = builder_finish(&model, &effect->pictures, "model");
        status = tarn_gpu_pool_check(&effect->pictures);
    }
    return succeeded(status, effect->world->context, why);
}

static bool make_hull(struct effect *effect, const body_section *body, problem *why)
{
    float_state *floats = effect->state;
    if (floats->hull_count == TARN_WATER_MAX_MESHES)
        return FAIL(why, EXIT_INPUT,
                    "a scene may have at most %d different meshes and boats as bodies",
                    TARN_WATER_MAX_MESHES);
    int slot = floats->hull_count++;
    floats->hulls[slot].first = body;
    if (body->params.shape == BODY_BOAT)
        return succeeded(make_boat(world_water(effect->world), slot, &floats->hulls[slot]),
                         effect->world->context, why);
    triangle_mesh mesh;
    bool ok = section_mesh(&body->mesh, &body->mesh_object, &body->frame, &mesh, why) &&
              make_model(effect, slot, &mesh, why);
    mesh_free(&mesh);
    return ok;
}

bool floats_make_hulls(struct effect *effect, problem *why)
{
    const struct scene *scene = &effect->world->live;
    for (const body_section *body = scene_first(scene, &BODY_SECTION); body;
         body = body->event.base.next) {
        if (body->params.shape >= BODY_MESH && floats_find_hull(effect->state, body) < 0 &&
            !make_hull(effect, body, why))
            return scene_blame_key(scene, &body->event.base, "mesh", why);
    }
    return true;
}
