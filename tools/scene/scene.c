/* From a scene file's lines, and from --set, to sections. */
#include "scene/scene.h"

#include "scene/ini.h"
#include "scene/keyframes.h"
#include "scene/value.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void free_section(section *it)
{
    if (!it)
        return;
    free(it->name);
    free(it->parts[0]);
    free(it->parts[1]);
    for (int i = 0; i < MAX_SECTION_TEXTS; i++) {
        free(it->texts[i].text);
        free(it->texts[i].picture.pixels);
        mesh_free(&it->texts[i].mesh);
    }
    free(it);
}

void scene_truncate(scene *it, int count)
{
    while (it->count > count) {
        section *last = it->sections[--it->count];
        if (last->type < FIRST_NAMED_SECTION)
            it->single[last->type] = NULL;
        free_section(last);
    }
}

void scene_free(scene *it)
{
    scene_truncate(it, 0);
    free(it->sections);
    for (int i = 0; i < it->keyed_count; i++)
        free(it->keyed[i].target_name);
    free(it->keyed);
    free(it->path);
    *it = (scene){0};
}

static section *create_section(section_type type, const char *name)
{
    section_key keys[MAX_SECTION_KEYS];
    section *it = calloc(1, sizeof *it + (size_t)section_keys(type, keys) * sizeof(int));
    if (!it)
        return NULL;
    it->type = type;
    it->name = strdup(name);
    bool ok = it->name != NULL;
    for (int i = 0; ok && i < 2 && SECTION_KINDS[type].tables[i]; i++) {
        const tarn_param_table *table = SECTION_KINDS[type].tables[i]();
        it->parts[i] = malloc(table->struct_size);
        ok = it->parts[i] != NULL;
        if (ok)
            tarn_params_init(table, it->parts[i], table->struct_size);
    }
    if (!ok)
        free_section(it);
    return ok ? it : NULL;
}

static bool make_room(scene *it, problem *why)
{
    if (it->count == MAX_SECTIONS)
        return FAIL(why, EXIT_INPUT, "a scene may have at most %d sections", MAX_SECTIONS);
    if (it->count < it->capacity)
        return true;
    int capacity = 2 * it->capacity + 16;
    section **grown = realloc(it->sections, (size_t)capacity * sizeof(section *));
    if (!grown)
        return FAIL_MEMORY(why);
    it->sections = grown;
    it->capacity = capacity;
    return true;
}

section *scene_add(scene *it, section_type type, const char *name, problem *why)
{
    if (!make_room(it, why))
        return NULL;
    section *added = create_section(type, name);
    if (!added) {
        problem_set(why, EXIT_MACHINE, "out of memory");
        return NULL;
    }
    it->sections[it->count++] = added;
    it->obstacle_count += type == SECTION_OBSTACLE;
    it->bottle_count += type == SECTION_BOTTLE;
    if (type < FIRST_NAMED_SECTION)
        it->single[type] = added;
    return added;
}

int section_place(const section *it, const char *key)
{
    section_key keys[MAX_SECTION_KEYS];
    for (int i = section_keys(it->type, keys) - 1; i >= 0; i--) {
        if (strcmp(keys[i].name, key) == 0)
            return it->key_places[i];
    }
    return 0;
}

section *scene_find(const scene *it, section_type type, const char *name)
{
    for (int i = 0; i < it->count; i++) {
        if (it->sections[i]->type == type && strcasecmp(it->sections[i]->name, name) == 0)
            return it->sections[i];
    }
    return NULL;
}

bool scene_reads(const scene *it, const char *path)
{
    bool found = same_file(it->path, path);
    for (int i = 0; i < it->count && !found; i++) {
        const section *each = it->sections[i];
        for (int k = 0; k < MAX_SECTION_TEXTS; k++)
            found = found || (SECTION_KINDS[each->type].texts[k].kind != TEXT_NAME &&
                              same_file(each->texts[k].text, path));
    }
    return found;
}

bool scene_blame(const scene *it, int place, problem *why)
{
    if (place < 0)
        problem_place(why, "--set %.200s", it->overrides[-1 - place]);
    else
        problem_place(why, "%s:%d", it->path, place > 0 ? place : 1);
    return false;
}

static bool find_type(const char *word, const char *name, section_type *type, problem *why)
{
    suggestion nearest = {0};
    const char *names[SECTION_TYPE_COUNT + 1] = {0};
    for (int i = 0; i < SECTION_TYPE_COUNT; i++) {
        names[i] = SECTION_KINDS[i].name;
        if (strcasecmp(word, names[i]) == 0) {
            *type = (section_type)i;
            return i >= FIRST_NAMED_SECTION || !*name ||
                   FAIL(why, EXIT_INPUT, "[%s] takes no name, and has '%.60s'", names[i], name);
        }
    }
    for (int i = 0; i < SECTION_TYPE_COUNT; i++)
        suggestion_consider(&nearest, word, names[i]);
    if (nearest.name)
        return FAIL(why, EXIT_INPUT, "there is no section [%.60s]; did you mean [%s]?", word,
                    nearest.name);
    char all[512];
    names_list(names, all, sizeof all);
    return FAIL(why, EXIT_INPUT, "there is no section [%.60s]; allowed is %s", word, all);
}

