/* What lies and grows on the land: stones, grass and bushes near the water, and trees out to the
 * hills. */
#include "core/numeric.h"
#include "renderer/sets/land/stones.h"
#include "renderer/sets/land/wild_plants.h"

#define WOODS_STREAM 0x776f6f64
#define WILD_GREEN ((vec4s){{0.68f, 0.46f, 0.36f, 1}}) /* duller than a garden's */
#define FAR_GREEN ((vec4s){{0.85f, 0.85f, 0.68f, 1}})
#define LANDMARK_RINGS 176.0f /* for each metre of its radius */
#define BARK_SIZE 0.5f        /* of its texture, in metres of the model */

/* Distances are in fractions of the domain, from its middle; heights and sizes are the model's. */
typedef struct planting {
    wild_builder *build;
    int tries;
    float nearest, furthest;
    float heights[2], covers[2]; /* the least and the most of the ground that it takes */
    float size;
    float clearance; /* from running water, which would not feel it; in sizes */
} planting;

/* A stone with a place of its own, in metres of the model. Its middle is `lift` over the ground. */
typedef struct landmark {
    float x, y, lift;
    vec3s size;
    int32_t seed;
} landmark;

static void add_boulder(builder *meshes, random_stream *random, vec3s root, float size)
{
    stones_add_boulder(&meshes[LAND_STONES], random, root, size);
}

static void add_pebble(builder *meshes, random_stream *random, vec3s root, float size)
{
    stones_add_pebble(&meshes[LAND_STONES], random, root, size);
}

/* clang-format off */
#define SOIL {-0.4f, 0.4f}

