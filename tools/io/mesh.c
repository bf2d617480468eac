#include "io/mesh.h"

#include "core/numeric.h"
#include "core/text.h"
#include "io/meshes/assimp.h"
#include "io/meshes/obj.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define MAX_LISTED_NAMES 12

static bool needs_assimp(const char *path)
{
    static const char *const EXTENSIONS[] = {".gltf", ".glb", ".stl", ".fbx", ".ply", NULL};
    return path_ends_with_any(path, EXTENSIONS);
}

bool mesh_has_extension(const char *path)
{
    return needs_assimp(path) || path_ends_with(path, ".obj");
}

static bool load(const char *path, bool with_materials, triangle_mesh *mesh, problem *why)
{
    *mesh = (triangle_mesh){0};
    if (needs_assimp(path)) {
#if TARN_ASSIMP
        return assimp_load(path, with_materials, mesh, why);
#else
        return FAIL(why, EXIT_INPUT,
                    "cannot read %s: this build reads only OBJ meshes; build it with libassimp-dev",
                    path);
#endif
    }
    file_bytes file = {0};
    bool ok = file_read(path, MAX_MESH_FILE, &file, why) &&
              obj_parse(path, &file, with_materials, mesh, why);
    free(file.bytes);
    return ok;
}

bool mesh_load(const char *path, triangle_mesh *mesh, problem *why)
{
    return load(path, false, mesh, why);
}

bool mesh_load_with_materials(const char *path, triangle_mesh *mesh, problem *why)
{
    return load(path, true, mesh, why);
}

void mesh_free(triangle_mesh *mesh)
{
    for (int i = 0; i < mesh->picture_count; i++)
        free(mesh->pictures[i].pixels);
    free(mesh->pictures);
    free(mesh->materials);
    free(mesh->attributes);
    for (int i = 0; i < mesh->object_count; i++)
        free(mesh->objects[i].name);
    for (int i = 0; i < mesh->other_file_count; i++)
        free(mesh->other_files[i]);
    free(mesh->objects);
    free(mesh->other_files);
    free(mesh->positions);
    free(mesh->indices);
    *mesh = (triangle_mesh){0};
}

static bool refuse_object(const triangle_mesh *mesh, const char *object, problem *why)
{
    const char *names[MAX_LISTED_NAMES + 2] = {0};
    for (int i = 0, count = 0; i < mesh->object_count && count <= MAX_LISTED_NAMES; i++) {
        int same = 0;
        while (same < count && strcasecmp(names[same], mesh->objects[i].name) != 0)
            same++;
        if (same == count && mesh->objects[i].end > mesh->objects[i].first)
            names[count++] = same < MAX_LISTED_NAMES ? mesh->objects[i].name : "others";
    }
    char list[1024];
    tarn_list_names(names, list, sizeof list);
    return FAIL(why, EXIT_INPUT, "the mesh has no object '%.100s' with faces; %s%s", object,
                names[0] ? "choose " : "it names no objects", names[0] ? list : "");
}

/* `depths` gets 1 where such an object starts, and -1 where it ends. */
static void mark_objects(const triangle_mesh *mesh, const char *object, int *depths)
{
    depths[0] = !object;
    for (int i = 0; object && i < mesh->object_count; i++) {
        if (strcasecmp(mesh->objects[i].name, object) == 0) {
            depths[mesh->objects[i].first]++;
            depths[mesh->objects[i].end]--;
        }
    }
}

bool mesh_extract(const triangle_mesh *mesh, const char *object, mat4s transform,
                  triangle_mesh *out, problem *why)
{
    *out = (triangle_mesh){.positions = calloc((size_t)mesh->vertex_count, sizeof(float[3])),
                           .indices = calloc((size_t)mesh->triangle_count, sizeof(uint32_t[3])),
                           .vertex_count = mesh->vertex_count};
    int *depths = calloc((size_t)mesh->triangle_count + 1, sizeof *depths);
    if (!out->positions || !out->indices || !depths) {
        free(depths);
        return FAIL_MEMORY(why);
    }
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i += 3)
        memcpy(out->positions + i,
               glms_mat4_mulv3(transform, vector_load(mesh->positions + i), 1).raw, sizeof(vec3s));
    mark_objects(mesh, object, depths);
    for (int i = 0, depth = 0; i < mesh->triangle_count; i++) {
        depth += depths[i];
        if (depth > 0)
            memcpy(out->indices + 3 * (size_t)out->triangle_count++, mesh->indices + 3 * (size_t)i,
                   sizeof(uint32_t[3]));
    }
    free(depths);
    return out->triangle_count > 0 || refuse_object(mesh, object, why);
}

aabb mesh_bounds(const triangle_mesh *mesh)
{
    aabb bounds = AABB_EMPTY;
    for (int i = 0; i < 3 * mesh->triangle_count; i++)
        bounds = aabb_grow(bounds, vector_load(mesh->positions + 3 * (size_t)mesh->indices[i]));
    return bounds;
}
