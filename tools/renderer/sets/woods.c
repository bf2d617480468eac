/* What lies and grows on the land: stones, grass and bushes near the water, and trees out to the
 * hills. */
#include "core/numeric.h"
#include "renderer/sets/land.h"
#include "renderer/sets/plants.h"
#include "renderer/sets/stones.h"

#define WOODS_STREAM 0x776f6f64
#define WILD_GREEN ((vec4s){{0.7f, 0.55f, 0.6f, 1}}) /* duller than a garden's */

typedef void (*plant_builder)(builder *mesh, random_stream *random, vec3s root, float size);

/* Distances are in shares of the domain, from its middle; heights and sizes are the model's. */
typedef struct planting {
    plant_builder build;
    land_plants mesh;
    int tries;
    float nearest, furthest;
    float heights[2], covers[2]; /* the least and the most of the ground that it takes */
    float size;
    float clearance; /* from running water, which would not feel it; in sizes */
} planting;

static void build_tuft(builder *mesh, random_stream *random, vec3s root, float size)
{
    vec4s color = glms_vec4_lerp(plant_leaf_color(random, 0.9f), builder_color(0xa99a5c, 0.8f),
                                 random_between(random, 0.1f, 0.9f));
    for (int i = 0; i < 9; i++) {
        mat4s place = placed_at(root, 2.4f * (float)i + root.x,
                                glms_vec3_fill(size * random_between(random, 0.6f, 1)));
        mesh->place =
            glms_rotate_z(glms_translate_x(place, 0.08f), random_between(random, 0.95f, 1.5f));
        mesh->color = color;
        builder_blade(mesh, &(blade){0.022f, 0.3f, 0, 0.45f, 3, glms_vec4_scale(color, 0.35f)});
    }
}

static void build_bush(builder *mesh, random_stream *random, vec3s root, float size)
{
    for (int i = 0; i < 5; i++) {
        vec3s middle =
            point3(random_between(random, -0.6f, 0.6f), random_between(random, 0.2f, 0.8f),
                   random_between(random, -0.6f, 0.6f));
        mat4s crown = placed_at(glms_vec3_muladds(middle, size, root), root.x,
                                glms_vec3_scale(point3(0.55f, 0.35f, 0.55f), size));
        plant_crown(mesh, random, crown, 130, 0.13f * size, 2);
    }
}

/* A few leaves on short stalks. */
static void build_herb(builder *mesh, random_stream *random, vec3s root, float size)
{
    mat4s crown = placed_at(glms_vec3_muladds(GLMS_YUP, 0.35f * size, root), root.x,
                            glms_vec3_scale(point3(0.7f, 0.35f, 0.7f), size));
    plant_crown(mesh, random, crown, 14, 0.45f * size, 3);
}

static void build_fallen_leaf(builder *mesh, random_stream *random, vec3s root, float size)
{
    mat4s place = placed_at(glms_vec3_muladds(GLMS_YUP, 0.12f * size, root), 1e3f * root.x,
                            glms_vec3_fill(size));
    mesh->place = glms_rotate_x(place, random_between(random, -0.5f, 0.5f));
    mesh->color = glms_vec4_lerp(builder_color(0x40291a, 1), builder_color(0x94703c, 1),
                                 square(random_between(random, 0, 1)));
    builder_blade(mesh, &(blade){0.28f, 0.42f, 0.5f, -0.1f, 3, mesh->color});
}

