#include "scene/load.h"

#include "core/text.h"
#include "io/folder.h"
#include "scene/complete.h"
#include "scene/environment.h"
#include "scene/ini.h"
#include "scene/keyframes.h"
#include "scene/limits.h"
#include "scene/poses.h"
#include "scene/value.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

scene_schema schema_with(const section_kind *const *kinds, int count)
{
    const section_kind *const after[] = {&POSE_SECTION,  &HOLD_SECTION,        &CAMERA_SECTION,
                                         &STAGE_SECTION, &ENVIRONMENT_SECTION, &POINT_LIGHT_SECTION,
                                         &KEY_SECTION,   &TEST_SECTION,        &CHECKPOINT_SECTION};
    scene_schema schema = {{&SETTINGS_SECTION}, 1};
    for (int i = 0; i < count + COUNT_OF(after); i++)
        schema.kinds[schema.count++] = i < count ? kinds[i] : after[i - count];
    return schema;
}

static const section_kind *find_kind(const scene_schema *schema, const char *word, const char *name,
                                     problem *why)
{
    const section_kind *kind = schema_find(schema, word);
    if (kind && (kind->is_named || !*name))
        return kind;
    suggestion nearest = {0};
    for (int i = 0; i < schema->count; i++)
        suggestion_consider(&nearest, word, schema->kinds[i]->name);
    char all[512];
    schema_list(schema, NULL, false, all, sizeof all);
    if (kind)
        problem_set(why, EXIT_INPUT, "[%s] takes no name, and has '%.60s'", kind->name, name);
    else if (nearest.name)
        problem_set(why, EXIT_INPUT, "there is no section [%.60s]; did you mean [%s]?", word,
                    nearest.name);
    else
        problem_set(why, EXIT_INPUT, "there is no section [%.60s]; allowed is %s", word, all);
    return NULL;
}

/* A path in a file is relative to that file, and one on the command line to where the user is. */
static char *locate(const struct scene *scene, const char *path, int place)
{
    if (strncmp(path, SHIPPED_PREFIX, strlen(SHIPPED_PREFIX)) == 0) {
        char *beside = path_beside(scene->path, path);
        bool is_users = beside && file_exists(beside);
        free(beside);
        if (!is_users && !file_exists(path))
            return shipped_path(path + strlen(SHIPPED_PREFIX));
    }
    return place < 0 && file_exists(path) ? strdup(path) : path_beside(scene->path, path);
}

/* `none` is no file, unless there is one of that name. */
static bool set_text(const struct scene *scene, struct section *section, const section_key *key,
                     const char *value, int place, problem *why)
{
    if (!*value)
        return FAIL(why, EXIT_INPUT, "%s has no value", key->name);
    section_text *text = section_edit_member(section, key->offset);
    bool is_path = key->text->kind != TEXT_NAME;
    free(text->text);
    text->text = is_path ? locate(scene, value, place) : strdup(value);
    if (!text->text)
        return FAIL_MEMORY(why);
    if (is_path && strcasecmp(value, "none") == 0 && !file_exists(text->text)) {
        free(text->text);
        text->text = NULL;
    }
    return true;
}

static bool set_key(struct scene *scene, struct section *section, const char *name,
                    const char *value, int place, problem *why)
{
    const section_kind *kind = section->kind;
    if (kind == &KEY_SECTION && strchr(name, '.'))
        return keyframes_add(scene, section, name, value, place, why);
    section_key key;
    if (!section_find_key(kind, name, &key, why))
        return false;
    if (place > 0 && section_place_at(section, key.index))
        return FAIL(why, EXIT_INPUT, "%s.%s is repeated: line %d already sets it", kind->name,
                    key.name, section_place_at(section, key.index));

    section_set_place(section, key.index, place);
    if (!key.row)
        return set_text(scene, section, &key, value, place, why);
    if (value_parse(kind->name, key.row, value, section_edit_member(section, key.offset), why))
        return true;
    scene_explain_mistaken_kind(scene, kind, why);
    return false;
}

static struct section *add_section(struct scene *scene, const section_kind *kind, const char *name,
                                   int place, problem *why)
{
    struct section *section = scene_add(scene, kind, name, why);
    if (section)
        section->place = place;
    return section;
}

