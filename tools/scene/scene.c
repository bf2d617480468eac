#include "scene/scene.h"

#include "core/dynamic_array.h"
#include "core/text.h"
#include "io/files.h"
#include "scene/settings.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static int index_of(const struct scene *scene, const section_kind *kind)
{
    int index = 0;
    while (index < scene->schema.count - 1 && scene->schema.kinds[index] != kind)
        index++;
    return index;
}

/* Up to `end`, which is NULL for all. */
static void free_files(scene_file *first, const scene_file *end)
{
    for (scene_file *file = first, *next; file != end; file = next) {
        next = file->next;
        free(file->path);
        free(file->picture.pixels);
        mesh_free(&file->mesh);
        free(file);
    }
}

static void free_fork(struct scene *fork)
{
    free_files(fork->files, fork->origin->files);
    for (int i = 0; i < fork->count; i++) {
        if (i >= fork->origin->count)
            section_destroy(fork->sections[i]);
        else if (fork->sections[i] != fork->origin->sections[i])
            free(fork->sections[i]);
    }
}

static void free_original(struct scene *scene)
{
    for (int i = 0; i < scene->count; i++)
        section_destroy(scene->sections[i]);
    for (int i = 0; i < scene->keyframe_count; i++)
        free(scene->keyframes[i].target_name);
    free_files(scene->files, NULL);
    free(scene->keyframes);
    free(scene->by_name);
    free(scene->path);
}

void scene_free(struct scene *scene)
{
    (scene->origin ? free_fork : free_original)(scene);
    free(scene->sections);
    *scene = (struct scene){0};
}

static void link_section(struct scene *scene, struct section *section)
{
    int index = index_of(scene, section->kind);
    struct section *last = scene->lists[index].last;
    section->next = NULL;
    section->ordinal = last ? last->ordinal + 1 : 0;
    if (last)
        last->next = section;
    else
        scene->lists[index].first = section;
    scene->lists[index].last = section;
}

/* The settings are copied too, since the toy chooses the step and a recording's duration. */
static bool is_copied(const struct scene *scene, const section_kind *kind)
{
    return kind->is_live || scene->lists[index_of(scene, kind)].is_keyed ||
           kind == scene->schema.kinds[0];
}

bool scene_fork(struct scene *fork, const struct scene *origin, problem *why)
{
    *fork = *origin;
    fork->origin = origin;
    fork->count = 0;
    fork->sections = malloc((size_t)origin->capacity * sizeof(struct section *));
    if (!fork->sections)
        return FAIL_MEMORY(why);
    for (int i = 0; i < fork->schema.count; i++) {
        if (is_copied(fork, fork->schema.kinds[i]))
            fork->lists[i].first = fork->lists[i].last = NULL;
    }
    for (; fork->count < origin->count; fork->count++) {
        struct section *section = origin->sections[fork->count];
        if (is_copied(fork, section->kind)) {
            section = section_copy(section);
            if (!section)
                return FAIL_MEMORY(why);
            link_section(fork, section);
        }
        fork->sections[fork->count] = section;
    }
    return true;
}

static bool reserve_section(struct scene *scene, problem *why)
{
    if (scene->count == MAX_SECTIONS)
        return FAIL(why, EXIT_INPUT, "a scene may have at most %d sections", MAX_SECTIONS);
    return ARRAY_RESERVE(scene->sections, scene->capacity, scene->count + 1) || FAIL_MEMORY(why);
}

void *scene_add(struct scene *scene, const section_kind *kind, const char *name, problem *why)
{
    if (!reserve_section(scene, why))
        return NULL;
    struct section *section = section_create(kind, name);
    if (!section) {
        problem_set_out_of_memory(why);
        return NULL;
    }
    scene->sections[scene->count++] = section;
    link_section(scene, section);
    return section;
}

void scene_remove_last(struct scene *scene)
{
    struct section *section = scene->sections[--scene->count];
    int index = index_of(scene, section->kind);
    scene->lists[index].first = scene->lists[index].last = NULL;
    section_destroy(section);
}

void scene_mark_keyed(struct scene *scene, const section_kind *kind)
{
    scene->lists[index_of(scene, kind)].is_keyed = true;
}

const void *scene_first(const struct scene *scene, const section_kind *kind)
{
    return scene->lists[index_of(scene, kind)].first;
}

void *scene_edit(struct scene *scene, const section_kind *kind)
{
    return scene->lists[index_of(scene, kind)].first;
}

static int compare_name(const struct section *section, const section_kind *kind, const char *name)
{
    return section->kind != kind ? strcmp(section->kind->name, kind->name)
                                 : strcasecmp(section->name, name);
}

static int compare_entries(const void *first, const void *second)
{
    struct section **a = *(struct section * *const *)first;
    struct section **b = *(struct section * *const *)second;
    int order = compare_name(*a, (*b)->kind, (*b)->name);
    return order ? order : (a > b) - (a < b);
}