/* A slim broadleaf: a leaning trunk, and a crown thin enough to dapple the ground. */
static void build_sapling(builder *mesh, random_stream *random, vec3s root, float size)
{
    static const vec2s PROFILE[] = {
        {{1.7f, -0.03f}}, {{1.15f, 0.015f}}, {{1, 0.06f}}, {{0.85f, 0.4f}}, {{0.3f, 1}}};
    mat4s trunk = glms_rotate_z(placed_at(root, 1e3f * root.x, glms_vec3_fill(size)),
                                random_between(random, 0, 0.2f));
    mesh->place = glms_scale(trunk, point3(0.014f, 1, 0.014f));
    mesh->color = builder_color(0x6a6450, random_between(random, 0.5f, 1));
    builder_lathe(mesh, PROFILE, COUNT_OF(PROFILE), 0, 1);
    for (int i = 0; i < 7; i++) {
        vec3s middle =
            point3(random_between(random, -0.25f, 0.25f), random_between(random, 0.75f, 1.1f),
                   random_between(random, -0.25f, 0.25f));
        plant_crown(mesh, random,
                    glms_scale(glms_translate(trunk, middle), point3(0.13f, 0.05f, 0.13f)), 190,
                    0.04f * size, 2);
    }
}

/* A spruce: drooping boughs, in a spiral up its stem. */
static void build_conifer(builder *mesh, random_stream *random, vec3s root, float size, int boughs)
{
    float stand = sinf(0.31f * root.x / size + 2 * sinf(0.17f * root.z / size));
    vec4s color = glms_vec4_lerp(builder_color(0x1a2a1c, 1), builder_color(0x454a24, 1),
                                 square(random_between(random, 0, 0.6f) + 0.3f * (1 + stand)));
    float width = random_between(random, 0.15f, 0.24f);
    for (int i = 0; i < boughs; i++) {
        float up = powf(((float)i + 0.5f) / (float)boughs, 1.3f);
        float reach = size * width * (1.03f - up) * random_between(random, 0.1f, 1.1f);
        float length = size * (1.2f - 0.7f * up) * 1.05f / sqrtf((float)boughs);
        mat4s place =
            placed_at(glms_vec3_muladds(GLMS_YUP, size * (0.12f + 0.9f * up) - 0.35f * reach, root),
                      2.4f * (float)i, GLMS_VEC3_ONE);
        place = glms_rotate_z(glms_translate_x(place, fmaxf(reach - 0.6f * length, 0)),
                              random_between(random, -1.1f, -0.3f));
        mesh->place = glms_scale_uni(place, length);
        mesh->color =
            glms_vec4_scale(color, random_between(random, 0.5f, 1) + reach / (size * width));
        builder_blade(mesh, &(blade){0.26f, 0.45f, -0.7f, 0.1f, 2, glms_vec4_scale(color, 0.3f)});
    }
}

static void build_near_tree(builder *mesh, random_stream *random, vec3s root, float size)
{
    build_conifer(mesh, random, root, size, 700);
}

static void build_middle_tree(builder *mesh, random_stream *random, vec3s root, float size)
{
    build_conifer(mesh, random, root, size, 110);
}

static void build_far_tree(builder *mesh, random_stream *random, vec3s root, float size)
{
    build_conifer(mesh, random, root, size, 9);
}

/* clang-format off */
#define SOIL {-0.4f, 0.4f}

