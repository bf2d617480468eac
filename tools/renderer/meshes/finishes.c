#include "renderer/meshes/finishes.h"

#include "core/error.h"
#include "core/numeric.h"
#include "geometry/mesh/normals.h"
#include "render/textures.h"
#include "renderer/renderer.h"

#include <stdlib.h>

#define MAP_TEXELS 768
#define ARC_STEPS 8 /* in an eighth of a turn */
#define MAX_MAP_CELLS 256

static const struct {
    float roughness, metalness;
} FINISHES[FINISH_COUNT] = {{0.22f, 0}, {0.42f, 0}, {0.4f, 0}, {0.27f, 1}, {0.25f, 0}, {0.26f, 0}};

model_look finish_look(finish_maps *maps, gpu_pool *pool, finish_kind kind,
                       const render_model *model)
{
    tarn_gpu_add_shaders(pool->context, renderer_shader_files);
    for (int map = 0; map < 2 && !maps->of[kind][map].texture; map++) {
        char defines[32];
        snprintf(defines, sizeof defines, "FINISH=%d NORMALS=%d", kind, map);
        maps->of[kind][map] =
            tarn_make_texture(pool, "finish", "renderer/make_finish.glsl", defines, MAP_TEXELS);
    }
    return (model_look){model, maps->of[kind], 0, FINISHES[kind].roughness,
                        FINISHES[kind].metalness};
}

/* Each triangle takes the texture from the axis that it faces most. */
static void fill_vertices(const shaded_mesh *mesh, float texture_size, vec4s (*vertices)[3],
                          uint32_t *indices)
{
    for (int i = 0; i < mesh->count; i++) {
        const shaded_vertex *corners = &mesh->corners[i - i % 3];
        vec3s facing = glms_vec3_abs(triangle_normal(glms_vec3(corners[0].position),
                                                     glms_vec3(corners[1].position),
                                                     glms_vec3(corners[2].position)));
        vec3s point = glms_vec3(mesh->corners[i].position);
        vec2s uv = facing.y >= fmaxf(facing.x, facing.z) ? (vec2s){{point.x, point.z}}
                   : facing.z >= facing.x                ? (vec2s){{point.x, point.y}}
                                                         : (vec2s){{point.z, point.y}};
        vertices[i][0] = glms_vec4(point, uv.x / texture_size);
        vertices[i][1] = glms_vec4(glms_vec3(mesh->corners[i].normal), uv.y / texture_size);
        vertices[i][2] = GLMS_VEC4_ONE;
        indices[i] = (uint32_t)i;
    }
}

/* By longitude and latitude about the mesh's y axis, with no triangle across the seam. */
static void wrap_around(vec4s (*vertices)[3], int count)
{
    for (int i = 0; i < count; i++) {
        vec3s point = glms_vec3(vertices[i][0]);
        float turn = atan2f(point.z, point.x) / (2 * (float)PI);
        vertices[i][0].w = i % 3 ? turn + roundf(vertices[i - i % 3][0].w - turn) : turn;
        vertices[i][1].w = 0.5f + 0.98f * atan2f(point.y, hypotf(point.x, point.z)) / (float)PI;
    }
}

static int compare_heights(const void *first, const void *second)
{
    const vec4s *a = first;
    const vec4s *b = second;
    return a->y != b->y ? (a->y < b->y ? 1 : -1) : memcmp(first, second, sizeof(vec4s[3][3]));
}

/* Its triangles are drawn from the top down, so that fewer are shaded and then hidden. */
render_model finish_mesh(gpu_pool *pool, mesh_arrays arrays, surface_finish surface)
{
    indexed_mesh mesh;
    shaded_mesh shaded = {0};
    bool ok = tarn_mesh_weld(arrays, &mesh) &&
              tarn_shaded_mesh_build(&mesh, NULL, GLMS_VEC3_ZERO, &shaded);
    vec4s(*vertices)[3] = ok ? calloc((size_t)shaded.count + 1, sizeof *vertices) : NULL;
    render_model model = {.parts = calloc(1, sizeof(model_part))};
    if (vertices && model.parts) {
        fill_vertices(&shaded, surface.texture_size, vertices, shaded.indices);
        if (surface.kind == FINISH_PEEL)
            wrap_around(vertices, shaded.count);
        qsort(vertices, (size_t)shaded.count / 3, 3 * sizeof *vertices, compare_heights);
        model.parts->mesh = tarn_gpu_mesh(pool, "collider", vertices[0]->raw, shaded.count, 3,
                                          shaded.indices, shaded.count);
        model.parts->material = PLAIN_MATERIAL;
        model.parts->material.maps[MAP_COLOR] = 0;
        model.parts->material.maps[MAP_NORMAL] = 1;
        model.part_count = 1;
        model.extent = tarn_mesh_bounds(&mesh);
    } else {
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a collider");
    }
    free(vertices);
    tarn_shaded_mesh_free(&shaded);
    tarn_mesh_free(&mesh);
    return model;
}

