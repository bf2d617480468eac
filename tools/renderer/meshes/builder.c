#include "renderer/meshes/builder.h"

#include "core/color.h"
#include "core/numeric.h"

#include <stdlib.h>

#define SIDES_IN_A_TURN 48
#define ATTRIBUTES 3
#define CLUSTER_TRIANGLES 768

builder builder_start(float texture_size)
{
    return (builder){.place = GLMS_MAT4_IDENTITY_INIT,
                     .color = {{1, 1, 1, 0}},
                     .tint = GLMS_VEC4_ONE_INIT,
                     .texture_size = texture_size};
}

static int index_count(const builder *mesh, int level)
{
    return (int)(mesh->indices[level].length / sizeof(uint32_t));
}

static vec3s vertex_position(const builder *mesh, uint32_t index)
{
    vec3s position;
    memcpy(&position, mesh->vertices.chars + (size_t)index * ATTRIBUTES * sizeof(vec4s),
           sizeof position);
    return position;
}

static bool has_failed(const builder *mesh)
{
    bool failed = mesh->vertices.failed || mesh->clusters.failed;
    for (int level = 0; level < DETAIL_LEVELS; level++)
        failed = failed || mesh->indices[level].failed;
    return failed;
}

gpu_mesh builder_finish(builder *mesh, gpu_pool *pool, const char *label)
{
    gpu_mesh uploaded = {0};
    if (has_failed(mesh))
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for the %s", label);
    else if (mesh->vertex_count > 0)
        uploaded = tarn_gpu_mesh(pool, label, (void *)mesh->vertices.chars, (int)mesh->vertex_count,
                                 ATTRIBUTES, (void *)mesh->indices[0].chars, index_count(mesh, 0));
    free(mesh->vertices.chars);
    free(mesh->clusters.chars);
    for (int level = 0; level < DETAIL_LEVELS; level++)
        free(mesh->indices[level].chars);
    return uploaded;
}

/* Where a cluster's indices end, at every level. */
typedef struct cluster_end {
    int ends[DETAIL_LEVELS];
    float edge;
} cluster_end;

/* Ends a cluster here, if that many triangles have been added since the last. */
static void end_cluster(builder *mesh, int min_triangles)
{
    cluster_end end = {0};
    if (mesh->clusters.length > 0)
        memcpy(&end, mesh->clusters.chars + mesh->clusters.length - sizeof end, sizeof end);
    if (index_count(mesh, 0) - end.ends[0] < 3 * min_triangles)
        return;
    for (int level = 0; level < DETAIL_LEVELS; level++)
        end.ends[level] = index_count(mesh, level);
    end.edge = mesh->edge;
    mesh->edge = 0;
    tarn_text_append(&mesh->clusters, (const char *)&end, sizeof end);
}

static aabb bounds_of(const builder *mesh, gpu_range range)
{
    const uint32_t *indices = (void *)mesh->indices[0].chars;
    aabb box = AABB_EMPTY;
    for (int i = range.first; i < range.first + range.count; i++) {
        vec3s point = vertex_position(mesh, indices[i]);
        box = aabb_grow(box, point);
    }
    return box;
}

/* The coarser levels' indices follow the finest's. */
clustered_mesh builder_finish_clustered(builder *mesh, gpu_pool *pool, const char *label)
{
    clustered_mesh result = {0};
    end_cluster(mesh, 1);
    const cluster_end *list = (void *)mesh->clusters.chars;
    if (!has_failed(mesh))
        clusters_allocate(&result, pool, (int)(mesh->clusters.length / sizeof *list));
    int finest = index_count(mesh, 0);
    for (int level = 0; level < DETAIL_LEVELS; level++) {
        int offset = level > 0 ? index_count(mesh, 0) : 0;
        for (int i = 0; i < result.count; i++) {
            int start = i > 0 ? list[i - 1].ends[level] : 0;
            result.clusters[i].levels[level] =
                (gpu_range){offset + start, list[i].ends[level] - start};
        }
        if (level > 0 && mesh->indices[level].length > 0)
            tarn_text_append(&mesh->indices[0], mesh->indices[level].chars,
                             mesh->indices[level].length);
    }
    for (int i = 0; i < result.count; i++) {
        result.clusters[i].box = bounds_of(mesh, result.clusters[i].levels[0]);
        result.clusters[i].edge = list[i].edge;
    }
    result.whole = builder_finish(mesh, pool, label);
    result.whole.index_count = finest;
    return result;
}

