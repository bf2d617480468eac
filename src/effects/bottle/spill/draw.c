#include "effects/bottle/spill/draw.h"
#include "core/error.h"
#include "effects/bottle/spill/puddles.h"
#include "effects/bottle/spill/rings.h"
#include "render/lighting.h"

#include <stdlib.h>

#define TUBE_SIDES 20
#define RING_TEXELS 5
#define NEIGHBORS 8
#define OUTLINE_REACH 1.45f /* radii, with FILLET as in bottle/spill/puddle.vert */
#define FILLET 0.002f
#define RIPPLE_FREQUENCY 16

/* As bottle/spill/puddle.frag reads it. */
typedef struct packed_puddle {
    vec3s centre;
    float radius;
    vec3s absorption;
    float turbidity;
    float impact_point[2], rippling, glow;
    float shape, depth, unused[2];
    float neighbors[NEIGHBORS]; /* the widest that may touch it, and then -1 */
} packed_puddle;

spill_drawing tarn_spill_drawing_create(tarn_context *context)
{
    static const char DEFINES[] =
        "SIDES=" TEXT_OF(TUBE_SIDES) " RINGS_PER_ROW=" TEXT_OF(RINGS_PER_ROW);
    spill_drawing created = {.pool = tarn_gpu_pool(context)};
    gpu_pool *pool = &created.pool;
    created.tube =
        tarn_gpu_program(pool, "bottle/spill/tube.vert", "bottle/spill/tube.frag", DEFINES);
    created.tube_shadow =
        tarn_gpu_program(pool, "bottle/spill/tube.vert", "bottle/spill/tube_shadow.frag", DEFINES);
    created.puddle =
        tarn_gpu_program(pool, "bottle/spill/puddle.vert", "bottle/spill/puddle.frag", NULL);
    created.rings = tarn_gpu_field(pool, "rings", RING_TEXELS * RINGS_PER_ROW,
                                   MAX_RINGS / RINGS_PER_ROW, GPU_RGBA32F);
    created.puddles = tarn_gpu_field(pool, "puddles", sizeof(packed_puddle) / sizeof(float[4]),
                                     MAX_PUDDLES, GPU_RGBA32F);
    return created;
}

tarn_status tarn_spill_drawing_start(tarn_spill *spill)
{
    spill_drawing *drawing = &spill->drawing;
    tarn_context_begin(spill->context);
    *drawing = tarn_spill_drawing_create(spill->context);
    drawing->staged = calloc((size_t)MAX_RINGS, sizeof *drawing->staged);
    if (!drawing->staged)
        tarn_fail(&drawing->pool.error, TARN_ERROR_MEMORY, "no memory to draw a spill");
    tarn_status status = tarn_gpu_pool_check(&drawing->pool);
    tarn_context_end(spill->context);
    return tarn_gpu_report(spill->context, status);
}

static packed_puddle pack_puddle(const tarn_spill *spill, const puddle *own)
{
    packed_puddle packed = {
        .centre = own->centre,
        .radius = own->radius,
        .absorption = drawn_absorption(&own->material, spill->params.style == TARN_BOTTLE_FLAT),
        .turbidity = own->material.turbidity,
        .impact_point = {own->impact_point.x, own->impact_point.z},
        .rippling = own->rippling,
        .glow = own->material.glow,
        .shape = own->shape,
        .depth = fminf(0.55f * own->radius, PUDDLE_DEPTH),
    };
    int count = 0;
    for (int i = 0; i < spill->puddle_count && count < NEIGHBORS; i++) {
        const puddle *other = &spill->puddles[i];
        if (other != own && puddles_are_level(own, other) &&
            glms_vec3_distance(own->centre, other->centre) <
                OUTLINE_REACH * (own->radius + other->radius) + 2 * FILLET)
            packed.neighbors[count++] = (float)i;
    }
    while (count < NEIGHBORS)
        packed.neighbors[count++] = -1;
    return packed;
}