static const planting LAKE[] = {
    {add_boulder, 7000, 0, 0.6f, {0.05f, 99}, {0.6f, 1}, 0.5f, 0},
    {add_pebble, 30000, 0, 0.5f, {-0.6f, 0.6f}, {-1, -0.5f}, 0.13f, 0},
    {wild_tuft, 26000, 0, 0.7f, {0.3f, 99}, SOIL, 0.36f, 0},
    {wild_bush, 150, 0.3f, 1.4f, {0.45f, 99}, SOIL, 0.9f, 0},
    {wild_near_tree, 130, 0.75f, 2, {0.9f, 99}, SOIL, 7, 0},
    {wild_middle_tree, 900, 2, 6, {0.6f, 22}, SOIL, 9, 0},
    {wild_middle_tree, 7500, 5, 8.5f, {0.15f, 40}, SOIL, 8, 0},
    {wild_far_tree, 60000, 9, 28, {0.3f, 60}, SOIL, 8, 0},
    {0},
};
static const landmark LAKE_STONES[] = {
    {21.9f, 8.1f, 0.12f, {{0.85f, 0.55f, 0.66f}}, 1},
    {22.7f, 7.3f, 0.04f, {{0.55f, 0.36f, 0.42f}}, 13},
    {19.3f, 5.3f, 0.1f, {{0.9f, 0.46f, 0.6f}}, 3},
    {20.3f, 5.3f, 0.12f, {{0.34f, 0.26f, 0.26f}}, 10},
    {.seed = 0},
};
static const landmark STREAM_STONES[] = {
    {4.74f, 1.92f, -0.05f, {{0.19f, 0.11f, 0.15f}}, 5},
    {3.82f, 2.4f, -0.05f, {{0.2f, 0.11f, 0.17f}}, 6},
    {3.15f, 2.2f, -0.05f, {{0.17f, 0.1f, 0.15f}}, 7},
    {4.62f, 1.15f, -0.04f, {{0.42f, 0.24f, 0.34f}}, 8},
    {4.7f, 2.95f, -0.08f, {{0.45f, 0.3f, 0.4f}}, 9},
    {.seed = 0},
};
static const planting STREAM[] = {
    {add_boulder, 800, 0, 0.6f, {0, 99}, {0.5f, 1}, 0.36f, 0.3f},
    {add_boulder, 1500, 0, 0.55f, {0, 99}, {0.9f, 1}, 0.19f, 0.35f},
    {add_boulder, 4000, 0, 0.5f, {-0.03f, 0.06f}, {0.9f, 1}, 0.15f, 0},
    {add_boulder, 160, 0, 0.9f, {0, 99}, SOIL, 0.3f, 0.45f},
    {add_pebble, 20000, 0, 0.5f, {-9, 99}, {-1, -0.3f}, 0.06f, 0},
    {wild_fallen_leaf, 9000, 0, 0.7f, {0.03f, 99}, {-0.4f, 0.9f}, 0.05f, 0.1f},
    {wild_stick, 260, 0, 0.6f, {0.05f, 99}, {-0.4f, 1}, 0.6f, 0.3f},
    {wild_tuft, 700, 0, 0.7f, {0.08f, 99}, {-0.4f, 0.95f}, 0.16f, 0.3f},
    {wild_herb, 5500, 0, 1, {0.08f, 99}, {-0.4f, 0.9f}, 0.1f, 0.5f},
    {wild_fern, 420, 0, 0.75f, {0.1f, 99}, {-0.4f, 0.98f}, 0.32f, 0.6f},
    {wild_bush, 150, 0.58f, 1.6f, {0.55f, 99}, SOIL, 0.6f, 2},
    {wild_sapling, 75, 0.42f, 1.3f, {0.25f, 99}, SOIL, 5, 0.1f},
    {wild_middle_tree, 160, 1.6f, 3.5f, {0, 99}, SOIL, 7, 0.1f},
    {wild_far_tree, 900, 3.5f, 14, {0, 99}, SOIL, 9, 0.1f},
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

/* `place` is in fractions of the domain, from its middle. */
static void try_place(builder *plants, const landscape *land, const planting *kind, vec2s place,
                      random_stream *random)
{
    float distance = glms_vec2_norm(place);
    if (distance < kind->nearest || distance > kind->furthest)
        return;
    float scale = landscape_scale(land);
    float growth = random_between(random, 0.6f, 1.2f);
    float size = scale * kind->size * growth;
    float x = land->size[0] * (0.5f + place.x);
    float y = land->size[1] * (0.5f + place.y);
    land_point ground = landscape_at(land, x, y);
    float height = ground.height / scale;
    if (height > kind->heights[0] &&
        height < kind->heights[1] * tree_line(x / scale, y / scale) * growth &&
        ground.cover >= kind->covers[0] && ground.cover <= kind->covers[1] &&
        !(kind->clearance > 0 && is_beside_water(land, x, y, kind->clearance * size)))
        kind->build(plants, random, point3(x, 0, -y), size);
}

/* Every other bit, from the first. */
static int even_bits(int code)
{
    int gathered = 0;
    for (int bit = 0; code >> 2 * bit; bit++)
        gathered |= (code >> 2 * bit & 1) << bit;
    return gathered;
}

/* One try near each cell of a grid. They go in Morton's order, which keeps neighbours together for
 * the mesh's clusters. */
static void scatter(builder *plants, const landscape *land, const planting *kind, int32_t seed)
{
    float spacing =
        sqrtf((float)PI * (square(kind->furthest) - square(kind->nearest)) / (float)kind->tries);
    int side = 1;
    while ((float)side * spacing < 2 * kind->furthest)
        side *= 2;
    for (int i = 0; i < side * side; i++) {
        random_stream random = random_start(i, WOODS_STREAM + (uint32_t)seed);
        vec2s place;
        for (int axis = 0; axis < 2; axis++)
            place.raw[axis] = spacing * ((float)even_bits(i >> axis) - (float)side / 2 +
                                         random_between(&random, -1, 2));
        try_place(plants, land, kind, place, &random);
    }
}

void land_build_plants(builder *plants, const landscape *land)
{
    if (land->kind == LANDSCAPE_NONE)
        return;
    bool is_lake = land->kind == LANDSCAPE_LAKE;
    float scale = landscape_scale(land);
    plants[LAND_NEAR_LEAVES].tint = WILD_GREEN;
    plants[LAND_WOOD].texture_size = BARK_SIZE * scale;
    plants[LAND_FAR_LEAVES].tint = FAR_GREEN;
    for (int i = 0; i < LAND_PART_COUNT; i++)
        plants[i].has_levels = true;
    const planting *kinds = is_lake ? LAKE : STREAM;
    for (int i = 0; kinds[i].build; i++)
        scatter(plants, land, &kinds[i], i);
    for (const landmark *stone = is_lake ? LAKE_STONES : STREAM_STONES; stone->seed; stone++) {
        random_stream random = random_start(stone->seed, WOODS_STREAM);
        vec2s place = landscape_place(land, stone->x, stone->y);
        stones_add_landmark(
            &plants[LAND_STONES], &random, point3(place.x, scale * stone->lift, -place.y),
            glms_vec3_scale(stone->size, scale), 4 * (int)(LANDMARK_RINGS / 4 * stone->size.x));
    }
}