/* A path in a file is relative to that file, and one on the command line to where the user is. */
static bool set_text(const scene *owner, section *it, int index, const char *value, int place,
                     problem *why)
{
    const text_key *key = &SECTION_KINDS[it->type].texts[index];
    if (!*value)
        return FAIL(why, EXIT_INPUT, "%s has no value", key->key);
    bool stays = key->kind == TEXT_NAME || (place < 0 && file_exists(value));
    free(it->texts[index].text);
    it->texts[index].text = stays ? strdup(value) : path_beside(owner->path, value);
    return it->texts[index].text || FAIL_MEMORY(why);
}

static bool set_key(scene *owner, section *it, const char *key, const char *value, int place,
                    problem *why)
{
    if (it->type == SECTION_KEY && strchr(key, '.'))
        return keyframes_add(owner, it, key, value, place, why);
    const char *kind = SECTION_KINDS[it->type].name;
    section_key found;
    int index = section_find_key(it->type, key, &found, why);
    if (index < 0)
        return false;
    if (place > 0 && it->key_places[index])
        return FAIL(why, EXIT_INPUT, "%s.%s is repeated: line %d already sets it", kind, found.name,
                    it->key_places[index]);

    it->key_places[index] = place;
    if (!found.row)
        return set_text(owner, it, found.part, value, place, why);
    bool ok = value_parse(kind, found.row, value, it->parts[found.part], why);
    if (!ok && it->type == SECTION_EMITTER && owner->single[SECTION_SPH])
        problem_set(why, EXIT_INPUT, "[emitter] is for [fluid]; a tank's emitter is a [spout]");
    return ok;
}

static bool read_line(void *user, const ini_line *line, problem *why)
{
    scene *it = user;
    if (line->key && it->count == 0)
        return FAIL(why, EXIT_INPUT, "'%.60s' stands before any [section]", line->key);
    if (line->key)
        return set_key(it, it->sections[it->count - 1], line->key, line->value, line->number, why);

    char *name = line->section + strcspn(line->section, " \t");
    if (*name)
        *name++ = '\0';
    name = ini_trim(name);
    section_type type;
    section *added =
        find_type(line->section, name, &type, why) ? scene_add(it, type, name, why) : NULL;
    if (added)
        added->place = line->number;
    return added != NULL;
}

/* `text` is "section.key=value" or "section.name.key=value", and is overwritten. */
static bool apply_override(scene *it, char *text, int place, problem *why)
{
    char *value = strchr(text, '=');
    if (value)
        *value++ = '\0';
    /* A keyframe's own keys have a dot in them: key.NAME.camera.yaw. */
    char *key = strncasecmp(text, "key.", 4) == 0 ? strchr(text + 4, '.') : strrchr(text, '.');
    if (!value || !key)
        return FAIL(why, EXIT_INPUT, "it must have the form section.key=value");
    *key++ = '\0';
    char *name = text + strcspn(text, ".");
    if (*name)
        *name++ = '\0';

    section_type type;
    if (!find_type(ini_trim(text), name, &type, why))
        return false;
    section *target = scene_find(it, type, name);
    if (!target) {
        target = scene_add(it, type, name, why);
        if (!target)
            return false;
        target->place = place;
    }
    return set_key(it, target, ini_trim(key), ini_trim(value), place, why);
}

bool scene_parse(scene *it, const char *path, file_bytes *file, const char *const *overrides,
                 problem *why)
{
    *it = (scene){.path = strdup(path), .overrides = overrides};
    if (!it->path)
        return FAIL_MEMORY(why);
    if (!ini_parse(path, file, read_line, it, why))
        return false;
    for (int i = 0; overrides && overrides[i]; i++) {
        char *text = strdup(overrides[i]);
        bool ok = text ? apply_override(it, text, -1 - i, why) : FAIL_MEMORY(why);
        free(text);
        if (!ok)
            return scene_blame(it, -1 - i, why);
    }
    return scene_complete(it, why) && keyframes_complete(it, why);
}

static int is_scene_file(const struct dirent *entry)
{
    return path_ends_with(entry->d_name, ".ini");
}

void scene_list_shipped(char *text, size_t capacity)
{
    char *folder = shipped_path("scenes");
    struct dirent **entries = NULL;
    int count = folder ? scandir(folder, &entries, is_scene_file, alphasort) : 0;
    const char *names[64] = {"none"};
    for (int i = 0; i < count && i < 63; i++) {
        *strrchr(entries[i]->d_name, '.') = '\0';
        names[i] = entries[i]->d_name;
    }
    names_list(names, text, capacity);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    free(folder);
}

/* A file of that name wins over a shipped scene. */
static char *find_scene(const char *name, problem *why)
{
    bool is_path = strpbrk(name, "/.") || (file_exists(name) && !is_folder(name));
    char *below = string_format("scenes/%s.ini", name);
    char *path = is_path ? strdup(name) : below ? shipped_path(below) : NULL;
    free(below);
    if (path && (is_path || file_exists(path)))
        return path;

    char shipped[256];
    scene_list_shipped(shipped, sizeof shipped);
    problem_set(why, EXIT_INPUT, "there is no scene '%.200s'; give a file, or %s", name, shipped);
    free(path);
    return NULL;
}

bool scene_load(scene *it, const char *name, const char *const *overrides, problem *why)
{
    *it = (scene){0};
    file_bytes file = {0};
    char *path = find_scene(name, why);
    bool ok = path && file_read(path, MAX_SCENE_FILE, &file, why) &&
              scene_parse(it, path, &file, overrides, why);
    free(file.bytes);
    free(path);
    return ok;
}
