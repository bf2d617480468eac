/* Models of vessels, turned from profiles. They last until the test ends. */
#ifndef TARN_TESTS_LATHE_H
#define TARN_TESTS_LATHE_H

#include "geometry/mesh/mesh.h"

#include <tarn/bottle.h>

/* Three points of its own for each triangle, as in an STL file. */
typedef struct test_model {
    vec3s (*triangles)[3];
    uint32_t *indices;
    int count, capacity;
} test_model;

/* Rows of (radius, height). Outward and then upward winds the surface outward. */
typedef struct lathe_profile {
    int count;
    float rows[32][2];
} lathe_profile;

test_model *new_model(int capacity);
void model_add(test_model *model, vec3s a, vec3s b, vec3s c);
void model_add_lathe(test_model *model, const lathe_profile *profile, int sides);
void model_add_box(test_model *model, vec3s min, vec3s max);

/* A half ring of open-ended tube on the side of +x, whose ends are at `x`. */
void model_add_handle(test_model *model, float x, float height, float radius);

/* Of the triangles from `first` on. */
void model_transform(test_model *model, int first, mat4s matrix);

mesh_arrays model_arrays(const test_model *model);
tarn_status set_model(tarn_bottle *bottle, const test_model *model);

/* The volume between a profile and the axis, as a stack of frustums of pyramids. */
double lathe_volume(const lathe_profile *profile, int sides);

extern const lathe_profile BOTTLE_PROFILE;     /* closed, 0.2 m tall */
extern const lathe_profile TUMBLER_PROFILE;    /* 4 mm thick, with its hollow from 0.01 to 0.1 m */
extern const lathe_profile WINE_GLASS_PROFILE; /* one wall, with its bowl from 0.08 to 0.16 m */

#endif
