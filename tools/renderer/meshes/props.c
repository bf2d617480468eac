#include "renderer/meshes/props.h"

#include "core/numeric.h"
#include "renderer/meshes/boat.h"

static const material PAINT = {SHADING_GLOSSY, TEXTURE_PLAIN, OVER_WATER, 1, 0};
static const material CORK = {SHADING_GLOSSY, TEXTURE_PLAIN, OVER_WATER, 0, 0};
static const material TILES = {SHADING_TILED, TEXTURE_TILE, OVER_WATER, 0, 1};
static const material VINYL = {SHADING_WET, TEXTURE_PLAIN, UNDER_WATER | OVER_WATER, 1, 0};
static const material TIMBER = {SHADING_WET, TEXTURE_PLAIN, UNDER_WATER | OVER_WATER, 0.3f, 0};
static const material STONE = {SHADING_WET, TEXTURE_STONE, UNDER_WATER | OVER_WATER, 0.05f, 0};
/* Two-sided, since a user's model may be open or wound any way. */
static const material HULL = {SHADING_WET, TEXTURE_PLAIN, UNDER_WATER | OVER_WATER, 0.5f, 1e-3f};
static const material PETAL = {SHADING_DRY, TEXTURE_PLAIN, AFLOAT, 0.25f, 0.3f};

static const struct {
    const material *material;
    mesh_motion motion;
    aabb extent; /* of those that stand with the volumes */
} SHAPES[PROP_SHAPE_COUNT] = {
    [PROP_BOX] = {&PAINT, MESH_STANDS, {{{-1, -1, -1}}, {{1, 1, 1}}}},
    [PROP_SPHERE] = {&PAINT, MESH_STANDS, {{{-1, -1, -1}}, {{1, 1, 1}}}},
    [PROP_TUBE] = {&PAINT, MESH_STANDS, {{{-1, -1, -1}}, {{1, 1, 1}}}},
    [PROP_CORK] = {&CORK, MESH_STANDS, {{{-1.12f, 0, -1.12f}}, {{1.12f, 1, 1.12f}}}},
    [PROP_TILED_FLOOR] = {&TILES, MESH_STANDS, {{{0, 0, 0}}, {{1, 0, 1}}}},
    [PROP_BALL] = {.material = &VINYL},
    [PROP_BUOY] = {.material = &VINYL},
    [PROP_STONE] = {.material = &STONE},
    [PROP_BLOCK] = {.material = &STONE},
    [PROP_CRATE] = {.material = &TIMBER},
    [PROP_BOAT] = {.material = &TIMBER},
    [PROP_HULL] = {.material = &HULL},
    [PROP_PETAL] = {.material = &PETAL, .motion = MESH_CLINGS},
    [PROP_LEAF] = {.material = &PETAL, .motion = MESH_CLINGS},
};

/* Gores of white and of the ball's own colour, between two white caps. */
static void build_ball(builder *mesh)
{
    enum {
        RINGS = 32,
        CAP = 2,
        GORES = 6
    };
    vec2s profile[RINGS + 1];
    for (int i = 0; i <= RINGS; i++)
        profile[i] =
            (vec2s){{sinf((float)PI * (float)i / RINGS), -cosf((float)PI * (float)i / RINGS)}};
    vec4s white = builder_color(0xf6f3ec, 1);
    mesh->color = white;
    builder_lathe(mesh, profile, CAP + 1, 0, 1);
    builder_lathe(mesh, profile + RINGS - CAP, CAP + 1, 0, 1);
    for (int i = 0; i < GORES; i++) {
        mesh->color = i % 2 ? white : (vec4s){{1, 1, 1, 1}};
        builder_lathe(mesh, profile + CAP, RINGS + 1 - 2 * CAP, (float)i / GORES,
                      (float)(i + 1) / GORES);
    }
}

