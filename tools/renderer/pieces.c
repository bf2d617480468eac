/* Drawing the set's meshes, each with its material. */
#include "core/numeric.h"
#include "renderer/state.h"

#define PETAL_LIFT 0.004f /* stage units */

typedef struct finish {
    stage_material material;
    int parts;
    float gloss;
    float translucency; /* a finish that has any is drawn from both sides */
} finish;

static const finish PIECES[PIECE_COUNT] = {
    [PIECE_TILES] = {MATERIAL_TILE, UNDER_WATER | OVER_WATER, 0.8f, 0},
    [PIECE_SUNKEN] = {MATERIAL_STONE, UNDER_WATER, 0, 0},
    [PIECE_COPING] = {MATERIAL_STONE, OVER_WATER, 0.05f, 0},
    [PIECE_PAVING] = {MATERIAL_PAVING, OVER_WATER, 0.1f, 0},
    [PIECE_POTS] = {MATERIAL_STONE, OVER_WATER, 0.35f, 0},
    [PIECE_LEAVES] = {MATERIAL_PLAIN, OVER_WATER, 0.3f, 0.45f},
    [PIECE_GARDEN] = {MATERIAL_FOLIAGE, FAR_AWAY, 0, 0.3f},
};
static const finish OBSTACLE = {MATERIAL_STONE, UNDER_WATER | OVER_WATER, 0.05f, 0};
static const finish BALL = {MATERIAL_PLAIN, UNDER_WATER | OVER_WATER, 1, 0};
static const finish PETAL = {MATERIAL_PLAIN, AFLOAT, 0.25f, 0.3f};

/* As in stage/place.glsl. */
enum {
    STANDS,
    BOBS,
    CLINGS
};

typedef struct prop {
    mat4s model;
    linear_color color;
    int rides;
} prop;

static void draw_mesh(const stage *it, const set_pass *pass, const gpu_mesh *mesh,
                      const finish *look, const prop *where)
{
    if (!(look->parts & pass->parts) || mesh->index_count == 0)
        return;
    const gpu_program *lit = look->parts & UNDER_WATER ? it->lit_anywhere : it->lit_above;
    gpu_cull front = pass->mirrored ? GPU_CLOCKWISE : GPU_ANTICLOCKWISE;
    tarn_gpu_draw(&(gpu_draw){
        .program = pass->depth_only ? it->depth : lit,
        .surface = pass->surface,
        .mesh = mesh,
        .depth = GPU_DEPTH_LESS,
        .cull = pass->depth_only || look->translucency > 0 ? GPU_BOTH_SIDES : front,
        .inputs =
            GPU_INPUTS(GPU_ARRAY("model", where->model.raw, 16), GPU_INTS("rides", where->rides),
                       GPU_ARRAY("prop_color", where->color.rgb, 3),
                       GPU_TEXTURE("material", it->materials[look->material].texture, GPU_TILED),
                       GPU_FLOATS("gloss", look->gloss),
                       GPU_FLOATS("translucency", look->translucency), GPU_GROUP(pass->inputs)),
    });
}

static void draw_float(const stage *it, const set_pass *pass, const stage_float *item)
{
    bool is_ball = item->kind == STAGE_BALL;
    float lift = is_ball ? STAGE_BALL_LIFT * item->radius : PETAL_LIFT * it->layout.unit;
    versors turn;
    memcpy(turn.raw, item->turn, sizeof item->turn);
    mat4s model = glms_translate_make(point3(item->position[0], lift, -item->position[1]));
    prop where = {glms_scale_uni(glms_quat_rotate(model, turn), item->radius),
                  tarn_linear_color(item->color, 1), is_ball ? BOBS : CLINGS};
    draw_mesh(it, pass, &it->floats[item->kind], is_ball ? &BALL : &PETAL, &where);
}

void stage_draw_set(const stage *it, const stage_frame *frame, const set_pass *pass)
{
    for (int i = 0; frame && i < frame->float_count; i++)
        draw_float(it, pass, &frame->floats[i]);
    for (int i = 0; frame && i < it->obstacle_count; i++) {
        const tarn_obstacle *obstacle = &frame->obstacles[i];
        prop where = {.model = placed_at(point3(obstacle->position[0], 0, -obstacle->position[1]),
                                         to_radians(obstacle->rotation_degrees),
                                         glms_vec3_broadcast(it->layout.unit))};
        draw_mesh(it, pass, &it->obstacles[i], &OBSTACLE, &where);
    }

    /* Roughly front to back, so that hidden pixels are not shaded. */
    static const set_piece ORDER[] = {PIECE_LEAVES, PIECE_POTS,  PIECE_COPING, PIECE_PAVING,
                                      PIECE_SUNKEN, PIECE_TILES, PIECE_GARDEN};
    prop where = {.model = layout_to_world(&it->layout)};
    for (int i = 0; i < PIECE_COUNT; i++)
        draw_mesh(it, pass, &it->pieces[ORDER[i]], &PIECES[ORDER[i]], &where);
}