static bool read_line(void *user, const ini_line *line, problem *why)
{
    struct scene *scene = user;
    if (line->key && scene->count == 0)
        return FAIL(why, EXIT_INPUT, "'%.60s' stands before any [section]", line->key);
    if (line->key)
        return set_key(scene, scene->sections[scene->count - 1], line->key, line->value,
                       line->number, why);

    char *name = line->section + strcspn(line->section, " \t");
    if (*name)
        *name++ = '\0';
    name = ini_trim(name);
    const section_kind *kind = find_kind(&scene->schema, line->section, name, why);
    return kind && add_section(scene, kind, name, line->number, why);
}

/* An override whose name is left out or misspelt adds a section, where one of the file's was meant.
 */
static void warn_of_near_name(const struct scene *scene, const section_kind *kind, const char *name,
                              const char *key, int place)
{
    suggestion nearest = {0};
    for (const struct section *other = scene_first(scene, kind); other; other = other->next) {
        if (other->place < 0 || !*other->name)
            continue;
        if (*name)
            suggestion_consider(&nearest, name, other->name);
        else if (!nearest.name)
            nearest.name = other->name;
    }
    if (nearest.name && nearest.distance < strlen(nearest.name))
        scene_warn(scene, place, "it adds another [%s]; to change [%s %.60s], set %s.%.60s.%.60s",
                   kind->name, kind->name, nearest.name, kind->name, nearest.name, key);
}

/* `text` is "section.key=value" or "section.name.key=value", and is overwritten. */
static bool apply_override(struct scene *scene, char *text, int place, problem *why)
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

    const section_kind *kind = find_kind(&scene->schema, ini_trim(text), name, why);
    struct section *section = kind ? scene_edit_named(scene, kind, name) : NULL;
    if (kind && !section) {
        warn_of_near_name(scene, kind, name, key, place);
        section = add_section(scene, kind, name, place, why);
    }
    return section && set_key(scene, section, ini_trim(key), ini_trim(value), place, why);
}

bool scene_parse(struct scene *scene, scene_schema schema, const char *path, file_bytes *file,
                 const char *const *overrides, problem *why)
{
    *scene = (struct scene){.path = strdup(path), .overrides = overrides, .schema = schema};
    if (!scene->path)
        return FAIL_MEMORY(why);
    if (!ini_parse(path, file, read_line, scene, why))
        return false;
    for (int i = 0; overrides && overrides[i]; i++) {
        char *text = strdup(overrides[i]);
        bool ok = text ? apply_override(scene, text, -1 - i, why) : FAIL_MEMORY(why);
        free(text);
        if (!ok)
            return scene_blame(scene, -1 - i, why);
    }
    return scene_complete(scene, why) && scene_check_limits(scene, why);
}

void scene_list_shipped(char *text, size_t capacity)
{
    char *folder = shipped_path("scenes");
    name_list entries = {0};
    problem ignored;
    if (folder)
        folder_list(folder, &entries, &ignored);
    const char *names[64] = {"none"};
    for (int i = 0, count = 0; i < entries.count && count < COUNT_OF(names) - 1; i++) {
        if (path_ends_with(entries.names[i], ".ini")) {
            *strrchr(entries.names[i], '.') = '\0';
            names[count++] = entries.names[i];
        }
    }
    tarn_list_names(names, text, capacity);
    name_list_free(&entries);
    free(folder);
}

/* A file of that name wins over a shipped scene. */
static char *find_scene(const char *name, problem *why)
{
    bool is_path = strpbrk(name, "/.\\") || (file_exists(name) && !is_folder(name));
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

bool scene_load(struct scene *scene, scene_schema schema, const char *name,
                const char *const *overrides, problem *why)
{
    *scene = (struct scene){0};
    file_bytes file = {0};
    char *path = find_scene(name, why);
    bool ok = path && file_read(path, MAX_SCENE_FILE, &file, why) &&
              scene_parse(scene, schema, path, &file, overrides, why);
    free(file.bytes);
    free(path);
    return ok;
}
