/* The sun's shadows: a depth map of what is opaque, and a transmittance map of the volumes. Both
 * look along the sun's ray, and each is cropped to what casts into it. renderer/shadow.glsl reads
 * them. */
#ifndef TARN_RENDERER_SHADOWS_H
#define TARN_RENDERER_SHADOWS_H

#include "geometry/aabb.h"
#include "renderer/pass.h"

#define MIN_SUN_ELEVATION_SINE \
    0.05f /* the sine of its height: lower, and shadows would have no end */

/* What a set asks of them. */
typedef struct shadow_fit {
    aabb ground;       /* what the depth map covers at least, as if the sun were overhead */
    float penumbra[2]; /* the least and the most, in metres */
    float margin;      /* the transmittance maps' radius, over that of the volumes' bounds */
    float blur;        /* of the sun's transmittance map, as a fraction of it */
    vec3s beam_shear;  /* moves a point under water, for each metre of depth, onto the unbent ray */
} shadow_fit;

typedef struct transmittance_map {
    gpu_field texels;
    mat4s from_world;
} transmittance_map;

typedef struct shadow_maps {
    gpu_canvas depth;
    gpu_canvas moving;     /* where the scenery is baked, this has all else */
    int32_t has_moving;    /* casters in that */
    int64_t baked_version; /* of the scenery in `depth` */
    mat4s world_to_depth;
    transmittance_map sun, sky; /* the second looks straight down, for ambient occlusion */
    shadow_fit fit;
    gpu_input inputs[13];
} shadow_maps;

struct render_stage;

shadow_maps shadows_create(gpu_pool *pool, int depth_texels, bool has_volumes, bool with_sky,
                           bool is_baked);

/* For a subject on level ground. What is opaque gets the same penumbra as the volumes. */
shadow_fit shadows_fit_level_ground(aabb subject, float margin, float blur);

void shadows_fit(struct render_stage *stage, shadow_fit fit);

/* Draws the maps that there are, and sets their inputs. */
tarn_status shadows_draw(struct render_stage *stage);

#endif
