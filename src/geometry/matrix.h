/* Small additions to cglm. A host's floats are copied, since cglm needs them aligned. */
#ifndef TARN_GEOMETRY_MATRIX_H
#define TARN_GEOMETRY_MATRIX_H

#include <cglm/struct.h>

#include <string.h>

static inline vec3s vector_load(const float values[3])
{
    return (vec3s){{values[0], values[1], values[2]}};
}

static inline vec3s point3(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

/* The normalized vector, or `otherwise` if it has no length. */
static inline vec3s normalize_or(vec3s vector, vec3s otherwise)
{
    float length = glms_vec3_norm(vector);
    return length > 1e-18f ? glms_vec3_divs(vector, length) : otherwise;
}

/* The part of a vector that is perpendicular to `unit`. */
static inline vec3s vector_reject(vec3s vector, vec3s unit)
{
    return glms_vec3_muladds(unit, -glms_vec3_dot(vector, unit), vector);
}

/* Any unit vector that is perpendicular to `vector`. */
static inline vec3s any_perpendicular(vec3s vector)
{
    return glms_vec3_normalize(glms_vec3_ortho(vector));
}

static inline mat4s matrix_load(const float values[16])
{
    mat4s matrix;
    memcpy(matrix.raw, values, sizeof matrix.raw);
    return matrix;
}

/* Maps z to scale * z + offset * w. */
static inline mat4s matrix_of_depth(float scale, float offset)
{
    return (mat4s){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, scale, 0}, {0, 0, offset, 1}}};
}

static inline void matrix_store(mat4s matrix, float values[16])
{
    memcpy(values, matrix.raw, sizeof matrix.raw);
}

#endif
