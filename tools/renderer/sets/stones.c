#include "renderer/sets/stones.h"

#include "core/numeric.h"

#define FACES 22
#define SHARPNESS 40.0f /* of the edges */

/* A ball cut by planes. */
typedef struct broken_rock {
    vec4s planes[FACES];
    float phase;
} broken_rock;

static vec3s rock_point(const void *shape, float u, float v)
{
    const broken_rock *rock = shape;
    float angle = 2 * (float)PI * u;
    float latitude = (float)PI * (v - 0.5f);
    vec3s out = point3(sinf(angle) * cosf(latitude), sinf(latitude), cosf(angle) * cosf(latitude));
    float sum = 1;
    for (int i = 0; i < FACES; i++)
        sum += expf(SHARPNESS *
                    (glms_vec3_dot(out, glms_vec3(rock->planes[i])) / rock->planes[i].w - 1));
    float radius = 1 / (1 + logf(sum) / SHARPNESS);
    /* Its beds weather into ledges. */
    float bed = 19 * radius * (out.y + 0.3f * out.x) + rock->phase;
    return glms_vec3_scale(out,
                           radius * (1 + 0.018f * sinf(bed + 2 * sinf(0.41f * bed + 3 * out.z))));
}

static void seat_at(builder *mesh, random_stream *random, vec3s seat, vec3s scale)
{
    mat4s turned = placed_at(seat, random_between(random, 0, 2 * (float)PI), GLMS_VEC3_ONE);
    mesh->place = glms_scale(glms_rotate_x(turned, random_between(random, -0.35f, 0.35f)), scale);
    mesh->texture_size = INFINITY;
    mesh->texture_shift = (vec2s){{seat.x, -seat.z}};
}

void stones_add_pebble(builder *mesh, random_stream *random, vec3s seat, float size)
{
    size *= 0.3f + powf(random_between(random, 0, 1), 4);
    seat_at(mesh, random, seat,
            point3(size, size * random_between(random, 0.35f, 0.6f), 0.7f * size));
    float warmth = square(random_between(random, 0, 1));
    float shade = random_between(random, 0.55f, 1.7f);
    mesh->color = (vec4s){{shade * (1 + 0.45f * warmth), shade, shade * (1 - 0.35f * warmth), 0}};
    builder_lump(mesh, 0.2f, seat.x * 50, 4);
}

void stones_add_boulder(builder *mesh, random_stream *random, vec3s seat, float size)
{
    float share = 0.3f + 0.9f * powf(random_between(random, 0, 1), 3);
    broken_rock rock = {.phase = random_between(random, 0, 99)};
    for (int i = 0; i < FACES; i++) {
        float height = 2 * ((float)i + random_between(random, 0, 1)) / FACES - 1;
        float angle = 2.4f * (float)i + random_between(random, 0, 1.5f);
        float level = sqrtf(1 - height * height);
        rock.planes[i] = (vec4s){{level * cosf(angle), height, level * sinf(angle),
                                  random_between(random, 0.55f, 0.9f)}};
    }
    seat_at(
        mesh, random, seat,
        glms_vec3_scale(point3(1.25f, random_between(random, 0.55f, 0.9f), 0.9f), size * share));
    mesh->color = glms_vec4(glms_vec3_fill(random_between(random, 0.75f, 1.25f)), 0);
    int rings = 10 + (int)(26 * share);
    builder_surface(mesh, rock_point, &rock, 2 * rings, rings);
}
