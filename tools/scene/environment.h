/* [environment]: the scene's sun and sky, or its panorama; and [point_light].
 *
 * Each effect that is drawn in 3D has the same keys for a plain sky. On the first section of a kind
 * they are another name for the environment's. A section keeps a value of its own only where the
 * file gives two different ones; for every other key it follows the environment. */
#ifndef TARN_SCENE_ENVIRONMENT_H
#define TARN_SCENE_ENVIRONMENT_H

#include "scene/settings.h"

#include <tarn/light.h>

typedef struct environment_section {
    struct section base;
    environment_params params;
    section_text file;
} environment_section;

typedef struct point_light_section {
    struct section base;
    tarn_point_light params;
} point_light_section;

extern const section_kind ENVIRONMENT_SECTION, POINT_LIGHT_SECTION;

/* Whether the section takes this key from the environment. */
bool environment_sets(const struct section *section, const section_key *key);

/* Copies the environment's values into the keys that it sets. */
void environment_apply(const struct scene *scene, struct section *section);

#endif
