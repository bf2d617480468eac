/* What surrounds the water in our scenes: a tiled pool in a garden, under a sky. It is the water's
 * host, and draws the two views that the water asks for. Its light is the water's own. */
#ifndef TARN_RENDERER_STAGE_H
#define TARN_RENDERER_STAGE_H

#include "gpu/gpu.h"
#include "io/image.h"
#include "renderer/settings.h"

#include <tarn/water.h>

#define STAGE_BALL_LIFT 0.3f /* of its radius, its centre is above the water */

typedef enum stage_float_kind {
    STAGE_BALL,
    STAGE_PETAL,
    STAGE_LEAF,
    STAGE_FLOAT_KINDS
} stage_float_kind;

/* Something that rides on the surface. */
typedef struct stage_float {
    stage_float_kind kind;
    float position[2], radius;
    float turn[4]; /* a quaternion */
    float color[3];
} stage_float;

/* What is built once. Nothing of it is kept. */
typedef struct stage_plan {
    const stage_params *params;
    const tarn_water_params *water;
    const image *tiles; /* with no pixels: the built-in ones */
    const tarn_obstacle *obstacles;
    const image *const *masks; /* one for each obstacle */
    int obstacle_count;
} stage_plan;

/* What changes from frame to frame. */
typedef struct stage_frame {
    tarn_water *water;
    tarn_water_inputs inputs; /* its dye and velocity */
    const stage_camera *camera;
    const tarn_obstacle *obstacles;
    const stage_float *floats;
    int float_count;
} stage_frame;

typedef struct stage stage;

extern const gpu_shader_file stage_shader_files[];

/* Call these two between tarn_context_begin and _end. A failure is the context's error. */
stage *stage_create(tarn_context *context, const stage_plan *plan);
tarn_status stage_draw(stage *it, const stage_frame *frame, const tarn_view *target);

void stage_destroy(stage *it);

/* Takes new parameters, or returns false if they need a new stage. */
bool stage_adjust(stage *it, const stage_params *params, const tarn_water_params *water);

/* From linear light to the screen, with a program of stage/present.frag. */
void stage_present(const gpu_program *program, const gpu_field *picture, const stage_params *params,
                   const tarn_view *target);

/* Sets the view's matrices, for its viewport. */
void stage_aim(const stage_camera *camera, const tarn_water_params *water, tarn_view *view);

#endif
