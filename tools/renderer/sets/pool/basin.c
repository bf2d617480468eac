/* The pool's tiled basin and steps, its coping, and what lies on its floor. */
#include "core/numeric.h"
#include "renderer/sets/pool/pool.h"

#define TILES_IN_A_REPEAT 12
#define OVERHANG 0.012f
#define COPING_LENGTH 0.42f

typedef struct glazes {
    uint32_t field, waterline, border, steps;
} glazes;

static const glazes OUR_GLAZES = {0x93bfc8, 0x3585b8, 0x4f98bd, 0xb4d2d2};
static const glazes NO_GLAZES = {0xffffff, 0xffffff, 0xffffff, 0xffffff};

static float tile_of(const builder *tiles)
{
    return tiles->texture_size / TILES_IN_A_REPEAT;
}

/* Turns the builder so that side 0 to 3 lies along x, with the water toward +z. Returns half the
 * side's length, and the distance to it. */
static vec2s face_side(builder *mesh, const pool_layout *layout, int side)
{
    mesh->place = glms_rotate_make((float)side * (float)PI / 2, point3(0, 1, 0));
    return side % 2 ? (vec2s){{layout->half_z, layout->half_x}}
                    : (vec2s){{layout->half_x, layout->half_z}};
}

/* Walls are cut at the waterline, where the sun's rays bend. */
static void build_walls(builder *tiles, const pool_layout *layout, const glazes *glaze)
{
    const float heights[] = {-layout->depth, -fminf(tile_of(tiles), layout->depth), 0,
                             COPING_HEIGHT / 2};
    for (int side = 0; side < 4; side++) {
        vec2s half = face_side(tiles, layout, side);
        for (int i = 0; i < 3; i++) {
            tiles->color = builder_color(i == 0 ? glaze->field : glaze->waterline, 1);
            builder_quad(tiles, point3(-half.x, heights[i], -half.y), point3(2 * half.x, 0, 0),
                         point3(0, heights[i + 1] - heights[i], 0));
        }
    }
    tiles->place = glms_mat4_identity();
}

static void build_floor(builder *tiles, const pool_layout *layout, const glazes *glaze)
{
    /* A border one tile wide, as the middle of five strips each way. */
    float tile = tile_of(tiles);
    float edges[2][6];
    for (int axis = 0; axis < 2; axis++) {
        float half = axis ? layout->half_z : layout->half_x;
        float outer = fmaxf(floorf(half / tile - 1.5f), 0) * tile;
        float inner = fmaxf(outer - tile, 0);
        memcpy(edges[axis], (const float[]){-half, -outer, -inner, inner, outer, half},
               sizeof edges[axis]);
    }
    for (int i = 0; i < 25; i++) {
        const float *x = &edges[0][i % 5];
        const float *z = &edges[1][i / 5];
        int ring = max_int(abs(i % 5 - 2), abs(i / 5 - 2));
        tiles->color = builder_color(ring == 1 ? glaze->border : glaze->field, 1);
        builder_quad(tiles, point3(x[0], -layout->depth, z[1]), point3(x[1] - x[0], 0, 0),
                     point3(0, 0, z[0] - z[1]));
    }
}

static void build_steps(builder *tiles, const pool_layout *layout, const glazes *glaze)
{
    float tread = fminf(0.15f, fminf(layout->half_x, layout->half_z) / 4);
    tiles->color = builder_color(glaze->steps, 1);
    for (int i = 1; i <= 2; i++) {
        float reach = (float)i * tread;
        vec3s low =
            point3(layout->half_x - tread - reach, -layout->depth - 0.1f, -layout->half_z - 0.1f);
        vec3s high = point3(layout->half_x + 0.1f, -layout->depth * (float)i / 3,
                            -layout->half_z + tread + reach);
        builder_box(tiles, low, high, 0.012f);
    }
}

/* A stone of the coping, along x. */
typedef struct slab {
    float from, to, front, top, phase;
} slab;

