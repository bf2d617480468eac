#include "scene/complete.h"

#include "scene/environment.h"
#include "scene/event.h"
#include "scene/keyframes.h"
#include "scene/limits.h"
#include "scene/poses.h"

#include <stdlib.h>
#include <string.h>

void scene_explain_mistaken_kind(const struct scene *scene, const section_kind *kind, problem *why)
{
    for (int i = 0; i < scene->schema.count; i++) {
        const section_kind *meant = scene->schema.kinds[i];
        if (key_is_listed(meant->mistaken_for, kind->name) && scene_first(scene, meant->needs) &&
            !scene_first(scene, kind->needs))
            problem_set(why, EXIT_INPUT, "[%s] is for [%s]; the %s of [%s] is a [%s]", kind->name,
                        kind->needs->name, kind->name, meant->needs->name, meant->name);
    }
}

static bool is_drawn(const section_kind *kind)
{
    return kind->is_drawn;
}

static bool validate_sections(const struct scene *scene, problem *why)
{
    for (int i = 0; i < scene->count; i++) {
        const struct section *section = scene->sections[i];
        const section_kind *kind = section->kind;
        if (kind->needs && !scene_first(scene, kind->needs)) {
            problem_set(why, EXIT_INPUT, "[%s] needs a [%s] section", kind->name,
                        kind->needs->name);
            scene_explain_mistaken_kind(scene, kind, why);
            return scene_blame(scene, section->place, why);
        }
        if (kind->limit > 0 && section->ordinal >= kind->limit)
            return REFUSE(scene, section, "", why, "a scene may have at most %d %ss", kind->limit,
                          kind->name);
    }
    return true;
}

static bool validate_not_empty(const struct scene *scene, problem *why)
{
    for (int i = 0; i < scene->schema.count; i++) {
        if (scene->lists[i].first && is_drawn(scene->schema.kinds[i]))
            return true;
    }
    char kinds[256];
    schema_list(&scene->schema, is_drawn, true, kinds, sizeof kinds);
    problem_set(why, EXIT_INPUT, "the scene has nothing in it: add %s", kinds);
    return scene_blame(scene, 1, why);
}

static bool add_implied_sections(struct scene *scene, problem *why)
{
    const section_kind *const implied[] = {&SETTINGS_SECTION, &CAMERA_SECTION, &STAGE_SECTION,
                                           &ENVIRONMENT_SECTION};
    int count = scene_first_3d(scene) ? COUNT_OF(implied) : 1;
    for (int i = 0; i < count; i++) {
        if (!scene_first(scene, implied[i]) && !scene_add(scene, implied[i], "", why))
            return false;
    }
    return true;
}

/* The files that a mesh refers to are inputs too, which no output may overwrite. */
static bool add_other_files(struct scene *scene, const triangle_mesh *mesh, problem *why)
{
    for (int i = 0; i < mesh->other_file_count; i++) {
        scene_file *file = calloc(1, sizeof *file);
        if (!file)
            return FAIL_MEMORY(why);
        *file = (scene_file){os_real_path(mesh->other_files[i]), TEXT_NAME, .next = scene->files};
        scene->files = file;
        if (!file->path)
            return FAIL(why, EXIT_INPUT, "cannot find %s", mesh->other_files[i]);
    }
    return true;
}

static const scene_file *load_file(struct scene *scene, const char *path, text_kind kind,
                                   problem *why)
{
    char *absolute = os_real_path(path);
    for (const scene_file *file = scene->files; absolute && file; file = file->next) {
        if (file->kind == kind && strcmp(file->path, absolute) == 0) {
            free(absolute);
            return file;
        }
    }
    scene_file *file = calloc(1, sizeof *file);
    if (!file) {
        free(absolute);
        problem_set_out_of_memory(why);
        return NULL;
    }
    /* A pipe has no absolute path. */
    *file = (scene_file){absolute ? absolute : strdup(path), kind, .next = scene->files};
    scene->files = file;
    bool ok = (file->path || FAIL_MEMORY(why)) &&
              (kind == TEXT_PICTURE    ? image_load(path, &file->picture, why)
               : kind == TEXT_PANORAMA ? image_load_panorama(path, &file->picture, why)
               : kind == TEXT_MESH     ? mesh_load(path, &file->mesh, why)
                                       : mesh_load_with_materials(path, &file->mesh, why)) &&
              add_other_files(scene, &file->mesh, why) && scene_check_pictures(scene, why);
    return ok ? file : NULL;
}

static bool load_files(struct scene *scene, struct section *section, problem *why)
{
    for (int i = 0; i < MAX_SECTION_TEXTS && section->kind->texts[i].key; i++) {
        const text_key *key = &section->kind->texts[i];
        section_text *text = section_edit_member(section, key->offset);
        if (text->text && key->kind != TEXT_NAME &&
            !(text->file = load_file(scene, text->text, key->kind, why)))
            return scene_blame_key(scene, section, key->key, why);
    }
    return true;
}

/* A point of the domain that is not given is its middle. */
static void default_position(const struct scene *scene, struct section *section)
{
    const tarn_param *row = tarn_param_find(section->kind->tables[0].get(), "position");
    void *params = section_edit_member(section, section->kind->tables[0].offset);
    for (uint32_t i = 0; row && row->count == 2 && !section_gives(section, "position") && i < 2;
         i++)
        tarn_param_set(row, params, i, scene->domain[i] / 2);
}

bool scene_complete_section(struct scene *scene, struct section *section, problem *why)
{
    const section_kind *kind = section->kind;
    if (!load_files(scene, section, why) ||
        (kind->timing && !event_complete(scene, (event_section *)section, why)))
        return false;
    default_position(scene, section);
    if (kind->derive)
        kind->derive(scene, section);
    return !kind->complete || kind->complete(scene, section, why);
}

void scene_derive(const struct scene *scene, struct section *section)
{
    if (section->kind->derive)
        section->kind->derive(scene, section);
    environment_apply(scene, section);
}

bool scene_complete(struct scene *scene, problem *why)
{
    if (!scene_index_names(scene, why) || !validate_sections(scene, why) ||
        !add_implied_sections(scene, why) || !keyframes_link(scene, false, why))
        return false;
    for (int i = 0; i < scene->schema.count; i++) {
        for (struct section *section = scene->lists[i].first; section; section = section->next) {
            if (!scene_complete_section(scene, section, why))
                return false;
        }
    }
    poses_warn_of_overrides(scene);
    return validate_not_empty(scene, why) && keyframes_link(scene, true, why);
}
