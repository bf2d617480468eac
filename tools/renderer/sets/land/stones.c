#include "renderer/sets/land/stones.h"

#include "core/numeric.h"

#include <stdlib.h>

#define FACES 18
#define SHARPNESS 55.0f /* of the edges */
#define OCTAVES 5

/* A ball cut by planes, and then chipped. */
typedef struct broken_rock {
    vec4s planes[FACES];
    float phase;
} broken_rock;

/* From -1 to 1, and creased where its cells meet. */
static float solid_noise(vec3s point)
{
    vec3s cell = point3(floorf(point.x), floorf(point.y), floorf(point.z));
    vec3s share = glms_vec3_sub(point, cell);
    float sum = 0;
    for (int i = 0; i < 8; i++) {
        random_stream random = random_start(4099 * ((int)cell.x + i % 2) + (int)cell.y + i / 2 % 2,
                                            (uint32_t)((int)cell.z + i / 4));
        float value = random_between(&random, -1, 1);
        for (int axis = 0; axis < 3; axis++)
            value *= i >> axis & 1 ? share.raw[axis] : 1 - share.raw[axis];
        sum += value;
    }
    return sum;
}

/* Chips smaller than the spacing of that many rings are left out. */
static float rock_radius(const broken_rock *rock, vec3s out, int rings)
{
    float sum = 1;
    for (int i = 0; i < FACES; i++) {
        float past = glms_vec3_dot(out, glms_vec3(rock->planes[i])) / rock->planes[i].w - 1;
        sum += past > -0.15f ? expf(SHARPNESS * past) : 0;
    }
    float radius = 1 / (1 + logf(sum) / SHARPNESS);
    /* It splits along its beds, so the chips are flat. */
    vec3s place = glms_vec3_adds(
        glms_vec3_scale(point3(out.x - 0.4f * out.y, 1.7f * out.y + 0.6f * out.x, out.z),
                        1.7f * radius),
        rock->phase);
    float depth = 0.13f;
    for (int i = 0; i < OCTAVES && 5 << i <= rings; i++) {
        float noise = solid_noise(place);
        radius *= 1 + depth * (i % 2 ? 0.6f * glm_smoothstep(-0.12f, 0.12f, noise) - 0.3f
                                     : fabsf(noise) - 0.3f);
        place = glms_vec3_scale(point3(0.8f * place.z + 0.6f * place.x, place.y + 0.3f * place.z,
                                       0.6f * place.z - 0.8f * place.x),
                                2.1f);
        depth *= 0.6f;
    }
    return radius;
}

static void seat_at(builder *mesh, random_stream *random, vec3s seat, vec3s scale)
{
    mat4s turned = placement_matrix(seat, random_between(random, 0, 2 * (float)PI), GLMS_VEC3_ONE);
    mesh->place = glms_scale(glms_rotate_x(turned, random_between(random, -0.35f, 0.35f)), scale);
    mesh->texture_size = INFINITY;
    mesh->texture_shift = (vec2s){{seat.x, -seat.z}};
}

void stones_add_pebble(builder *mesh, random_stream *random, vec3s seat, float size)
{
    size *= 0.3f + powf(random_between(random, 0, 1), 5);
    seat_at(mesh, random, seat,
            point3(size, size * random_between(random, 0.35f, 0.6f), 0.7f * size));
    float warmth = square(random_between(random, 0, 1));
    float shade = random_between(random, 0.55f, 1.7f);
    mesh->color = (vec4s){{shade * (1 + 0.45f * warmth), shade, shade * (1 - 0.35f * warmth), 0}};
    builder_blob(mesh, 0.2f, seat.x * 50, 4);
}

static void add_rock(builder *mesh, random_stream *random, int rings)
{
    broken_rock rock = {.phase = random_between(random, 0, 99)};
    for (int i = 0; i < FACES; i++) {
        float height = 2 * ((float)i + random_between(random, 0, 1)) / FACES - 1;
        float angle = 2.4f * (float)i + random_between(random, 0, 1.5f);
        float level = sqrtf(1 - height * height);
        rock.planes[i] = (vec4s){{level * cosf(angle), height, level * sinf(angle),
                                  random_between(random, 0.55f, 0.9f)}};
    }
    int sides = 2 * rings;
    vec3s *points = malloc((size_t)(sides * (rings + 1)) * sizeof *points);
    if (!points) {
        mesh->vertices.failed = true;
        return;
    }
    for (int i = 0; i < sides * (rings + 1); i++) {
        int ring = i / sides;
        float angle = (float)PI * (float)(i % sides) / (float)rings;
        float latitude = (float)PI * ((float)ring / (float)rings - 0.5f);
        float level = ring % rings ? cosf(latitude) : 0;
        vec3s out = point3(sinf(angle) * level, sinf(latitude), cosf(angle) * level);
        points[i] = glms_vec3_scale(out, rock_radius(&rock, out, rings));
    }
    float warmth = random_between(random, -0.06f, 0.16f);
    mesh->color = glms_vec4_scale((vec4s){{1 + warmth, 1, 1 - warmth, 0}},
                                  random_between(random, 0.6f, 1.2f));
    builder_closed_surface(mesh, points, rings);
    free(points);
}

void stones_add_boulder(builder *mesh, random_stream *random, vec3s seat, float size)
{
    float share = 0.3f + 0.9f * powf(random_between(random, 0, 1), 3);
    float height = random_between(random, 0.5f, 0.85f);
    seat_at(mesh, random, seat, glms_vec3_scale(point3(1.25f, height, 0.9f), size * share));
    add_rock(mesh, random, 4 * (int)(2 + 8 * share));
}

void stones_add_landmark(builder *mesh, random_stream *random, vec3s seat, vec3s size, int rings)
{
    seat_at(mesh, random, seat, size);
    add_rock(mesh, random, rings);
}