vec4s builder_color(uint32_t srgb, float shade)
{
    vec4s color = {{0}};
    for (int i = 0; i < 3; i++)
        color.raw[i] = shade * tarn_srgb_decode((float)(srgb >> (16 - 8 * i) & 0xff) / 255);
    return color;
}

static void add_vertex(builder *mesh, vec3s position, vec3s normal, vec2s uv)
{
    /* The cofactors turn a normal as an uneven scale needs. */
    vec3s axes[] = {glms_vec3(mesh->place.col[0]), glms_vec3(mesh->place.col[1]),
                    glms_vec3(mesh->place.col[2])};
    vec3s turned = GLMS_VEC3_ZERO_INIT;
    for (int i = 0; i < 3; i++)
        turned = glms_vec3_muladds(glms_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]),
                                   normal.raw[i], turned);

    uv = glms_vec2_add(glms_vec2_divs(uv, mesh->texture_size), mesh->texture_shift);
    const vec4s vertex[] = {glms_vec4(glms_mat4_mulv3(mesh->place, position, 1), uv.x),
                            glms_vec4(glms_vec3_normalize(turned), uv.y),
                            glms_vec4_mul(mesh->color, mesh->tint)};
    tarn_text_append(&mesh->vertices, (const char *)vertex, sizeof vertex);
    mesh->vertex_count++;
}

/* One that has two corners in the same place, as at the tip of a leaf, is left out. */
static void add_triangle(builder *mesh, int level, const uint32_t corners[3])
{
    for (int i = 0; i < 3; i++) {
        if (glms_vec3_eqv(vertex_position(mesh, corners[i]),
                          vertex_position(mesh, corners[(i + 1) % 3])))
            return;
    }
    tarn_text_append(&mesh->indices[level], (const char *)corners, sizeof(uint32_t[3]));
}

/* Joins every `stride`th of the vertices just added, which are rows of `columns`. */
static void triangulate_level(builder *mesh, int level, int columns, int rows, int stride)
{
    uint32_t first = mesh->vertex_count - (uint32_t)(columns * rows);
    for (int row = 0; row < rows - 1 && !has_failed(mesh); row += stride) {
        uint32_t low = first + (uint32_t)(row * columns);
        uint32_t high = first + (uint32_t)(min_int(row + stride, rows - 1) * columns);
        for (int column = 0; column < columns - 1; column += stride) {
            uint32_t left = (uint32_t)column;
            uint32_t right = (uint32_t)min_int(column + stride, columns - 1);
            add_triangle(mesh, level, (const uint32_t[]){low + left, low + right, high + right});
            add_triangle(mesh, level, (const uint32_t[]){low + left, high + right, high + left});
        }
    }
}

/* The mean length of the edges along the middle one of those rows. */
static float middle_edge(const builder *mesh, int columns, int rows)
{
    uint32_t first = mesh->vertex_count - (uint32_t)(columns * (rows - rows / 2));
    float sum = 0;
    for (uint32_t i = first + 1; i < first + (uint32_t)columns; i++)
        sum += glms_vec3_distance(vertex_position(mesh, i - 1), vertex_position(mesh, i));
    return sum / (float)(columns - 1);
}

/* Joins them all, at each level that the mesh has. It faces along row x column. */
static void triangulate(builder *mesh, int columns, int rows)
{
    for (int level = 0; level < (mesh->has_levels ? DETAIL_LEVELS : 1); level++)
        triangulate_level(mesh, level, columns, rows,
                          clamp_int(min_int(columns / 3, rows / 2), 1, 1 << level));
    if (mesh->has_levels && !has_failed(mesh))
        mesh->edge = fmaxf(mesh->edge, middle_edge(mesh, columns, rows));
    end_cluster(mesh, CLUSTER_TRIANGLES);
}

/* Coarser, a blade is a diamond through its widest row. */
static void triangulate_blade(builder *mesh, int rows)
{
    triangulate_level(mesh, 0, 3, rows, 1);
    if (mesh->has_levels && !has_failed(mesh)) {
        uint32_t base = mesh->vertex_count - 3 * (uint32_t)rows + 1;
        uint32_t waist = base + 3 * (uint32_t)((rows - 1) / 2);
        uint32_t tip = mesh->vertex_count - 2;
        for (int level = 1; level < DETAIL_LEVELS; level++) {
            add_triangle(mesh, level, (const uint32_t[]){base, waist + 1, waist - 1});
            add_triangle(mesh, level, (const uint32_t[]){waist - 1, waist + 1, tip});
        }
        mesh->edge = fmaxf(mesh->edge, middle_edge(mesh, 3, rows));
    }
    end_cluster(mesh, CLUSTER_TRIANGLES);
}

