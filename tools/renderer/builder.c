#include "renderer/builder.h"

#include "core/color.h"
#include "core/numeric.h"

#include <stdlib.h>

#define SIDES_IN_A_TURN 48

builder builder_start(float texture_size)
{
    return (builder){.place = GLMS_MAT4_IDENTITY_INIT,
                     .color = {{1, 1, 1, 0}},
                     .tint = GLMS_VEC4_ONE_INIT,
                     .texture_size = texture_size};
}

gpu_mesh builder_finish(builder *mesh, gpu_pool *pool, const char *label)
{
    gpu_mesh uploaded = {0};
    if (mesh->vertices.failed || mesh->indices.failed)
        tarn_fail(&pool->error, TARN_ERROR_MEMORY, "no memory for the %s", label);
    else if (mesh->vertex_count > 0)
        uploaded = tarn_gpu_mesh(pool, label, (void *)mesh->vertices.chars, (int)mesh->vertex_count,
                                 3, (void *)mesh->indices.chars,
                                 (int)(mesh->indices.length / sizeof(uint32_t)));
    free(mesh->vertices.chars);
    free(mesh->indices.chars);
    return uploaded;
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

/* Joins the vertices just added, which are rows of `columns`. It faces along row x column. */
static void stitch(builder *mesh, int columns, int rows)
{
    uint32_t across = (uint32_t)columns;
    uint32_t first = mesh->vertex_count - across * (uint32_t)rows;
    for (uint32_t low = first; low + across < mesh->vertex_count; low++) {
        const uint32_t cell[] = {low, low + 1,          low + across + 1,
                                 low, low + across + 1, low + across};
        if ((low - first) % across != across - 1)
            tarn_text_append(&mesh->indices, (const char *)cell, sizeof cell);
    }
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
    stitch(mesh, 2, 2);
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
        stitch(mesh, 4, 4);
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
    stitch(mesh, sides + 1, count);
}

void builder_lump(builder *mesh, float lumpiness, float seed, int rings)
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
    stitch(mesh, sides + 1, rings + 1);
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
        add_vertex(mesh, point(shape, u, v), direction_of(normal, GLMS_YUP), (vec2s){{u, v}});
    }
    stitch(mesh, columns, rows);
}

void builder_triangles(builder *mesh, mesh_arrays arrays)
{
    for (const uint32_t *indices = arrays.indices;
         indices < arrays.indices + 3 * (size_t)arrays.triangle_count; indices += 3) {
        vec3s corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = vector_load(arrays.positions + 3 * (size_t)indices[k]);
        vec3s normal = direction_of(triangle_normal(corners[0], corners[1], corners[2]), GLMS_YUP);
        for (int k = 0; k < 3; k++) {
            tarn_text_append(&mesh->indices, (const char *)&mesh->vertex_count, sizeof(uint32_t));
            add_vertex(mesh, corners[k], normal, GLMS_VEC2_ZERO);
        }
    }
}

void builder_blade(builder *mesh, const blade *shape)
{
    vec4s tip_color = mesh->color;
    for (int row = 0; row <= shape->segments; row++) {
        /* Rows crowd toward the ends, where the outline turns. */
        float share = (float)row / (float)shape->segments;
        float along = 0.5f - 0.5f * cosf((float)PI * share);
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
    stitch(mesh, 3, shape->segments + 1);
    mesh->color = tip_color;
}
