#include "renderer/studio_props.h"

#include "core/numeric.h"
#include "renderer/builder.h"

#define FRAME_BAR 0.0022f /* of the tank's diagonal */
#define CORK_COLOR 0xb98d5c
#define FRAME_COLOR 0x2b3138
#define COLLIDER_COLOR 0xe2572b

studio_props studio_props_create(gpu_pool *pool)
{
    static const vec2s CORK[] = {{{0, 0}},        {{0.99f, 0}}, {{1, 0.02f}}, {{1.12f, 0.84f}},
                                 {{1.1f, 0.95f}}, {{0.98f, 1}}, {{0.9f, 1}},  {{0, 1}}};
    static const vec2s TUBE[] = {{{1, -1}}, {{1, 1}}};
    builder shapes[4];
    for (int i = 0; i < COUNT_OF(shapes); i++)
        shapes[i] = builder_start(1);
    builder_lathe(&shapes[0], CORK, COUNT_OF(CORK), 0, 1);
    builder_box(&shapes[1], glms_vec3_fill(-1), GLMS_VEC3_ONE, 0.03f);
    builder_lump(&shapes[2], 0, 0, 24);
    builder_lathe(&shapes[3], TUBE, COUNT_OF(TUBE), 0, 1);
    studio_props it;
    gpu_mesh *const meshes[] = {&it.cork, &it.box, &it.ball, &it.tube};
    for (int i = 0; i < COUNT_OF(shapes); i++)
        *meshes[i] = builder_finish(&shapes[i], pool, "prop");
    return it;
}

static void draw_prop(const gpu_draw *like, const gpu_mesh *mesh, mat4s frame, vec3s centre,
                      vec3s scale, uint32_t color)
{
    mat4s model = glms_scale(glms_translate(frame, centre), scale);
    gpu_draw draw = *like;
    draw.mesh = mesh;
    draw.inputs = GPU_INPUTS(
        GPU_ARRAY("model", model.raw, 16), GPU_ARRAY("prop_color", builder_color(color, 1).raw, 3),
        GPU_FLOATS("gloss", color == CORK_COLOR ? 0 : 1), GPU_GROUP(like->inputs));
    tarn_gpu_draw(&draw);
}

float studio_cork_height(const tarn_bottle_params *params)
{
    return params->shape == TARN_VESSEL_SPHERE ? 0 : 0.4f * fminf(params->radius, params->height);
}

static void draw_cork(const studio_props *it, const studio_bottle *bottle, const gpu_draw *like)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    tarn_bottle_get_params(bottle->liquid, &params);
    bool has_neck = params.shape == TARN_VESSEL_FLASK || params.shape == TARN_VESSEL_WINE;
    if (!bottle->is_built_in || params.shape == TARN_VESSEL_SPHERE)
        return;
    float radius = (has_neck                          ? TARN_BOTTLE_NECK
                    : params.shape == TARN_VESSEL_BOX ? 0.55f
                                                      : 0.9f) *
                   params.radius;
    draw_prop(like, &it->cork, tarn_pose_matrix(*bottle->place), point3(0, params.height, 0),
              point3(radius, studio_cork_height(&params) + params.glass_thickness, radius),
              CORK_COLOR);
}

static void draw_frame(const studio_props *it, const studio_contents *contents,
                       const gpu_draw *like)
{
    tarn_sph_params params = tarn_sph_defaults();
    tarn_sph_get_params(contents->sph, &params);
    vec3s tank = vector_load(params.tank);
    float bar = FRAME_BAR * glms_vec3_norm(tank) / 2;
    for (int edge = 0; edge < 12; edge++) {
        int along = edge / 4;
        vec3s centre = glms_vec3_scale(tank, 0.5f);
        vec3s scale = glms_vec3_fill(bar);
        scale.raw[along] = tank.raw[along] / 2 + 2 * bar;
        for (int k = 0; k < 2; k++)
            centre.raw[(along + 1 + k) % 3] =
                edge >> k & 1 ? tank.raw[(along + 1 + k) % 3] + bar : -bar;
        draw_prop(like, &it->box, tarn_pose_matrix(*contents->tank), centre, scale, FRAME_COLOR);
    }
}

static void draw_collider(const studio_props *it, const tarn_collider *collider, mat4s tank,
                          const gpu_draw *like)
{
    mat4s frame = glms_mat4_mul(
        tank, tarn_pose_matrix(tarn_pose_of(collider->position, collider->rotation_degrees)));
    float radius = collider->radius;
    float half = collider->shape == TARN_COLLIDER_CAPSULE ? collider->length / 2 : 0;
    if (collider->shape == TARN_COLLIDER_BOX) {
        draw_prop(like, &it->box, frame, GLMS_VEC3_ZERO,
                  glms_vec3_scale(vector_load(collider->size), 0.5f), COLLIDER_COLOR);
        return;
    }
    draw_prop(like, &it->ball, frame, point3(0, half, 0), glms_vec3_fill(radius), COLLIDER_COLOR);
    if (half > 0) {
        draw_prop(like, &it->ball, frame, point3(0, -half, 0), glms_vec3_fill(radius),
                  COLLIDER_COLOR);
        draw_prop(like, &it->tube, frame, GLMS_VEC3_ZERO, point3(radius, half, radius),
                  COLLIDER_COLOR);
    }
}

void studio_props_draw(const studio_props *it, const studio_contents *contents,
                       const gpu_draw *like)
{
    for (int i = 0; i < contents->bottle_count; i++)
        draw_cork(it, &contents->bottles[i], like);
    if (contents->sph)
        draw_frame(it, contents, like);
    for (int i = 0; i < contents->collider_count; i++)
        draw_collider(it, &contents->colliders[i], tarn_pose_matrix(*contents->tank), like);
}
