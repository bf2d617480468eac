/* The renderer: one camera, one environment, one shadow map, one linear HDR target, and one tone
 * map. Each frame it is handed a description of what to draw, and keeps nothing of it. */
#ifndef TARN_RENDERER_RENDERER_H
#define TARN_RENDERER_RENDERER_H

#include "geometry/aabb.h"
#include "geometry/matrix.h"
#include "gpu/gpu.h"
#include "io/image.h"
#include "renderer/meshes/model.h"
#include "renderer/sets/land/landscape.h"
#include "renderer/sets/street.h"
#include "renderer/settings.h"

#include <tarn/light.h>
#include <tarn/water.h>

/* What stands around the liquid. Where effects ask for different ones, the last in this list wins.
 */
typedef enum set_kind {
    SET_NONE,
    SET_STREET, /* a flat picture, with no camera */
    SET_TABLE,
    SET_YARD,
    SET_BARE, /* only their shadows, on the frame's `background` or on nothing */
    SET_POOL,
    SET_LAND /* the water's own bed, in open country */
} set_kind;

static inline bool set_has_water(set_kind set)
{
    return set >= SET_POOL;
}

typedef enum prop_shape {
    PROP_BOX,         /* from -1 to 1 */
    PROP_SPHERE,      /* of radius 1 */
    PROP_TUBE,        /* of radius 1, and from -1 to 1 along y */
    PROP_CORK,        /* of radius 1, and from 0 to 1 along y */
    PROP_TILED_FLOOR, /* a tank's floor: from 0 to 1 along x and z, at y = 0. A pool has none */
    PROP_MODEL,       /* in the prop's `look` */

    /* The rest are in or on the water, and reach from -1 to 1. */
    PROP_BALL,
    PROP_BUOY,
    PROP_STONE,
    PROP_BLOCK,
    PROP_CRATE,
    PROP_BOAT,
    PROP_PETAL, /* the renderer keeps these two from under the ripples */
    PROP_LEAF,
    PROP_HULL, /* in the prop's `mesh`, at its own size */
    PROP_SHAPE_COUNT
} prop_shape;

/* Something opaque. Its material follows from its shape. */
typedef struct render_prop {
    prop_shape shape;
    mat4s model;
    float color[3]; /* sRGB */
    const gpu_mesh *mesh;
    model_look look;
} render_prop;

/* What a liquid refracts: a linear picture of all that is behind it, and that picture's depth.
 * Either is 0 if there is none. */
typedef struct render_background {
    uint32_t color, depth;
    int32_t quality; /* a stage_quality, that the liquid is to be drawn at */
    float defocus;   /* the lens's blur of what is far away */
} render_background;

/* A transparent liquid in the scene. These are drawn after what is opaque, the furthest first. */
typedef struct render_volume {
    void *object;
    mat4s model;
    aabb bounds;      /* in its own frame */
    int layer;        /* a lower one is drawn first, wherever it is */
    bool reads_depth; /* it is drawn in screen space, and so is not in the water's reflection */
    tarn_status (*draw)(void *object, const render_background *behind, const tarn_view *view);
    tarn_status (*draw_shadow)(void *object, const tarn_view *from_light);
    /* A shadow that is exact on a level floor; NULL if it has none. */
    tarn_status (*draw_caustics)(void *object, const tarn_view *from_light, float floor_height);
} render_volume;

/* A flat picture that fills the view. `draw` is NULL if there is none. */
typedef struct render_layer {
    void *object;
    bool is_transparent; /* it blends over the target, and needs no background */
    bool is_hdr;         /* a backdrop whose light may pass 1, and needs the tone map */
    /* `background` is a linear texture, or 0. */
    tarn_status (*draw)(void *object, uint32_t background, const tarn_view *view);
} render_layer;

typedef struct render_pool {
    tarn_water *water;
    tarn_water_inputs inputs; /* its dye and velocity */
    const tarn_obstacle *obstacles;
    const image *const *masks; /* one for each obstacle; NULL if it has none */
    int obstacle_count;
    int64_t mask_version; /* it changes whenever a mask's pixels do */
    landscape land;       /* for SET_LAND */
    int64_t bed_version;  /* it changes whenever the bed does */
    bool is_dug;          /* so the bed is no longer the landscape's */
} render_pool;

typedef struct render_frame {
    const camera_params *camera; /* these three are NULL if nothing is drawn in 3D */
    const stage_params *stage;
    const environment_params *environment;
    const image *tiles;      /* NULL, or with no pixels, for the built-in ones */
    const image *panorama;   /* NULL, or with no pixels, for the environment's `sky` */
    const image *background; /* for SET_BARE; NULL makes the picture transparent */
    tarn_point_light lamps[TARN_MAX_POINT_LIGHTS];
    int lamp_count;
    street_plan street;

    set_kind set;
    aabb bounds;      /* of the volumes, over all their poses; empty if there are none */
    render_pool pool; /* for a set that has water */

    render_prop *props;
    render_volume *volumes;
    int prop_count, volume_count;
    bool has_models; /* among the props */

    render_layer backdrop; /* behind everything: ink */
    render_layer overlay;  /* in front of everything, and refracts it: a wet pane */
} render_frame;

static inline bool frame_has_environment(const render_frame *frame)
{
    return frame->environment->sky != SKY_PLAIN || (frame->panorama && frame->panorama->pixels);
}

static inline bool frame_is_transparent(const render_frame *frame)
{
    return frame->set == SET_BARE && !frame->background;
}

/* NULL for a set with no water. */
static inline tarn_water *frame_water(const render_frame *frame)
{
    return set_has_water(frame->set) ? frame->pool.water : NULL;
}

/* The defaults, for a set with no water. */
static inline tarn_water_params frame_water_params(const render_frame *frame)
{
    tarn_water_params params = tarn_water_defaults();
    if (frame_water(frame))
        tarn_water_get_params(frame_water(frame), &params);
    return params;
}

typedef struct renderer renderer;

/* For tarn_gpu_add_shaders. Capture uses renderer/resolve.glsl, and the toy renderer/stretch.frag.
 */
extern const gpu_shader_file renderer_shader_files[];

/* It makes what a frame needs when it first needs it. Returns NULL if there is no memory. */
renderer *renderer_create(tarn_context *context);
void renderer_destroy(renderer *self);

/* Queues the shaders of a set. It reads the frame's set, stage, environment and count of volumes.
 */
void renderer_precompile(tarn_context *context, const render_frame *frame);

/* Of `target`, only the framebuffer and the viewport are read. A failure is the context's error. */
tarn_status renderer_draw(renderer *self, const render_frame *frame, const tarn_view *target);

/* Toward the sun, in the frame that is being drawn. */
vec3s renderer_sun_direction(const renderer *self);

/* Sets the view's matrices, for its viewport, to those that the frame is drawn with. */
void renderer_aim(const render_frame *frame, tarn_view *view);

#endif