bool scene_index_names(struct scene *scene, problem *why)
{
    size_t count = (size_t)scene->count;
    struct section ***sorted = malloc((count + 1) * sizeof *sorted);
    scene->by_name = malloc((count + 1) * sizeof *scene->by_name);
    bool ok = (sorted && scene->by_name) || FAIL_MEMORY(why);
    for (size_t i = 0; ok && i < count; i++)
        sorted[i] = &scene->sections[i];
    if (ok)
        qsort((void *)sorted, count, sizeof *sorted, compare_entries);
    for (size_t i = 0; ok && i < count; i++) {
        const struct section *again = *sorted[i];
        scene->by_name[scene->indexed_count++] = (int)(sorted[i] - scene->sections);
        if (i > 0 && compare_name(*sorted[i - 1], again->kind, again->name) == 0)
            ok = REFUSE(scene, again, "", why, "[%s%s%.60s] is repeated: line %d already has it",
                        again->kind->name, *again->name ? " " : "", again->name,
                        (*sorted[i - 1])->place);
    }
    free((void *)sorted);
    return ok;
}

static struct section *find_named(const struct scene *scene, const section_kind *kind,
                                  const char *name)
{
    for (int low = 0, high = scene->indexed_count; low < high;) {
        int middle = (low + high) / 2;
        struct section *section = scene->sections[scene->by_name[middle]];
        int order = compare_name(section, kind, name);
        if (order == 0)
            return section;
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    for (int i = scene->indexed_count; i < scene->count; i++) {
        if (scene->sections[i]->kind == kind && strcasecmp(scene->sections[i]->name, name) == 0)
            return scene->sections[i];
    }
    return NULL;
}

const void *scene_find(const struct scene *scene, const section_kind *kind, const char *name)
{
    return find_named(scene, kind, name);
}

void *scene_edit_named(struct scene *scene, const section_kind *kind, const char *name)
{
    return find_named(scene, kind, name);
}

int scene_count(const struct scene *scene, const section_kind *kind)
{
    const struct section *last = scene->lists[index_of(scene, kind)].last;
    return last ? last->ordinal + 1 : 0;
}

const struct section *scene_first_3d(const struct scene *scene)
{
    for (int i = 0; i < scene->schema.count; i++) {
        if (kind_is_3d(scene->schema.kinds[i]) && scene->lists[i].first)
            return scene->lists[i].first;
    }
    return NULL;
}

bool scene_is_transparent(const struct scene *scene)
{
    const stage_section *stage = scene_first(scene, &STAGE_SECTION);
    if (stage && stage->params.transparent)
        return true;
    for (int i = 0; i < scene->schema.count; i++) {
        const struct section *section = scene->lists[i].first;
        if (section && (section->kind->is_opaque ? section->kind->is_opaque(scene, section)
                                                 : kind_is_3d(section->kind)))
            return false;
    }
    return true;
}

bool scene_reads(const struct scene *scene, const char *path)
{
    bool found = same_file(scene->path, path);
    for (const scene_file *file = scene->files; file && !found; file = file->next)
        found = same_file(file->path, path);
    return found;
}

const section_kind *schema_find(const scene_schema *schema, const char *name)
{
    for (int i = 0; i < schema->count; i++) {
        if (strcasecmp(schema->kinds[i]->name, name) == 0)
            return schema->kinds[i];
    }
    return NULL;
}

void schema_list(const scene_schema *schema, bool (*matches)(const section_kind *kind),
                 bool in_brackets, char *text, size_t capacity)
{
    char words[MAX_SECTION_KINDS][32];
    const char *names[MAX_SECTION_KINDS + 1] = {0};
    for (int i = 0, count = 0; i < schema->count; i++) {
        snprintf(words[i], sizeof words[i], in_brackets ? "[%s]" : "%s", schema->kinds[i]->name);
        if (!matches || matches(schema->kinds[i]))
            names[count++] = words[i];
    }
    tarn_list_names(names, text, capacity);
}

bool scene_blame(const struct scene *scene, int place, problem *why)
{
    if (place < 0)
        problem_place(why, "--set %.200s", scene->overrides[-1 - place]);
    else
        problem_place(why, "%s:%d", scene->path, place > 0 ? place : 1);
    return false;
}

void scene_warn(const struct scene *scene, int place, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    problem warning;
    problem_set(&warning, EXIT_DONE, "warning: %s", text);
    scene_blame(scene, place, &warning);
    problem_print(&warning);
}

bool scene_blame_key(const struct scene *scene, const struct section *section, const char *key,
                     problem *why)
{
    int place = section_key_place(section, key);
    return scene_blame(scene, place ? place : section->place, why);
}
