/* What surrounds bottles and tanks in our scenes: a table in a dim room, or a tiled floor under the
 * sky. It is their host. Its light is that of the tank, or else of the first bottle. */
#ifndef TARN_RENDERER_STUDIO_H
#define TARN_RENDERER_STUDIO_H

#include "geometry/pose.h"
#include "io/image.h"
#include "renderer/settings.h"

#include <tarn/bottle.h>
#include <tarn/sph.h>

typedef struct studio_bottle {
    tarn_bottle *liquid;
    const pose *place;
    bool is_built_in;
} studio_bottle;

typedef struct studio_contents {
    vec3s low, high; /* of all that happens. The floor is at the bottom */
    studio_bottle *bottles;
    int bottle_count;
    tarn_sph *sph; /* or NULL */
    const pose *tank;
    tarn_collider colliders[TARN_SPH_MAX_COLLIDERS];
    int collider_count;
} studio_contents;

typedef struct studio studio;

/* Call these two between tarn_context_begin and _end. A failure is the context's error. `floor` may
 * have no pixels, for the built-in one. */
studio *studio_create(tarn_context *context, bool is_outdoors, const image *floor);
tarn_status studio_draw(studio *it, const studio_contents *contents, const stage_camera *camera,
                        const stage_params *params, const tarn_view *target);

void studio_destroy(studio *it);

/* How far the cork of a built-in shape stands above its glass. */
float studio_cork_height(const tarn_bottle_params *params);

/* Sets the view's matrices, for its viewport. */
void studio_aim(const stage_camera *camera, const studio_contents *contents, tarn_view *view);

#endif