typedef vec3s (*sheet_point)(const void *shape, int sheet, int column, int row);

/* A model of grids, each with that many points. */
static render_model finish_sheets(gpu_pool *pool, sheet_point point, const void *shape, int sheets,
                                  int columns, int rows, surface_finish surface)
{
    int count = sheets * columns * rows;
    vec3s *points = calloc((size_t)count, sizeof *points);
    uint32_t(*quads)[6] = calloc((size_t)count, sizeof *quads);
    int quad_count = 0;
    for (int i = 0; points && quads && i < count; i++) {
        int row = i / columns % rows;
        points[i] = point(shape, i / (columns * rows), i % columns, row);
        uint32_t own = (uint32_t)i;
        uint32_t above = (uint32_t)(i + columns);
        if (i % columns < columns - 1 && row < rows - 1)
            memcpy(quads[quad_count++],
                   (const uint32_t[]){own, own + 1, above + 1, own, above + 1, above},
                   sizeof *quads);
    }
    render_model model = {0};
    if (points && quads)
        model =
            finish_mesh(pool, (mesh_arrays){points->raw, *quads, count, 2 * quad_count}, surface);
    else
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for a collider");
    free(points);
    free(quads);
    return model;
}

/* Each face has its flat part, and half of each rounded edge. `shape` is the half size and the
 * rounding. */
static vec3s box_point(const void *shape, int face, int column, int row)
{
    const vec4s *box = shape;
    vec3s side = GLMS_VEC3_ZERO_INIT;
    vec3s normal = GLMS_VEC3_ZERO_INIT;
    side.raw[face / 2] = normal.raw[face / 2] = face % 2 ? 1 : -1;
    for (int k = 0; k < 2; k++) {
        int axis = (face / 2 + 1 + (k == face % 2)) % 3;
        int step = k ? row : column;
        side.raw[axis] = step > ARC_STEPS ? 1 : -1;
        normal.raw[axis] = (float)(step - ARC_STEPS - (step > ARC_STEPS)) / ARC_STEPS;
    }
    return glms_vec3_muladds(glms_vec3_normalize(normal), box->w,
                             glms_vec3_mul(side, glms_vec3(*box)));
}

render_model finish_rounded_box(gpu_pool *pool, vec3s half_size, float rounding,
                                surface_finish surface)
{
    vec4s box = glms_vec4(half_size, rounding);
    return finish_sheets(pool, box_point, &box, 6, 2 * ARC_STEPS + 2, 2 * ARC_STEPS + 2, surface);
}

typedef struct height_block {
    const float *heights;
    int counts[2], cells[2]; /* of the map's points, and of the model's cells */
    vec3s size;
} height_block;

/* The outermost points hang below the edge, and make the sides. */
static vec3s height_point(const void *shape, int sheet, int column, int row)
{
    (void)sheet;
    const height_block *block = shape;
    const int place[] = {column - 1, row - 1};
    int texel[2];
    bool is_side = false;
    for (int k = 0; k < 2; k++) {
        texel[k] =
            clamp_int(place[k], 0, block->cells[k]) * (block->counts[k] - 1) / block->cells[k];
        is_side |= place[k] < 0 || place[k] > block->cells[k];
    }
    float height = is_side ? -1 : block->heights[texel[1] * block->counts[0] + texel[0]];
    return glms_vec3_mul(
        block->size, point3((float)texel[0] / (float)(block->counts[0] - 1) - 0.5f, height - 0.5f,
                            0.5f - (float)texel[1] / (float)(block->counts[1] - 1)));
}

render_model finish_height_map(gpu_pool *pool, const float *heights, int columns, int rows,
                               vec3s size, surface_finish surface)
{
    height_block block = {heights,
                          {columns, rows},
                          {min_int(columns - 1, MAX_MAP_CELLS), min_int(rows - 1, MAX_MAP_CELLS)},
                          size};
    return finish_sheets(pool, height_point, &block, 1, block.cells[0] + 3, block.cells[1] + 3,
                         surface);
}