/* One draw filters the ground, and a second adds the light that they reflect and scatter. */
static void draw_puddles(const tarn_spill *spill, const tarn_view *view, const gpu_input *inputs)
{
    packed_puddle packed[MAX_PUDDLES];
    for (int i = 0; i < spill->puddle_count; i++)
        packed[i] = pack_puddle(spill, &spill->puddles[i]);
    tarn_gpu_upload_rows(spill->context, &spill->drawing.puddles, (const float *)packed,
                         spill->puddle_count);
    for (int filters = 1; filters >= 0; filters--)
        tarn_gpu_draw(&(gpu_draw){
            .program = spill->drawing.puddle,
            .surface = tarn_view_surface(view),
            .quads = spill->puddle_count,
            .blend = filters ? GPU_MULTIPLY : GPU_OVER,
            .depth = GPU_DEPTH_TEST,
            .inputs = GPU_INPUTS(
                GPU_GROUP(inputs), GPU_FIELD("puddles", spill->drawing.puddles),
                GPU_INTS("filters", filters),
                GPU_FLOATS("ripple_phase",
                           2 * (float)PI *
                               wrap_phase(RIPPLE_FREQUENCY * (spill->time - spill->shown.lag)))),
        });
}

/* `part` is a tarn_spill_part, or -1 for the shadow of both. */
static void draw_tube(const tarn_spill *spill, int part, const tarn_view *view,
                      const gpu_input *inputs)
{
    const spill_drawing *drawing = &spill->drawing;
    int count = tarn_list_rings(spill, tarn_view_eye(view), drawing->staged);
    if (count == 0)
        return;
    mat4s usual = glms_mat4_mul(tarn_view_to_gl_depth(view), tarn_view_to_clip(view));
    tarn_gpu_upload_rows(spill->context, &drawing->rings, (const float *)drawing->staged,
                         divide_up(count, RINGS_PER_ROW));
    tarn_gpu_draw(&(gpu_draw){
        .program = part < 0 ? drawing->tube_shadow : drawing->tube,
        .surface = tarn_view_surface(view),
        .quads = count * TUBE_SIDES,
        .blend = part < 0 ? GPU_MULTIPLY : GPU_OVER,
        .depth = part < 0 ? GPU_NO_DEPTH : GPU_DEPTH_LESS,
        .cull = glms_mat4_det(usual) > 0 ? GPU_CLOCKWISE : GPU_ANTICLOCKWISE,
        .inputs = GPU_INPUTS(GPU_GROUP(inputs), GPU_FIELD("rings", drawing->rings),
                             GPU_INTS("part", part)),
    });
}

static tarn_status draw(tarn_spill *spill, int part, const tarn_bottle_inputs *host_inputs,
                        const tarn_view *host_view)
{
    tarn_context *context = spill->context;
    tarn_bottle_inputs inputs;
    tarn_view view;
    if (tarn_gpu_import_inputs(context, tarn_bottle_inputs_table(), host_inputs, &inputs) ||
        tarn_view_import_target(context, host_view, &view) || tarn_light_check(context))
        return tarn_gpu_report(context, TARN_ERROR_INVALID);

    light_inputs light;
    tarn_light_gather(context, DAYLIGHT_OF(&spill->params), &light);
    mat4s to_clip = tarn_view_to_drawn_clip(context, &view);
    vec4s eye = tarn_view_eye(&view);
    tarn_gpu_enter(context, "tarn: spill");
    const gpu_input *shared = GPU_INPUTS(
        GPU_GROUP(light.list), SURROUNDINGS_INPUTS(&inputs), TARGET_INPUTS(context, &view),
        GPU_ARRAY("to_clip", to_clip.raw, 16), GPU_ARRAY("eye", eye.raw, 4),
        GPU_FLOATS("pixel_size",
                   2 / (fabsf(view.projection[5]) * (float)max_int(view.viewport[3], 1) + 1e-9f)),
        GPU_INTS("is_flat", spill->params.style == TARN_BOTTLE_FLAT),
        GPU_FLOATS("ground_level", spill->ground_level),
        GPU_FLOATS("refractive_index", spill->params.refractive_index),
        GPU_FLOATS("highlight", spill->params.highlight));
    if (part == TARN_SPILL_OUTSIDE && spill->puddle_count > 0)
        draw_puddles(spill, &view, shared);
    draw_tube(spill, part, &view, shared);
    tarn_gpu_leave(context);
    return TARN_OK;
}

tarn_status tarn_spill_draw(tarn_spill *spill, tarn_spill_part part,
                            const tarn_bottle_inputs *inputs, const tarn_view *view)
{
    if (part != TARN_SPILL_OUTSIDE && part != TARN_SPILL_INSIDE)
        return tarn_gpu_fail(spill->context, TARN_ERROR_INVALID,
                             "the part of the spill is %d; allowed is 0 or 1", (int)part);
    return draw(spill, (int)part, inputs, view);
}

tarn_status tarn_spill_draw_shadow(tarn_spill *spill, const tarn_view *view)
{
    return draw(spill, -1, NULL, view);
}
