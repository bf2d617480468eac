#include "effects/water/dry_hulls.h"
#include "effects/water/bodies/buoyancy.h"

#include <stdlib.h>

typedef struct candidate {
    const water_body *body;
    float distance;
} candidate;

static int nearer_first(const void *a, const void *b)
{
    float apart = ((const candidate *)a)->distance - ((const candidate *)b)->distance;
    return (apart > 0) - (apart < 0);
}

static void describe_hull(const tarn_water *water, const water_body *body, float rows[4][4])
{
    const hull *shape = body->shape;
    tarn_body shown = body->spec;
    tarn_body_extrapolate(&shown, -water->shown.lag);
    mat4s frame = matrix_load(shown.transform);
    vec3s middle =
        glms_vec3_sub(glms_mat4_mulv3(frame, shape->centre, 1), vector_load(water->params.origin));
    for (int axis = 0; axis < 3; axis++) {
        vec3s row = glms_vec3_divs(glms_vec3(frame.col[axis]), shape->half_size.raw[axis]);
        memcpy(rows[axis], glms_vec4(row, -glms_vec3_dot(row, middle)).raw, sizeof rows[axis]);
    }
    memcpy(rows[3], (const float[4]){(float)body->spec.shape, (float)body->spec.mesh},
           sizeof rows[3]);
}

dry_hulls tarn_list_dry_hulls(const tarn_water *water, vec3s eye)
{
    candidate candidates[TARN_WATER_MAX_BODIES];
    int count = 0;
    EACH_BODY (water->bodies, body) {
        vec3s middle = body_middle(body);
        if (body->spec.keeps_water_out &&
            fabsf(middle.y - tarn_body_sample_water(water, body).point.y) < 2 * body->shape->radius)
            candidates[count++] =
                (candidate){body, glms_vec3_distance(middle, eye) / body->shape->radius};
    }
    qsort(candidates, (size_t)count, sizeof *candidates, nearer_first);
    dry_hulls hulls = {.count = min_int(count, TARN_WATER_MAX_DRY_HULLS),
                       .profiles = water->bodies ? water->bodies->profiles.texture : 0};
    for (int i = 0; i < hulls.count; i++)
        describe_hull(water, candidates[i].body, hulls.rows[i]);
    return hulls;
}
