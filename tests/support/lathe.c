#include "support/lathe.h"

#include "support/check.h"

const lathe_profile BOTTLE_PROFILE = {
    6, {{0, 0}, {0.04f, 0}, {0.04f, 0.13f}, {0.012f, 0.16f}, {0.012f, 0.2f}, {0, 0.2f}}};
const lathe_profile TUMBLER_PROFILE = {
    6, {{0, 0}, {0.04f, 0}, {0.04f, 0.1f}, {0.036f, 0.1f}, {0.036f, 0.01f}, {0, 0.01f}}};
const lathe_profile WINE_GLASS_PROFILE = {7,
                                          {{0, 0},
                                           {0.035f, 0},
                                           {0.035f, 0.003f},
                                           {0.005f, 0.008f},
                                           {0.005f, 0.08f},
                                           {0.04f, 0.1f},
                                           {0.04f, 0.16f}}};

test_model *new_model(int capacity)
{
    test_model *model = scratch(1, sizeof *model);
    *model = (test_model){scratch((size_t)capacity, sizeof *model->triangles),
                          scratch(3 * (size_t)capacity, sizeof *model->indices), 0, capacity};
    for (int i = 0; i < 3 * capacity; i++)
        model->indices[i] = (uint32_t)i;
    return model;
}

void model_add(test_model *model, vec3s a, vec3s b, vec3s c)
{
    require(model->count < model->capacity);
    memcpy(model->triangles[model->count++], (const vec3s[]){a, b, c}, sizeof *model->triangles);
}

static void add_quad(test_model *model, const vec3s corners[4])
{
    model_add(model, corners[0], corners[1], corners[3]);
    model_add(model, corners[0], corners[3], corners[2]);
}

void model_add_lathe(test_model *model, const lathe_profile *profile, int sides)
{
    for (int i = 0; i < (profile->count - 1) * sides; i++) {
        vec3s corners[4];
        for (int k = 0; k < 4; k++) {
            const float *row = profile->rows[i / sides + k / 2];
            float angle = 2 * (float)PI * (float)((i + k % 2) % sides) / (float)sides;
            corners[k] = point3(row[0] * sinf(angle), row[1], row[0] * cosf(angle));
        }
        add_quad(model, corners);
    }
}

void model_add_box(test_model *model, vec3s min, vec3s max)
{
    for (int face = 0; face < 6; face++) {
        vec3s corners[4];
        for (int k = 0; k < 4; k++) {
            const int is_high[] = {face % 2, face % 2 ? k % 2 : k / 2, face % 2 ? k / 2 : k % 2};
            for (int j = 0, axis = face / 2; j < 3; j++, axis = (axis + 1) % 3)
                corners[k].raw[axis] = is_high[j] ? max.raw[axis] : min.raw[axis];
        }
        add_quad(model, corners);
    }
}

void model_add_handle(test_model *model, float x, float height, float radius)
{
    for (int i = 0; i < 8 * 12; i++) {
        vec3s corners[4];
        for (int k = 0; k < 4; k++) {
            int segment = i / 8 + k / 2;
            float along = (float)PI * (float)segment / 12;
            float around = (float)PI * (float)((i + k % 2) % 8) / 4;
            float ring = radius * (1 + 0.2f * cosf(around));
            corners[k] = point3(x + ring * sinf(along), height + ring * cosf(along),
                                0.2f * radius * sinf(around));
        }
        add_quad(model, corners);
    }
}

void model_transform(test_model *model, int first, mat4s matrix)
{
    for (int i = 3 * first; i < 3 * model->count; i++)
        model->triangles[i / 3][i % 3] = glms_mat4_mulv3(matrix, model->triangles[i / 3][i % 3], 1);
}

mesh_arrays model_arrays(const test_model *model)
{
    return (mesh_arrays){(const float *)model->triangles, model->indices, 3 * model->count,
                         model->count};
}

tarn_status set_model(tarn_bottle *bottle, const test_model *model)
{
    return tarn_bottle_set_mesh(bottle, (const float *)model->triangles, 3 * model->count,
                                model->indices, model->count);
}

double lathe_volume(const lathe_profile *profile, int sides)
{
    double sum = 0;
    for (int i = 1; i < profile->count; i++) {
        const float *a = profile->rows[i - 1];
        const float *b = profile->rows[i];
        sum += (b[1] - a[1]) * ((double)a[0] * a[0] + a[0] * b[0] + b[0] * b[0]) / 3;
    }
    return sum * sides / 2 * sin(2 * PI / sides);
}
