#include "runtime/fields.h"

#include "core/text.h"
#include "scene/value.h"

#include <stdlib.h>
#include <strings.h>

#define MAX_FIELDS 64

static bool refuse_unknown_field(const char *name, problem *why)
{
    char words[MAX_FIELDS][48];
    const char *names[MAX_FIELDS + 1] = {0};
    int count = 0;
    for (const effect_type *const *type = EFFECT_TYPES; *type; type++) {
        for (const field_kind *kind = (*type)->fields; kind && kind->name && count < MAX_FIELDS;
             kind++, count++) {
            snprintf(words[count], sizeof words[count], "%s.%s", (*type)->sections[0]->name,
                     kind->name);
            names[count] = words[count];
        }
    }
    char all[1024];
    tarn_list_names(names, all, sizeof all);
    return FAIL(why, EXIT_INPUT, "there is no field '%.60s'; allowed is %s", name, all);
}

/* A section's name may be left out if it is the only one of its kind. */
static bool find_owner(const struct scene *scene, const section_kind *kind,
                       const dotted_name *parts, named_field *field, problem *why)
{
    const struct section *first = scene_first(scene, kind);
    field->owner =
        *parts->name || !first || first->next ? scene_find(scene, kind, parts->name) : first;
    if (field->owner)
        return true;
    if (first && !*parts->name)
        return FAIL(why, EXIT_INPUT, "the scene has %d %ss, so name one, as in %s.%.60s.%s",
                    scene_count(scene, kind), kind->name, kind->name, first->name,
                    field->kind->name);
    const char *gap = *parts->name ? " " : "";
    return FAIL(why, EXIT_INPUT, "there is no %s.%.60s%s%s: the scene has no [%s%s%.60s]",
                kind->name, parts->name, *gap ? "." : "", field->kind->name, kind->name, gap,
                parts->name);
}

static bool check_switched_on(const named_field *field, problem *why)
{
    const section_kind *kind = field->owner->kind;
    const char *key = field->kind->switch_key;
    if (!key)
        return true;
    const tarn_param *row = tarn_param_find(kind->tables[0].get(), key);
    return tarn_param_get(row, section_params(field->owner), 0) != 0 ||
           FAIL(why, EXIT_INPUT, "there is no %s.%s while %s.%s is %s", kind->name,
                field->kind->name, kind->name, key, row->choices ? row->choices[0] : "off");
}

bool field_find(const struct scene *scene, const char *name, named_field *field, problem *why)
{
    dotted_name parts = dotted_split(name);
    const effect_type *type = effect_of_kind(schema_find(&scene->schema, parts.kind));
    for (field->kind = type ? type->fields : NULL; field->kind && field->kind->name;
         field->kind++) {
        if (strcasecmp(parts.key, field->kind->name) == 0)
            return find_owner(scene, type->sections[0], &parts, field, why) &&
                   check_switched_on(field, why);
    }
    return refuse_unknown_field(name, why);
}

static bool read_object_field(struct effect *effect, int ordinal, int field, npy_array *array,
                              problem *why)
{
    const library_calls *library = effect->type->library;
    void *object = effect->objects[ordinal];
    *array = npy_of_shape(library->shape(object, field));
    array->values = malloc((npy_count(array) + 1) * sizeof *array->values);
    return (array->values || FAIL_MEMORY(why)) &&
           succeeded(library->read(object, field, array->values, npy_count(array)),
                     effect->world->context, why);
}

bool effect_read(struct effect *effect, int field, npy_array *array, problem *why)
{
    return read_object_field(effect, 0, field, array, why);
}

bool effect_summarize(struct effect *effect, int field, array_summary *summary, problem *why)
{
    npy_array array = {0};
    bool ok = effect_read(effect, field, &array, why);
    if (ok)
        *summary = summarize_array(&array);
    free(array.values);
    return ok;
}

bool field_read(struct world *world, named_field field, npy_array *array, problem *why)
{
    struct effect *effect = world_effect(world, field.owner->kind);
    return (!field.kind->refresh || succeeded(field.kind->refresh(effect), world->context, why)) &&
           read_object_field(effect, field.owner->ordinal, field.kind->field, array, why);
}

static bool write_array(struct world *world, named_field field, const npy_array *array,
                        problem *why)
{
    const struct effect *effect = world_effect(world, field.owner->kind);
    const library_calls *library = effect->type->library;
    void *object = effect->objects[field.owner->ordinal];
    npy_array wanted = npy_of_shape(library->shape(object, field.kind->field));
    if (field.kind->is_list)
        wanted.extent[0] = array->extent[0];
    char has[64];
    char needs[64];
    npy_describe(array, has, sizeof has);
    npy_describe(&wanted, needs, sizeof needs);
    if (strcmp(has, needs) != 0)
        return FAIL(why, EXIT_INPUT, "its shape is %s, and %s.%s needs %s", has,
                    field.owner->kind->name, field.kind->name, needs);
    return succeeded(library->write(object, field.kind->field, array->values, npy_count(array)),
                     world->context, why);
}

bool field_load(struct world *world, named_field field, const char *path, problem *why)
{
    npy_array array = {0};
    if (!npy_load(path, &array, why))
        return false;
    bool ok = write_array(world, field, &array, why);
    if (!ok)
        problem_place(why, "%s", path);
    else if (field.kind->loaded)
        field.kind->loaded(world_effect(world, field.owner->kind));
    free(array.values);
    return ok;
}

bool stats_write(struct world *world, FILE *stream, problem *why)
{
    struct stats_line line;
    stats_line_start(&line, world_time(world));
    bool ok = true;
    EACH_PRESENT_EFFECT (effect, world)
        ok = ok && (!effect->type->add_stats || effect->type->add_stats(effect, &line, why));
    return stats_line_finish(&line, ok ? stream : NULL, why) && ok;
}
