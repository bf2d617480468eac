#include "runtime/fields.h"

#include "core/numeric.h"
#include "scene/value.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct field_kind {
    const char *name;
    section_type owner;
    int field;
    bool is_list; /* it may have any number of rows */
};

static const field_kind FIELDS[] = {
    {"fluid.u", SECTION_FLUID, TARN_FLUID_U, false},
    {"fluid.v", SECTION_FLUID, TARN_FLUID_V, false},
    {"fluid.velocity", SECTION_FLUID, TARN_FLUID_VELOCITY, false},
    {"fluid.pressure", SECTION_FLUID, TARN_FLUID_PRESSURE, false},
    {"fluid.divergence", SECTION_FLUID, TARN_FLUID_DIVERGENCE, false},
    {"fluid.dye", SECTION_FLUID, TARN_FLUID_DYE, false},
    {"fluid.solid", SECTION_FLUID, TARN_FLUID_SOLID, false},
    {"water.height", SECTION_WATER, TARN_WATER_HEIGHT, false},
    {"water.foam", SECTION_WATER, TARN_WATER_FOAM, false},
    {"water.caustics", SECTION_WATER, TARN_WATER_CAUSTICS, false},
    {"rain.drops", SECTION_RAIN, TARN_RAIN_DROPS, true},
    {"rain.glass", SECTION_RAIN, TARN_RAIN_GLASS, false},
    {"bottle.plane", SECTION_BOTTLE, TARN_BOTTLE_PLANE, false},
    {"bottle.waves", SECTION_BOTTLE, TARN_BOTTLE_WAVES, false},
    {"sph.position", SECTION_SPH, TARN_SPH_POSITION, true},
    {"sph.velocity", SECTION_SPH, TARN_SPH_VELOCITY, false},
    {"sph.color", SECTION_SPH, TARN_SPH_COLOR, false},
    {"sph.density", SECTION_SPH, TARN_SPH_DENSITY, false},
    {"sph.neighbors", SECTION_SPH, TARN_SPH_NEIGHBORS, false},
};

static bool is_field(const field_kind *kind, section_type owner, int field)
{
    return kind->owner == owner && kind->field == field;
}

static bool check_present(const named_field *field, const char *name, const char *owner,
                          problem *why)
{
    const field_kind *kind = field->kind;
    if (!field->owner)
        return FAIL(why, EXIT_INPUT, "there is no %.100s: the scene has no [%s%s%.60s]", name,
                    SECTION_KINDS[kind->owner].name, *owner ? " " : "", owner);
    const tarn_water_params *water = field->owner->parts[0];
    bool is_caustics = is_field(kind, SECTION_WATER, TARN_WATER_CAUSTICS);
    if (kind->owner == SECTION_WATER && !(is_caustics ? water->caustics : water->ripples))
        return FAIL(why, EXIT_INPUT, "there is no %s while water.%s is off", kind->name,
                    is_caustics ? "caustics" : "ripples");
    return true;
}

bool field_find(const scene *source, const char *name, named_field *field, problem *why)
{
    dotted_name parts = dotted_split(name);
    char plain[2 * sizeof parts.kind];
    snprintf(plain, sizeof plain, "%s.%s", parts.kind, parts.key);
    const char *names[COUNT_OF(FIELDS) + 1] = {0};
    for (int i = 0; i < COUNT_OF(FIELDS); i++) {
        names[i] = FIELDS[i].name;
        if (strcasecmp(plain, names[i]) == 0) {
            *field = (named_field){&FIELDS[i], scene_find(source, FIELDS[i].owner, parts.name)};
            return check_present(field, name, parts.name, why);
        }
    }
    char all[512];
    names_list(names, all, sizeof all);
    return FAIL(why, EXIT_INPUT, "there is no field '%.60s'; allowed is %s", name, all);
}

static npy_array empty_array(const live_effect *owner, const field_kind *kind)
{
    return npy_of_shape(owner->calls->shape(owner->object, kind->field));
}

/* Some fields are drawn, and not stepped. */
static tarn_status bring_up_to_date(world *it, const field_kind *kind)
{
    tarn_water_inputs inputs = world_water_inputs(it);
    if (is_field(kind, SECTION_WATER, TARN_WATER_CAUSTICS))
        return tarn_water_draw_caustics(it->water, &inputs);
    return is_field(kind, SECTION_RAIN, TARN_RAIN_GLASS) ? tarn_rain_draw_glass(it->rain) : TARN_OK;
}

bool field_read(world *it, named_field field, npy_array *array, problem *why)
{
    const live_effect *owner = world_effect(it, field.owner);
    *array = empty_array(owner, field.kind);
    array->values = malloc((npy_count(array) + 1) * sizeof *array->values);
    if (!array->values)
        return FAIL_MEMORY(why);
    return succeeded(bring_up_to_date(it, field.kind), it->context, why) &&
           succeeded(owner->calls->read(owner->object, field.kind->field, array->values,
                                        npy_count(array)),
                     it->context, why);
}

static bool write_array(world *it, named_field field, const npy_array *array, problem *why)
{
    const live_effect *owner = world_effect(it, field.owner);
    npy_array wanted = empty_array(owner, field.kind);
    if (field.kind->is_list)
        wanted.extent[0] = array->extent[0];
    char has[64];
    char needs[64];
    npy_describe(array, has, sizeof has);
    npy_describe(&wanted, needs, sizeof needs);
    if (strcmp(has, needs) != 0)
        return FAIL(why, EXIT_INPUT, "its shape is %s, and %s needs %s", has, field.kind->name,
                    needs);
    return succeeded(
        owner->calls->write(owner->object, field.kind->field, array->values, npy_count(array)),
        it->context, why);
}

bool field_load(world *it, named_field field, const char *path, problem *why)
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
