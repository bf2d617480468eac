/* Around the pool: a terrace with potted plants, and a lawn with hedges and trees out to the haze.
 */
#include "core/numeric.h"
#include "renderer/sets/plants.h"
#include "renderer/sets/pool/pool.h"

#define TERRACE 2.2f /* its width, beyond the water */
#define HORIZON 120.0f
#define HEDGE_DISTANCE 11.0f /* beyond the furthest that the camera goes */

typedef struct plant {
    float x, z;         /* -1 to 1 along the water's edges */
    float out_x, out_z; /* and then this far on */
    float size;
    uint32_t pot, flower; /* with no flower it is a fern */
} plant;

static const plant PLANTS[] = {
    {-1, -1, -0.12f, -0.42f, 1.25f, 0xc4693f, 0},
    {-0.52f, -1, 0, -0.36f, 0.8f, 0x2c5f9e, 0xffffff},
    {0.12f, -1, 0, -0.42f, 1.0f, 0xc4693f, 0xff6f9f},
    {0.42f, -1, 0, -0.33f, 0.62f, 0xcf7d52, 0},
    {1, -1, 0.16f, -0.42f, 1.15f, 0x2c5f9e, 0},
    {1, -0.1f, 0.4f, 0, 0.85f, 0xc4693f, 0xffc233},
    {-1, 0.1f, -0.42f, 0, 0.95f, 0xcf7d52, 0xff6f9f},
};

/* Four quads around a hole. */
static void build_ring(builder *mesh, float height, vec2s inner, vec2s outer)
{
    for (int i = 0; i < 2; i++) {
        builder_quad(mesh, point3(-outer.x, height, i ? outer.y : -inner.y),
                     point3(2 * outer.x, 0, 0), point3(0, 0, inner.y - outer.y));
        builder_quad(mesh, point3(i ? inner.x : -outer.x, height, inner.y),
                     point3(outer.x - inner.x, 0, 0), point3(0, 0, -2 * inner.y));
    }
}

static void build_potted_plant(builder *pieces, const pool_layout *layout, random_stream *random,
                               const plant *potted)
{
    static const vec2s POT[] = {{{0.075f, 0}},     {{0.085f, 0.01f}},  {{0.108f, 0.08f}},
                                {{0.118f, 0.15f}}, {{0.119f, 0.16f}},  {{0.13f, 0.165f}},
                                {{0.132f, 0.19f}}, {{0.125f, 0.197f}}, {{0.113f, 0.195f}},
                                {{0.108f, 0.17f}}};
    static const vec2s SOIL[] = {{{0.11f, 0.175f}}, {{0, 0.18f}}};
    vec3s foot = point3(potted->x * layout->half_x + potted->out_x, DECK_HEIGHT,
                        potted->z * layout->half_z + potted->out_z);
    builder *pots = &pieces[PIECE_POTS];
    pots->place = placement_matrix(foot, 0, glms_vec3_broadcast(potted->size));
    pots->color = builder_color(potted->pot, 1);
    builder_lathe(pots, POT, COUNT_OF(POT), 0, 1);
    pots->color = builder_color(0x33261c, 1);
    builder_lathe(pots, SOIL, COUNT_OF(SOIL), 0, 1);

    builder *leaves = &pieces[PIECE_LEAVES];
    if (!potted->flower) {
        plant_fern(leaves, random, glms_mat4_mulv3(pots->place, point3(0, 0.17f, 0), 1),
                   0.44f * potted->size);
        return;
    }
    mat4s crown = glms_scale(glms_translate_y(pots->place, 0.27f), point3(0.17f, 0.15f, 0.17f));
    leaves->place = glms_scale_uni(crown, 0.62f);
    leaves->color = builder_color(0x1d3d1b, 0.6f);
    builder_blob(leaves, 0.1f, potted->x, 6);
    plant_crown(leaves, random, crown, 520, 0.05f * potted->size, 3);
    plant_flowers(leaves, random, crown, 0.022f * potted->size, potted->flower);
}

static void build_far_plants(builder *garden, const pool_layout *layout, random_stream *random)
{
    enum {
        COUNT = 84
    };
    for (int i = 0; i < COUNT; i++) {
        float angle = 2 * (float)PI * (float)i / COUNT;
        float distance =
            fmaxf(layout->half_x, layout->half_z) + HEDGE_DISTANCE + random_between(random, 0, 1);
        bool is_cypress = i % 7 == 0 || i % 11 == 0;
        float width = random_between(random, 0.7f, 1) * (is_cypress ? 0.5f : 0.95f);
        float height = random_between(random, 0.6f, 1) * (is_cypress ? 2.1f : 0.75f);
        mat4s crown =
            placement_matrix(point3(distance * cosf(angle), 0.6f * height, distance * sinf(angle)),
                             angle, point3(width, height, width));
        garden->place = glms_scale_uni(crown, 0.92f);
        garden->color = builder_color(0x35602c, is_cypress ? 0.6f : 1);
        builder_blob(garden, 0.12f, angle, 5);
        plant_crown(garden, random, crown, 150, 0.2f, 2);
    }
}

void pool_build_shrubs(builder *leaves, const pool_layout *layout)
{
    enum {
        SHRUBS = 17,
        BOUGHS = 7
    };
    random_stream random = random_start(0, 3);
    for (int i = 0; i < SHRUBS; i++) {
        float along = (layout->half_x + 1.9f) * (2 * (float)i / (SHRUBS - 1) - 1);
        float height = random_between(&random, 0.3f, 0.8f);
        float leaf = random_between(&random, 0.045f, 0.075f);
        leaves->tint = glms_vec4_lerp((vec4s){{0.45f, 0.42f, 0.5f, 1}},
                                      (vec4s){{1, 0.75f, 0.55f, 1}}, random_between(&random, 0, 1));
        for (int k = 0; k < BOUGHS; k++) {
            vec3s middle = point3(along + random_between(&random, -0.2f, 0.2f),
                                  0.1f + height * (float)k / BOUGHS, 0);
            middle.z = -layout->half_z - random_between(&random, 0.85f, 1.25f);
            plant_crown(leaves, &random, placement_matrix(middle, 0, point3(0.24f, 0.14f, 0.22f)),
                        210, leaf, 3);
        }
    }
    leaves->tint = GLMS_VEC4_ONE;
}

void pool_build_garden(builder *pieces, const pool_layout *layout, bool plants)
{
    vec2s water = {{layout->half_x + COPING_WIDTH / 2, layout->half_z + COPING_WIDTH / 2}};
    vec2s terrace = glms_vec2_adds(water, TERRACE);
    build_ring(&pieces[PIECE_PAVING], DECK_HEIGHT, water, terrace);
    pieces[PIECE_GARDEN].color = builder_color(0x628a42, 1);
    build_ring(&pieces[PIECE_GARDEN], DECK_HEIGHT, terrace, (vec2s){{HORIZON, HORIZON}});
    if (!plants)
        return;

    random_stream random = random_start(0, 2);
    for (int i = 0; i < COUNT_OF(PLANTS); i++)
        build_potted_plant(pieces, layout, &random, &PLANTS[i]);
    build_far_plants(&pieces[PIECE_GARDEN], layout, &random);
}
