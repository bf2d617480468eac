#include "scene/fields.h"

#include "core/numeric.h"
#include "scene/value.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct named_field {
    const char *name;
    section_type owner;
    int field;
};

static const named_field FIELDS[] = {
    {"fluid.u", SECTION_FLUID, TARN_FLUID_U},
    {"fluid.v", SECTION_FLUID, TARN_FLUID_V},
    {"fluid.velocity", SECTION_FLUID, TARN_FLUID_VELOCITY},
    {"fluid.pressure", SECTION_FLUID, TARN_FLUID_PRESSURE},
    {"fluid.divergence", SECTION_FLUID, TARN_FLUID_DIVERGENCE},
    {"fluid.dye", SECTION_FLUID, TARN_FLUID_DYE},
    {"fluid.solid", SECTION_FLUID, TARN_FLUID_SOLID},
    {"water.height", SECTION_WATER, TARN_WATER_HEIGHT},
    {"water.foam", SECTION_WATER, TARN_WATER_FOAM},
    {"water.caustics", SECTION_WATER, TARN_WATER_CAUSTICS},
};

static bool is_caustics(const named_field *field)
{
    return field->owner == SECTION_WATER && field->field == TARN_WATER_CAUSTICS;
}

static bool check_present(const scene *source, const named_field *field, problem *why)
{
    const tarn_water_params *water = scene_params(source, SECTION_WATER);
    if (!source->single[field->owner])
        return FAIL(why, EXIT_INPUT, "there is no %s: the scene has no [%s]", field->name,
                    SECTION_KINDS[field->owner].name);
    if (field->owner == SECTION_WATER && !(is_caustics(field) ? water->caustics : water->ripples))
        return FAIL(why, EXIT_INPUT, "there is no %s while water.%s is off", field->name,
                    is_caustics(field) ? "caustics" : "ripples");
    return true;
}

const named_field *field_find(const scene *source, const char *name, problem *why)
{
    const char *names[COUNT_OF(FIELDS) + 1] = {0};
    for (int i = 0; i < COUNT_OF(FIELDS); i++) {
        names[i] = FIELDS[i].name;
        if (strcasecmp(name, names[i]) == 0)
            return check_present(source, &FIELDS[i], why) ? &FIELDS[i] : NULL;
    }
    char all[512];
    names_list(names, all, sizeof all);
    problem_set(why, EXIT_INPUT, "there is no field '%.60s'; allowed is %s", name, all);
    return NULL;
}

static npy_array empty_array(const world *it, const named_field *field)
{
    return npy_of_shape(field->owner == SECTION_FLUID
                            ? tarn_fluid_shape(it->fluid, (tarn_fluid_field)field->field)
                            : tarn_water_shape(it->water, (tarn_water_field)field->field));
}

static tarn_status read_values(world *it, const named_field *field, float *values, size_t count)
{
    if (field->owner == SECTION_FLUID)
        return tarn_fluid_read(it->fluid, (tarn_fluid_field)field->field, values, count);
    tarn_water_inputs inputs = world_water_inputs(it);
    tarn_status status =
        is_caustics(field) ? tarn_water_draw_caustics(it->water, &inputs) : TARN_OK;
    return status ? status
                  : tarn_water_read(it->water, (tarn_water_field)field->field, values, count);
}

bool field_read(world *it, const named_field *field, npy_array *array, problem *why)
{
    *array = empty_array(it, field);
    array->values = malloc(npy_count(array) * sizeof *array->values);
    if (!array->values)
        return FAIL_MEMORY(why);
    return succeeded(read_values(it, field, array->values, npy_count(array)), it->context, why);
}

static bool write_array(world *it, const named_field *field, const npy_array *array, problem *why)
{
    npy_array wanted = empty_array(it, field);
    char has[64];
    char needs[64];
    npy_describe(array, has, sizeof has);
    npy_describe(&wanted, needs, sizeof needs);
    if (strcmp(has, needs) != 0)
        return FAIL(why, EXIT_INPUT, "its shape is %s, and %s needs %s", has, field->name, needs);

    size_t count = npy_count(array);
    return succeeded(
        field->owner == SECTION_FLUID
            ? tarn_fluid_write(it->fluid, (tarn_fluid_field)field->field, array->values, count)
            : tarn_water_write(it->water, (tarn_water_field)field->field, array->values, count),
        it->context, why);
}

bool field_load(world *it, const named_field *field, const char *path, problem *why)
{
    npy_array array = {0};
    if (!npy_load(path, &array, why))
        return false;
    bool ok = write_array(it, field, &array, why);
    if (!ok)
        problem_place(why, "%s", path);
    free(array.values);
    return ok;
}