static const planting LAKE[] = {
    {stones_add_boulder, PLANTS_STONES, 7000, 0, 0.6f, {-0.25f, 99}, {0.6f, 1}, 0.5f, 0},
    {stones_add_pebble, PLANTS_STONES, 30000, 0, 0.5f, {-0.6f, 0.6f}, {-1, -0.5f}, 0.15f, 0},
    {build_tuft, PLANTS_NEAR, 9000, 0, 0.9f, {0.3f, 99}, SOIL, 0.6f, 0},
    {build_bush, PLANTS_NEAR, 150, 0.3f, 1.4f, {0.45f, 99}, SOIL, 0.9f, 0},
    {build_near_tree, PLANTS_NEAR, 130, 0.75f, 2, {0.9f, 99}, SOIL, 7, 0},
    {build_middle_tree, PLANTS_FAR, 900, 2, 6, {0.6f, 22}, SOIL, 9, 0},
    {build_middle_tree, PLANTS_FAR, 5500, 5, 8.5f, {0.4f, 40}, SOIL, 8, 0},
    {build_far_tree, PLANTS_FAR, 60000, 9, 28, {0.5f, 60}, SOIL, 8, 0},
    {0},
};
static const planting STREAM[] = {
    {stones_add_boulder, PLANTS_STONES, 1500, 0, 0.6f, {0, 99}, {0.5f, 1}, 0.26f, 0.2f},
    {stones_add_boulder, PLANTS_STONES, 3000, 0, 0.55f, {0, 99}, {0.9f, 1}, 0.15f, 0.35f},
    {stones_add_boulder, PLANTS_STONES, 4000, 0, 0.5f, {-0.03f, 0.06f}, {0.9f, 1}, 0.14f, 0},
    {stones_add_boulder, PLANTS_STONES, 160, 0, 0.9f, {0, 99}, SOIL, 0.3f, 0.45f},
    {stones_add_pebble, PLANTS_STONES, 20000, 0, 0.5f, {-9, 99}, {-1, -0.3f}, 0.06f, 0},
    {build_fallen_leaf, PLANTS_NEAR, 7000, 0, 0.7f, {0.03f, 99}, {-0.4f, 0.95f}, 0.06f, 0.1f},
    {build_tuft, PLANTS_NEAR, 700, 0, 0.95f, {0.08f, 99}, SOIL, 0.17f, 0.1f},
    {build_herb, PLANTS_NEAR, 4500, 0.1f, 1.1f, {0.08f, 99}, SOIL, 0.1f, 0.1f},
    {plant_fern, PLANTS_NEAR, 170, 0.1f, 0.85f, {0.15f, 99}, {-0.4f, 0.7f}, 0.3f, 0.1f},
    {build_bush, PLANTS_NEAR, 150, 0.58f, 1.6f, {0.55f, 99}, SOIL, 0.6f, 2},
    {build_sapling, PLANTS_NEAR, 75, 0.42f, 1.3f, {0.25f, 99}, SOIL, 5, 0.1f},
    {build_middle_tree, PLANTS_FAR, 160, 1.6f, 3.5f, {0, 99}, SOIL, 6, 0.1f},
    {build_far_tree, PLANTS_FAR, 900, 3.5f, 14, {0, 99}, SOIL, 8, 0.1f},
    {0},
};
/* clang-format on */

static bool is_beside_water(const landscape *land, float x, float y, float reach)
{
    bool is_wet = false;
    for (int i = 0; i < 6 && !is_wet; i++) {
        land_point near =
            landscape_at(land, x + reach * cosf((float)i), y + reach * sinf((float)i));
        is_wet = near.level > near.height;
    }
    return is_wet;
}

/* From 0.2 to 1: woods climb the hills in tongues. */
static float tree_line(float x, float y)
{
    return 0.6f + 0.4f * sinf(0.021f * x + 1.9f * sinf(0.016f * y)) * cosf(0.027f * y + 0.006f * x);
}

void land_build_plants(builder *plants, const landscape *land)
{
    if (land->kind == LANDSCAPE_NONE)
        return;
    plants[PLANTS_NEAR].tint = WILD_GREEN;
    random_stream random = random_start(0, WOODS_STREAM);
    float scale = landscape_scale(land);
    for (const planting *each = land->kind == LANDSCAPE_LAKE ? LAKE : STREAM; each->build; each++) {
        for (int i = 0; i < each->tries; i++) {
            float angle = random_between(&random, 0, 2 * (float)PI);
            float distance =
                sqrtf(random_between(&random, square(each->nearest), square(each->furthest)));
            float size = scale * each->size * random_between(&random, 0.6f, 1.2f);
            float x = land->size[0] * (0.5f + distance * cosf(angle));
            float y = land->size[1] * (0.5f + distance * sinf(angle));
            land_point ground = landscape_at(land, x, y);
            float height = ground.height / scale;
            if (height > each->heights[0] &&
                height < each->heights[1] * tree_line(x / scale, y / scale) * size /
                             (scale * each->size) &&
                ground.cover >= each->covers[0] && ground.cover <= each->covers[1] &&
                !(each->clearance > 0 && is_beside_water(land, x, y, each->clearance * size)))
                each->build(&plants[each->mesh], &random, point3(x, 0, -y), size);
        }
    }
}
