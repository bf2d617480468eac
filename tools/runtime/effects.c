#include "runtime/effects.h"

#define DEFINE_LIFE(name)                                                                    \
    static void *create_##name(tarn_context *context, const void *params, tarn_error *error) \
    {                                                                                        \
        return tarn_##name##_create(context, params, error);                                 \
    }                                                                                        \
    static void destroy_##name(void *it)                                                     \
    {                                                                                        \
        tarn_##name##_destroy(it);                                                           \
    }                                                                                        \
    static tarn_status set_##name(void *it, const void *params)                              \
    {                                                                                        \
        return tarn_##name##_set_params(it, params);                                         \
    }                                                                                        \
    static tarn_status get_##name(const void *it, void *params)                              \
    {                                                                                        \
        return tarn_##name##_get_params(it, params);                                         \
    }

#define DEFINE_ALL(name)                                                                    \
    DEFINE_LIFE(name)                                                                       \
    static tarn_shape shape_##name(void *it, int field)                                     \
    {                                                                                       \
        return tarn_##name##_shape(it, (tarn_##name##_field)field);                         \
    }                                                                                       \
    static tarn_status read_##name(void *it, int field, float *values, size_t count)        \
    {                                                                                       \
        return tarn_##name##_read(it, (tarn_##name##_field)field, values, count);           \
    }                                                                                       \
    static tarn_status write_##name(void *it, int field, const float *values, size_t count) \
    {                                                                                       \
        return tarn_##name##_write(it, (tarn_##name##_field)field, values, count);          \
    }

#define LIFE(name) .create = create_##name, destroy_##name, set_##name, get_##name
#define ALL(name) LIFE(name), shape_##name, read_##name, write_##name

DEFINE_ALL(fluid)
DEFINE_ALL(water)
DEFINE_LIFE(ink)
DEFINE_ALL(rain)
DEFINE_ALL(bottle)
DEFINE_ALL(sph)

const effect_calls *effect_calls_of(section_type type)
{
    static const effect_calls CALLS[SECTION_TYPE_COUNT] = {
        [SECTION_FLUID] = {ALL(fluid)},   [SECTION_WATER] = {ALL(water)},
        [SECTION_INK] = {LIFE(ink)},      [SECTION_RAIN] = {ALL(rain)},
        [SECTION_BOTTLE] = {ALL(bottle)}, [SECTION_SPH] = {ALL(sph)},
    };
    return CALLS[type].create ? &CALLS[type] : NULL;
}