static vec2s planar_uv(vec3s position, vec3s facing)
{
    if (fabsf(facing.y) > 0.7f)
        return (vec2s){{position.x, -position.z}};
    return (vec2s){{fabsf(facing.x) > 0.7f ? position.z : position.x, position.y}};
}

void builder_quad(builder *mesh, vec3s corner, vec3s across, vec3s up)
{
    vec3s normal = glms_vec3_normalize(glms_vec3_cross(across, up));
    for (int i = 0; i < 4; i++) {
        vec3s point = glms_vec3_muladds(across, (float)(i & 1),
                                        glms_vec3_muladds(up, (float)(i >> 1), corner));
        add_vertex(mesh, point, normal, planar_uv(point, normal));
    }
    triangulate(mesh, 2, 2);
}

/* Each face is 4x4 vertices, the outer ones of which bend round to meet the next face's. */
void builder_box(builder *mesh, vec3s low, vec3s high, float radius)
{
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        bool positive = face % 2;
        const int axes[] = {(axis + (positive ? 1 : 2)) % 3, (axis + (positive ? 2 : 1)) % 3};
        vec3s facing = GLMS_VEC3_ZERO_INIT;
        facing.raw[axis] = positive ? 1 : -1;
        for (int i = 0; i < 16; i++) {
            vec3s inner;
            vec3s normal = facing;
            inner.raw[axis] = positive ? high.raw[axis] - radius : low.raw[axis] + radius;
            for (int k = 0; k < 2; k++) {
                int place = i >> 2 * k & 3;
                inner.raw[axes[k]] =
                    place < 2 ? low.raw[axes[k]] + radius : high.raw[axes[k]] - radius;
                normal.raw[axes[k]] = (float)((place == 3) - (place == 0));
            }
            normal = glms_vec3_normalize(normal);
            vec3s point = glms_vec3_muladds(normal, radius, inner);
            add_vertex(mesh, point, normal, planar_uv(point, facing));
        }
        triangulate(mesh, 4, 4);
    }
}

void builder_lathe(builder *mesh, const vec2s *profile, int count, float from, float to)
{
    int sides = (int)ceilf((to - from) * SIDES_IN_A_TURN);
    for (int row = 0; row < count; row++) {
        vec2s along =
            glms_vec2_sub(profile[min_int(row + 1, count - 1)], profile[max_int(row - 1, 0)]);
        for (int side = 0; side <= sides; side++) {
            float angle = 2 * (float)PI * mix_float(from, to, (float)side / (float)sides);
            vec3s outward = point3(sinf(angle), 0, cosf(angle));
            vec3s point =
                point3(outward.x * profile[row].x, profile[row].y, outward.z * profile[row].x);
            add_vertex(mesh, point, point3(outward.x * along.y, -along.x, outward.z * along.y),
                       (vec2s){{point.x + 0.6f * point.y, point.z + 0.8f * point.y}});
        }
    }
    triangulate(mesh, sides + 1, count);
}

void builder_blob(builder *mesh, float lumpiness, float seed, int rings)
{
    int sides = 2 * rings;
    for (int ring = 0; ring <= rings; ring++) {
        float latitude = (float)PI * ((float)ring / (float)rings - 0.5f);
        for (int side = 0; side <= sides; side++) {
            float angle = 2 * (float)PI * (float)side / (float)sides;
            vec3s out =
                point3(sinf(angle) * cosf(latitude), sinf(latitude), cosf(angle) * cosf(latitude));
            float swell = sinf(2.3f * out.x + seed) * sinf(2.9f * out.z + 2 * seed) +
                          0.5f * sinf(3.1f * out.y + 3 * seed);
            vec3s point = glms_vec3_scale(out, 1 + lumpiness * swell);
            add_vertex(mesh, point, out,
                       (vec2s){{point.x + 0.6f * point.y + seed, point.z + 0.8f * point.y}});
        }
    }
    triangulate(mesh, sides + 1, rings + 1);
}