/* Boards inside a frame of battens. */
static void build_crate(builder *mesh)
{
    enum {
        BOARDS = 4
    };
    const float batten = 0.24f;
    for (int i = 0; i < 2 * BOARDS; i++) {
        float shade = 0.72f + 0.06f * (float)(i * 5 % 4);
        vec3s high = glms_vec3_fill(0.93f);
        int axis = 1 + i / BOARDS;
        high.raw[3 - axis] = i / BOARDS ? 0.94f : 0.95f;
        high.raw[axis] = high.x = i / BOARDS ? 0.9f : 0.94f;
        high.y = i / BOARDS ? 0.95f : 0.9f;
        vec3s low = glms_vec3_negate(high);
        low.raw[axis] = 0.9f * (2 * (float)(i % BOARDS) / BOARDS - 1);
        high.raw[axis] = low.raw[axis] + 1.8f / BOARDS;
        mesh->color = (vec4s){{shade, shade, shade, 1}};
        builder_box(mesh, low, high, 0.025f);
    }
    mesh->color = GLMS_VEC4_ONE;
    for (int edge = 0; edge < 12; edge++) {
        vec3s low = glms_vec3_fill(-0.995f);
        vec3s high = glms_vec3_fill(0.995f);
        for (int k = 1; k < 3; k++) {
            int axis = (edge / 4 + k) % 3;
            low.raw[axis] = edge & k ? 1 - batten : -1;
            high.raw[axis] = low.raw[axis] + batten;
        }
        builder_box(mesh, low, high, 0.02f);
    }
}

static void build_leaf(builder *mesh, const blade *shape)
{
    mesh->place = placement_matrix(point3(-1, 0, 0), 0, glms_vec3_broadcast(2));
    builder_blade(mesh, shape);
}

prop_meshes props_create(gpu_pool *pool)
{
    static const vec2s CORK_PROFILE[] = {{{0, 0}},         {{0.99f, 0}},    {{1, 0.02f}},
                                         {{1.12f, 0.84f}}, {{1.1f, 0.95f}}, {{0.98f, 1}},
                                         {{0.9f, 1}},      {{0, 1}}};
    static const vec2s TUBE_PROFILE[] = {{{1, -1}}, {{1, 1}}};
    builder shapes[PROP_SHAPE_COUNT];
    for (int i = 0; i < PROP_SHAPE_COUNT; i++) {
        shapes[i] = builder_start(1);
        shapes[i].color = GLMS_VEC4_ONE;
    }
    builder_box(&shapes[PROP_BOX], glms_vec3_fill(-1), GLMS_VEC3_ONE, 0.03f);
    builder_blob(&shapes[PROP_SPHERE], 0, 0, 24);
    builder_lathe(&shapes[PROP_TUBE], TUBE_PROFILE, COUNT_OF(TUBE_PROFILE), 0, 1);
    builder_lathe(&shapes[PROP_CORK], CORK_PROFILE, COUNT_OF(CORK_PROFILE), 0, 1);
    builder_quad(&shapes[PROP_TILED_FLOOR], GLMS_VEC3_ZERO, GLMS_ZUP, GLMS_XUP);
    build_ball(&shapes[PROP_BALL]);
    builder_blob(&shapes[PROP_BUOY], 0, 0, 24);
    builder_blob(&shapes[PROP_STONE], 0.09f, 1, 12);
    builder_box(&shapes[PROP_BLOCK], glms_vec3_fill(-1), GLMS_VEC3_ONE, 0.06f);
    build_crate(&shapes[PROP_CRATE]);
    boat_build(&shapes[PROP_BOAT]);
    build_leaf(&shapes[PROP_PETAL],
               &(blade){0.36f, 0.66f, 0.3f, -0.1f, 14, {{1, 0.95f, 0.8f, 0.15f}}});
    build_leaf(&shapes[PROP_LEAF],
               &(blade){0.21f, 0.4f, 0.35f, -0.06f, 14, {{0.6f, 0.6f, 0.5f, 1}}});

    prop_meshes meshes = {0};
    for (int i = 0; i < PROP_SHAPE_COUNT; i++)
        meshes.shapes[i] = builder_finish(&shapes[i], pool, "prop");
    return meshes;
}

void props_draw(const prop_meshes *meshes, const material_library *materials,
                const render_pass *pass, const render_prop *props, int count)
{
    for (int i = 0; i < count; i++) {
        prop_shape shape = props[i].shape;
        mesh_instance instance = {shape == PROP_HULL ? props[i].mesh : &meshes->shapes[shape],
                                  SHAPES[shape].material,
                                  props[i].model,
                                  tarn_linear_color(props[i].color, 1),
                                  SHAPES[shape].motion,
                                  .is_hollow = shape == PROP_BOAT || shape == PROP_HULL};
        if (shape == PROP_MODEL)
            model_draw(materials, pass, &props[i].look, &instance);
        else
            mesh_draw(materials, pass, &instance);
    }
}

aabb prop_bounds(const render_prop *prop)
{
    const render_model *model = prop->look.model;
    return aabb_transformed(model ? model->extent : SHAPES[prop->shape].extent, prop->model);
}
