/* From a scene file and --set to a complete scene. */
#ifndef TARN_SCENE_LOAD_H
#define TARN_SCENE_LOAD_H

#include "io/files.h"
#include "scene/scene.h"

#define MAX_SCENE_FILE ((size_t)256 << 20)
#define SHIPPED_PREFIX "tarn:" /* of a path below the folder of shipped files, wherever that is */

/* The sections that every scene may have, around `kinds`. */
scene_schema schema_with(const section_kind *const *kinds, int count);

/* `name` is a file or a shipped scene. `overrides` is a list of "section.key=value" that ends with
 * NULL, or NULL; it must outlive the scene. Free the scene even after a failure. */
bool scene_load(struct scene *scene, scene_schema schema, const char *name,
                const char *const *overrides, problem *why);

/* Likewise, from a file's bytes. */
bool scene_parse(struct scene *scene, scene_schema schema, const char *path, file_bytes *file,
                 const char *const *overrides, problem *why);

/* The shipped scenes' names, sorted, as "a, b or c". */
void scene_list_shipped(char *text, size_t capacity);

#endif
