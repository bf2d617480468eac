/* Reads and writes a bottle's fields, and reports its statistics. */
#include "effects/fields.h"
#include "core/error.h"
#include "effects/bottle/sleep.h"

tarn_bottle_stats tarn_bottle_get_stats(const tarn_bottle *bottle)
{
    const vessel *shape = bottle->vessel;
    tarn_bottle_stats stats = {
        .capacity = bottle_capacity(bottle),
        .frequency = bottle->slosh.omega / (2 * (float)PI),
        .damping_ratio = bottle->slosh.damping / bottle->slosh.omega,
        .agitation = bottle->froth.agitation,
        .foam = bottle->froth.foam,
        .bubbles = bottle->froth.bubbles,
    };
    memcpy(stats.min, glms_vec3_sub(shape->centre, shape->half_size).raw, sizeof stats.min);
    memcpy(stats.max, glms_vec3_add(shape->centre, shape->half_size).raw, sizeof stats.max);
    return stats;
}

void tarn_bottle_get_bounds(const tarn_bottle *bottle, float min[3], float max[3])
{
    const vessel *shape = bottle->vessel;
    float thickness = bottle_shell(bottle) / bottle->motion.scale;
    memcpy(min, glms_vec3_subs(shape->bounds.min, thickness).raw, sizeof(vec3s));
    memcpy(max, glms_vec3_adds(shape->bounds.max, thickness).raw, sizeof(vec3s));
    min[1] -= base_thickness_of(bottle) / bottle->motion.scale;
}

tarn_shape tarn_bottle_shape(const tarn_bottle *bottle, tarn_bottle_field field)
{
    (void)bottle;
    if (field == TARN_BOTTLE_WAVES)
        return (tarn_shape){WAVE_SIDE, WAVE_SIDE, 1};
    return field == TARN_BOTTLE_PLANE ? (tarn_shape){4, 1, 1} : (tarn_shape){0};
}

static const char *name_of(tarn_bottle_field field)
{
    return field == TARN_BOTTLE_PLANE ? "bottle.plane" : "bottle.waves";
}

tarn_status tarn_bottle_read(tarn_bottle *bottle, tarn_bottle_field field, float *values,
                             size_t count)
{
    if (tarn_check_array(name_of(field), tarn_bottle_shape(bottle, field), values, count,
                         tarn_gpu_error(bottle->context)))
        return tarn_gpu_report(bottle->context, TARN_ERROR_INVALID);
    if (field == TARN_BOTTLE_PLANE) {
        vec3s up = bottle->slosh.frame.col[1];
        memcpy(values, up.raw, sizeof up.raw);
        values[3] =
            bottle->slosh.level / bottle->motion.scale + glms_vec3_dot(up, bottle->vessel->centre);
        return TARN_OK;
    }
    float texels[WAVE_SIDE * WAVE_SIDE][4];
    tarn_waves_height_map(&bottle->waves, &bottle->slosh, bottle->params.waves, texels);
    for (size_t i = 0; i < count; i++)
        values[i] = texels[i][0];
    return TARN_OK;
}

tarn_status tarn_bottle_write(tarn_bottle *bottle, tarn_bottle_field field, const float *values,
                              size_t count)
{
    tarn_error *error = tarn_gpu_error(bottle->context);
    tarn_shape shape = tarn_bottle_shape(bottle, field);
    if (tarn_check_array(name_of(field), shape, values, count, error) ||
        tarn_check_values(name_of(field), shape, values,
                          field == TARN_BOTTLE_PLANE ? MAX_POSITION : 0, error))
        return tarn_gpu_report(bottle->context, TARN_ERROR_INVALID);
    if (glms_vec3_norm(vector_load(values)) < 1e-6f)
        return tarn_gpu_fail(bottle->context, TARN_ERROR_INVALID,
                             "bottle.plane has a normal of zero length");

    bottle_slosh *slosh = &bottle->slosh;
    slosh->up =
        glms_vec3_normalize(glms_mat3_mulv(bottle->motion.now.rotation, vector_load(values)));
    slosh->across = any_perpendicular(slosh->up);
    slosh->up_velocity = GLMS_VEC3_ZERO;
    bottle_wake(bottle);
    tarn_slosh_fit_plane(slosh, slosh_inputs_of(bottle));
    return TARN_OK;
}