/* From its underside, round its worn nose, to its back. Its ends are rounded off too. */
static vec3s slab_point(const void *shape, float u, float v)
{
    const slab *stone = shape;
    float x = mix_float(stone->from, stone->to, 0.5f - 0.5f * cosf((float)PI * u));
    float angle = (float)PI * fminf(v / 0.7f, 1);
    float radius = (stone->top - DECK_HEIGHT + 0.008f) / 2;
    float wear = 0.0011f * sinf(37 * x + stone->phase + 2 * sinf(83 * x + 2 * angle)) +
                 0.0006f * sinf(171 * x + 3 * angle + 2 * sinf(59 * x + stone->phase));
    float end = 0.012f * expf(-fminf(x - stone->from, stone->to - x) / 0.005f);
    float back = fmaxf(v - 0.7f, 0) / 0.3f;
    float out = radius - end + wear * sinf(angle);
    return point3(x, stone->top - radius - out * cosf(angle) - 2 * radius * powf(back, 12),
                  stone->front - radius + out * sqrtf(fmaxf(sinf(angle), 0)) -
                      (COPING_WIDTH - radius) * glm_smooth(back));
}

static void add_settled_slab(builder *stone, random_stream *random, float from, float to,
                             float wall)
{
    slab shape = {from, to, .front = wall + OVERHANG + random_between(random, 0, 0.009f)};
    shape.top = COPING_HEIGHT + random_between(random, 0.002f, 0.008f);
    shape.phase = random_between(random, 0, 99);
    stone->color = glms_vec4_lerp(builder_color(0xa89c88, 1), builder_color(0xcfbfa2, 1),
                                  random_between(random, 0, 1));
    builder_surface(stone, slab_point, &shape, 40, 21);
}

static void build_coping(builder *stone, const pool_layout *layout, random_stream *random,
                         bool is_aged)
{
    for (int side = 0; side < 4; side++) {
        vec2s half = face_side(stone, layout, side);
        float reach = side % 2 ? half.x - OVERHANG : half.x + COPING_WIDTH;
        int count = max_int((int)roundf(2 * reach / COPING_LENGTH), 1);
        for (int i = 0; i < count; i++) {
            float start = reach * (2 * (float)i / (float)count - 1);
            stone->color = builder_color(0xdccfb8, random_between(random, 0.8f, 1));
            stone->texture_shift.x = random_between(random, 0, 1);
            stone->texture_shift.y = random_between(random, 0, 1);
            if (is_aged)
                add_settled_slab(stone, random, start, start + 2 * reach / (float)count, -half.y);
            else
                builder_box(stone,
                            point3(start - 0.001f, DECK_HEIGHT - 0.008f, -half.y - COPING_WIDTH),
                            point3(start + 2 * reach / (float)count + 0.001f, COPING_HEIGHT,
                                   -half.y + OVERHANG),
                            0.009f);
        }
    }
}

static void build_pebbles(builder *sunken, const pool_layout *layout, random_stream *random)
{
    static const uint32_t COLORS[] = {0xd9d2c5, 0x8d8a88, 0xc9a988, 0x666c75, 0xefe9dd};
    static const float HEAPS[][3] = {{-0.74f, -0.45f, 7}, {0.62f, 0.1f, 4}, {-0.1f, -0.62f, 2}};
    float largest =
        fminf(0.07f, fminf(layout->depth / 3, fminf(layout->half_x, layout->half_z) / 8));
    for (int heap = 0; heap < COUNT_OF(HEAPS); heap++) {
        for (int i = 0; i < (int)HEAPS[heap][2]; i++) {
            float size = largest * (i == 0 ? 1 : random_between(random, 0.35f, 0.65f)) *
                         (1 - 0.2f * (float)heap);
            float angle = 2.4f * (float)i + (float)heap;
            float distance = largest * 1.25f * sqrtf((float)i);
            vec3s at = point3(HEAPS[heap][0] * layout->half_x + distance * cosf(angle),
                              0.45f * size - layout->depth,
                              HEAPS[heap][1] * layout->half_z + distance * sinf(angle));
            sunken->place =
                placement_matrix(at, 1.7f * angle, point3(1.2f * size, 0.62f * size, 0.9f * size));
            sunken->color = builder_color(COLORS[(i + heap) % COUNT_OF(COLORS)], 1);
            builder_blob(sunken, 0.1f, angle, 10);
        }
    }
}

void pool_build_basin(builder *pieces, const pool_layout *layout, bool glaze_tiles, bool is_aged)
{
    const glazes *glaze = glaze_tiles ? &OUR_GLAZES : &NO_GLAZES;
    random_stream random = random_start(0, 1);
    build_walls(&pieces[PIECE_TILES], layout, glaze);
    build_floor(&pieces[PIECE_TILES], layout, glaze);
    build_steps(&pieces[PIECE_TILES], layout, glaze);
    build_coping(&pieces[PIECE_COPING], layout, &random, is_aged);
    if (!is_aged)
        build_pebbles(&pieces[PIECE_SUNKEN], layout, &random);
}