void builder_surface(builder *mesh, vec3s (*point)(const void *shape, float u, float v),
                     const void *shape, int columns, int rows)
{
    const float reach = 0.01f;
    for (int i = 0; i < columns * rows; i++) {
        int row = i / columns;
        float u = (float)(i % columns) / (float)(columns - 1);
        float v = (float)row / (float)(rows - 1);
        float near_u = clamp_float(u, reach, 1 - reach);
        float near_v = clamp_float(v, reach, 1 - reach);
        vec3s normal = glms_vec3_cross(glms_vec3_sub(point(shape, near_u + reach, near_v),
                                                     point(shape, near_u - reach, near_v)),
                                       glms_vec3_sub(point(shape, near_u, near_v + reach),
                                                     point(shape, near_u, near_v - reach)));
        add_vertex(mesh, point(shape, u, v), normalize_or(normal, GLMS_YUP), (vec2s){{u, v}});
    }
    triangulate(mesh, columns, rows);
}

void builder_closed_surface(builder *mesh, const vec3s *points, int rings)
{
    int sides = 2 * rings;
    for (int ring = 0; ring <= rings; ring++) {
        int own = ring * sides;
        int below = max_int(ring - 1, 0) * sides;
        int above = min_int(ring + 1, rings) * sides;
        for (int side = 0; side <= sides; side++) {
            int here = side % sides;
            vec3s along = glms_vec3_sub(points[own + (side + 1) % sides],
                                        points[own + (side + sides - 1) % sides]);
            vec3s normal =
                glms_vec3_cross(along, glms_vec3_sub(points[above + here], points[below + here]));
            add_vertex(mesh, points[own + here], ring % rings ? normal : points[own + here],
                       GLMS_VEC2_ZERO);
        }
    }
    triangulate(mesh, sides + 1, rings + 1);
}

void builder_tube(builder *mesh, const vec4s *points, int count, int sides)
{
    vec3s across = point3(0.8f, 0.1f, 0.59f);
    float length = 0;
    for (int i = 0; i < count; i++) {
        vec3s before = glms_vec3(points[max_int(i - 1, 0)]);
        vec3s along = normalize_or(
            glms_vec3_sub(glms_vec3(points[min_int(i + 1, count - 1)]), before), GLMS_YUP);
        vec3s third = normalize_or(glms_vec3_cross(along, across), GLMS_ZUP);
        across = glms_vec3_cross(third, along);
        length += glms_vec3_distance(before, glms_vec3(points[i]));
        for (int side = 0; side <= sides; side++) {
            float angle = 2 * (float)PI * (float)side / (float)sides;
            vec3s out = glms_vec3_muladds(across, cosf(angle), glms_vec3_scale(third, sinf(angle)));
            add_vertex(mesh, glms_vec3_muladds(out, points[i].w, glms_vec3(points[i])), out,
                       (vec2s){{angle * points[0].w, length}});
        }
    }
    triangulate(mesh, sides + 1, count);
}

void builder_triangles(builder *mesh, mesh_arrays arrays)
{
    for (const uint32_t *indices = arrays.indices;
         indices < arrays.indices + 3 * (size_t)arrays.triangle_count; indices += 3) {
        vec3s corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = vector_load(arrays.positions + 3 * (size_t)indices[k]);
        vec3s normal = normalize_or(triangle_normal(corners[0], corners[1], corners[2]), GLMS_YUP);
        for (int k = 0; k < 3; k++) {
            tarn_text_append(&mesh->indices[0], (const char *)&mesh->vertex_count,
                             sizeof(uint32_t));
            add_vertex(mesh, corners[k], normal, GLMS_VEC2_ZERO);
        }
    }
}

void builder_blade(builder *mesh, const blade *shape)
{
    vec4s tip_color = mesh->color;
    for (int row = 0; row <= shape->segments; row++) {
        /* Rows crowd toward the ends, where the outline turns. */
        float fraction = (float)row / (float)shape->segments;
        float along = 0.5f - 0.5f * cosf((float)PI * fraction);
        float outline = sinf((float)PI * powf(along, logf(0.5f) / logf(shape->widest)));
        float width = shape->half_width * powf(fmaxf(outline, 0), 1.25f - shape->widest);
        mesh->color = glms_vec4_lerp(shape->base_color, tip_color, fminf(1.6f * along, 1));
        for (int column = -1; column <= 1; column++) {
            float side = (float)column;
            add_vertex(mesh,
                       point3(along,
                              shape->cup * width * fabsf(side) - shape->droop * along * along,
                              side * width),
                       point3(2 * shape->droop * along, 1, -shape->cup * side),
                       (vec2s){{along, side * width}});
        }
    }
    triangulate_blade(mesh, shape->segments + 1);
    mesh->color = tip_color;
}
