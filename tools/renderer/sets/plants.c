#include "renderer/sets/plants.h"

#include "core/numeric.h"

#define FRONDS 22 /* of a potted fern */
#define PAIRS 20  /* of leaflets on a frond */

static vec3s random_direction(random_stream *random, float lowest)
{
    float height = random_between(random, lowest, 1);
    float angle = random_between(random, 0, 2 * (float)PI);
    float level = sqrtf(1 - height * height);
    return point3(level * cosf(angle), height, level * sinf(angle));
}

/* A frame at `position` with y along `up` and x as near to `forward` as that allows. */
static mat4s frame_at(vec3s position, vec3s up, vec3s forward, float size)
{
    up = glms_vec3_normalize(up);
    vec3s side = glms_vec3_normalize(glms_vec3_cross(forward, up));
    mat4s frame = {.col = {glms_vec4(glms_vec3_cross(up, side), 0), glms_vec4(up, 0),
                           glms_vec4(side, 0), glms_vec4(position, 1)}};
    return glms_scale_uni(frame, size);
}

vec4s plant_leaf_color(random_stream *random, float shade)
{
    return glms_vec4_lerp(builder_color(0x2f6a2c, shade), builder_color(0x86b042, shade),
                          random_between(random, 0, 1));
}

void plant_crown(builder *leaves, random_stream *random, mat4s crown, int count, float leaf_size,
                 int segments)
{
    for (int i = 0; i < count; i++) {
        vec3s out = random_direction(random, -0.45f);
        float reach = random_between(random, 0.62f, 1);
        vec3s up = glms_vec3_add(out, glms_vec3_scale(random_direction(random, 0), 0.75f));
        vec3s forward = glms_vec3_add(out, random_direction(random, -1));
        leaves->place = frame_at(glms_mat4_mulv3(crown, glms_vec3_scale(out, reach), 1), up,
                                 forward, leaf_size);
        leaves->color = plant_leaf_color(random, reach * reach);
        builder_blade(leaves, &(blade){0.29f, 0.42f, 0.35f, 0.2f, segments,
                                       glms_vec4_scale(leaves->color, 0.7f)});
    }
}

void plant_flowers(builder *leaves, random_stream *random, mat4s crown, float size, uint32_t color)
{
    for (int i = 0; i < 42; i++) {
        vec3s out = random_direction(random, -0.1f);
        vec3s up = glms_vec3_add(out, glms_vec3_scale(random_direction(random, 0), 0.5f));
        mat4s flower = frame_at(glms_mat4_mulv3(crown, glms_vec3_scale(out, 1.14f), 1), up,
                                point3(1, 0.1f, 0.3f), size);
        leaves->color = builder_color(color, random_between(random, 0.75f, 0.95f));
        for (int petal = 0; petal < 5; petal++) {
            leaves->place =
                glms_rotate_z(glms_rotate_y(flower, 0.4f * (float)PI * (float)petal), 0.45f);
            builder_blade(leaves,
                          &(blade){0.4f, 0.68f, 0.3f, 0.3f, 4, builder_color(0xe8a030, 0.7f)});
        }
    }
}

void plant_frond(builder *leaves, mat4s stem, const frond *shape)
{
    for (int pair = 0; pair < PAIRS; pair++) {
        float along = (float)(pair + 1) / PAIRS;
        float stride = shape->length / PAIRS;
        leaves->color = glms_vec4_scale(shape->color, 0.45f + 0.55f * along);
        leaves->place = glms_scale_uni(stem, 1.6f * stride);
        builder_blade(leaves, &(blade){0.09f, 0.5f, 0, 0, 2, leaves->color});
        stem = glms_rotate_z(glms_translate_x(stem, stride), -shape->curl * along);
        stem = shape->twist != 0 ? glms_rotate_x(stem, shape->twist) : stem;
        for (int side = -1; side <= 1 && pair > 2; side += 2) {
            float length = shape->half_width * sinf(2.75f * along + 0.2f);
            leaves->place =
                glms_scale_uni(glms_rotate_y(stem, (float)side * (1.25f - 0.6f * along)), length);
            builder_blade(leaves, &(blade){0.12f, 0.35f, 0.3f, 0.25f, 3,
                                           glms_vec4_scale(leaves->color, 0.8f)});
        }
    }
}

void plant_fern(builder *leaves, random_stream *random, vec3s root, float size)
{
    for (int i = 0; i < FRONDS; i++) {
        float rise = mix_float(1.45f, 0.7f, (float)i / FRONDS);
        frond shape = {.length = size * random_between(random, 0.75f, 1.1f),
                       .half_width = 0.2f * size,
                       .curl = 0.135f};
        shape.color = plant_leaf_color(random, 1);
        plant_frond(leaves,
                    glms_rotate_z(placement_matrix(root, 2.4f * (float)i, GLMS_VEC3_ONE), rise),
                    &shape);
    }
}
