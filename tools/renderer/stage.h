/* A set as it is built on the GPU, with its props, its light and its shadows. */
#ifndef TARN_RENDERER_STAGE_H
#define TARN_RENDERER_STAGE_H

#include "render/lighting.h"
#include "renderer/camera.h"
#include "renderer/meshes/props.h"
#include "renderer/sets/land/land.h"
#include "renderer/sets/pool/pool.h"
#include "renderer/sets/waterside.h"
#include "renderer/shadows.h"

typedef struct render_stage render_stage;

/* All that differs between the sets. Each is a file of sets/. */
typedef struct set_class {
    texture_kind replaced_texture; /* by the scene's own tiles */
    int shadow_texels;             /* along a side of the depth map */
    int pcf_taps;
    bool has_pcss;          /* its shadows soften with distance */
    bool has_sky_occlusion; /* the volumes hide the sky from what is under them */

    camera_framing (*frame_camera)(const render_frame *frame, camera_lens lens);
    void (*load)(render_stage *stage);  /* its shaders and textures; a dry run calls this too */
    void (*build)(render_stage *stage); /* its meshes; NULL if it has none */
    shadow_fit (*begin_frame)(render_stage *stage); /* and sets `set_inputs`, if it has any */
    void (*draw)(const render_stage *stage, const render_pass *pass);
    void (*release)(render_stage *stage); /* frees what `build` keeps outside the pool; or NULL */
} set_class;

extern const set_class TABLE_SET, YARD_SET, BARE_SET, POOL_SET, LAND_SET;

/* What a stage is built for. If any of it changes, the stage is built again. */
typedef struct stage_plan {
    const set_class *set;
    const void *tiles, *background;
    bool has_volumes, has_models, is_baked, has_environment, shadows, plants;
    int32_t quality; /* a stage_quality */
    float tile_scale;
    float water_size[2], water_depth;
    landscape land; /* these two are zeros but for the land */
    int32_t water_grid[2];
} stage_plan;

/* All else that baked scenery depends on, but the camera. */
typedef struct scenery_state {
    const void *panorama;
    int64_t bed_version;
    environment_params environment;
    tarn_point_light lamps[TARN_MAX_POINT_LIGHTS];
    tarn_water_params water;
    float world_to_shadow[16];
} scenery_state;

struct render_stage {
    tarn_context *context;
    gpu_pool pool;
    stage_plan plan;
    material_library materials;
    prop_meshes props;
    shadow_maps shadows;
    gpu_program *ground, *sky; /* NULL for a set with none */
    gpu_program *relight;      /* NULL unless it is baked */
    scenery_state baked_for;
    int64_t scenery_version; /* it changes with that, and with the plan */
    gpu_field background;
    waterside waterside;
    pool_scenery poolside;
    land_scenery land;

    /* Of the frame that is being drawn. */
    const render_frame *frame;
    tarn_water_params water;
    tarn_environment *environment; /* NULL under a plain sky */
    float matte;                   /* the grey behind a transparent frame, in this drawing of it */
    uint32_t mirrored,
        mirrored_depth; /* what stands on the table, as the table reflects it; or 0 */
    light_inputs light;
    gpu_input inputs[12], set_inputs[11];
};

/* NULL for a flat one. */
const set_class *set_class_of(set_kind kind);

/* Takes the frame and its light, and builds the set if it has to. `context` must be set. */
tarn_status stage_begin_frame(render_stage *stage, const render_frame *frame,
                              tarn_environment *environment);

/* For tarn_gpu_precompile, with a stage_plan. */
void stage_dry_run(tarn_context *context, const void *plan);

void stage_release(render_stage *stage);

/* The props, the obstacles and the set. */
void stage_draw_opaque(const render_stage *stage, const render_pass *pass);

/* Likewise, shaded, from the view's camera; and then the sky where nothing hides it. */
void stage_draw_view(const render_stage *stage, const tarn_view *view, int layers,
                     scene_parts parts);

/* The sky's part of that. `inputs` are the stage's and the camera's. */
void stage_draw_sky(const render_stage *stage, const tarn_view *view, const gpu_input *inputs);

/* For the sets: to make the sky, and to draw `ground`, which is a shader on sets/ground.glsl. */
void stage_add_sky(render_stage *stage);
void stage_draw_ground(const render_stage *stage, const render_pass *pass, texture_kind texture);

static inline camera_framing frame_volumes(const render_frame *frame, camera_lens lens)
{
    return camera_frame_bounds(frame->camera, lens, frame->bounds);
}

#endif
