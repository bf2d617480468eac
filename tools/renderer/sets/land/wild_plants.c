#include "renderer/sets/land/wild_plants.h"

#include "core/numeric.h"
#include "renderer/sets/plants.h"

#define STEM_POINTS 9

static vec3s random_offset(random_stream *random, vec3s reach)
{
    for (int axis = 0; axis < 3; axis++)
        reach.raw[axis] *= random_between(random, -1, 1);
    return reach;
}

static mat4s turned_at(random_stream *random, vec3s root, float size)
{
    return placement_matrix(root, random_between(random, 0, 2 * (float)PI), glms_vec3_fill(size));
}

/* Fine blades that lean one way and bow over, many of them dead. */
void wild_tuft(builder *meshes, random_stream *random, vec3s root, float size)
{
    builder *mesh = &meshes[LAND_NEAR_LEAVES];
    vec4s green = plant_leaf_color(random, 0.6f);
    size *= 0.45f + square(random_between(random, 0, 0.9f));
    for (int i = 0; i < 14; i++) {
        vec3s foot = glms_vec3_muladds(random_offset(random, point3(0.5f, 0, 0.5f)), size, root);
        mat4s place = turned_at(random, foot, size);
        place = glms_rotate_z(place, random_between(random, 0.7f, 1.45f));
        mesh->place = glms_scale_uni(place, random_between(random, 0.5f, 1.2f));
        mesh->color =
            glms_vec4_lerp(green, builder_color(0xa89c80, 0.6f), random_between(random, 0, 0.8f));
        builder_blade(mesh, &(blade){0.02f, 0.3f, 0, random_between(random, 0.3f, 0.9f), 3,
                                     glms_vec4_scale(mesh->color, 0.35f)});
    }
}

/* A few leaves on short stalks. */
void wild_herb(builder *meshes, random_stream *random, vec3s root, float size)
{
    mat4s crown = placement_matrix(glms_vec3_muladds(GLMS_YUP, 0.35f * size, root), root.x,
                                   glms_vec3_scale(point3(0.8f, 0.35f, 0.8f), size));
    plant_crown(&meshes[LAND_NEAR_LEAVES], random, crown, 14,
                random_between(random, 0.2f, 0.45f) * size, 3);
}

/* A few fronds of all ages, which favour one side. */
void wild_fern(builder *meshes, random_stream *random, vec3s root, float size)
{
    mat4s crown = turned_at(random, root, 1);
    crown = glms_rotate_z(crown, random_between(random, -0.5f, 0));
    float shade = random_between(random, 0.45f, 1);
    for (int left = (int)random_between(random, 3, 11); left > 0; left--) {
        float age = random_between(random, 0, 1);
        frond shape = {.length = size * random_between(random, 0.6f, 1.5f)};
        shape.half_width = shape.length * random_between(random, 0.13f, 0.2f);
        shape.curl = random_between(random, 0.08f, 0.2f);
        shape.twist = random_between(random, -0.05f, 0.05f);
        shape.color =
            glms_vec4_lerp(plant_leaf_color(random, shade), builder_color(0x6e5638, shade),
                           glm_smoothstep(0.8f, 0.95f, age));
        mat4s stem = glms_rotate_y(crown, random_between(random, -2.6f, 2.6f));
        plant_frond(&meshes[LAND_NEAR_LEAVES], glms_rotate_z(stem, 1.45f - 0.8f * age), &shape);
    }
}

void wild_bush(builder *meshes, random_stream *random, vec3s root, float size)
{
    for (int i = 0; i < 5; i++) {
        vec3s middle = random_offset(random, point3(0.6f, 0.3f, 0.6f));
        middle.y += 0.5f;
        mat4s crown = placement_matrix(glms_vec3_muladds(middle, size, root), root.x,
                                       glms_vec3_scale(point3(0.55f, 0.35f, 0.55f), size));
        plant_crown(&meshes[LAND_NEAR_LEAVES], random, crown, 130, 0.13f * size, 2);
    }
}

void wild_fallen_leaf(builder *meshes, random_stream *random, vec3s root, float size)
{
    builder *mesh = &meshes[LAND_NEAR_LEAVES];
    mat4s place = turned_at(random, glms_vec3_muladds(GLMS_YUP, 0.12f * size, root), size);
    mesh->place = glms_rotate_x(place, random_between(random, -0.5f, 0.5f));
    mesh->color = glms_vec4_lerp(builder_color(0x33241a, 1), builder_color(0x84683e, 1),
                                 square(random_between(random, 0, 1)));
    builder_blade(mesh, &(blade){0.28f, 0.42f, 0.5f, -0.1f, 3, mesh->color});
}

/* A crooked, tapering limb from `start`, whose w is its radius. It leaves its points in `path`. */
static void add_limb(builder *wood, random_stream *random, vec4s start, vec3s reach,
                     float crookedness, vec4s path[STEM_POINTS])
{
    vec3s heading = reach;
    path[0] = start;
    for (int i = 1; i < STEM_POINTS; i++) {
        float along = (float)i / (STEM_POINTS - 1);
        heading = glms_vec3_add(
            glms_vec3_lerp(heading, reach, 0.4f),
            random_offset(random, glms_vec3_fill(crookedness * glms_vec3_norm(reach))));
        path[i] =
            glms_vec4(glms_vec3_muladds(heading, 0.03f + 0.17f * along, glms_vec3(path[i - 1])),
                      start.w * (0.75f - 0.5f * along) * random_between(random, 0.9f, 1.1f));
    }
    wood->place = glms_mat4_identity();
    builder_tube(wood, path, STEM_POINTS, 7);
}

/* A dead branch, with its twigs. */
void wild_stick(builder *meshes, random_stream *random, vec3s root, float size)
{
    builder *wood = &meshes[LAND_WOOD];
    vec4s path[STEM_POINTS];
    vec4s twig[STEM_POINTS];
    wood->color = glms_vec4_lerp(builder_color(0x30261e, 1), builder_color(0x6a5e50, 1),
                                 square(random_between(random, 0, 1)));
    vec3s reach = random_offset(random, point3(size, 0.2f * size, size));
    reach.y += 0.25f * size;
    add_limb(wood, random, glms_vec4(root, size * random_between(random, 0.008f, 0.022f)), reach,
             0.25f, path);
    for (int i = 4; i < 7; i++)
        add_limb(
            wood, random, path[i],
            glms_vec3_muladds(reach, 0.25f, random_offset(random, glms_vec3_fill(0.25f * size))),
            0.3f, twig);
}

/* A broadleaf: stems that lean apart, and crowns thin enough to dapple the ground. */
void wild_sapling(builder *meshes, random_stream *random, vec3s root, float size)
{
    builder *wood = &meshes[LAND_WOOD];
    vec4s path[STEM_POINTS];
    vec4s branch[STEM_POINTS];
    wood->color = builder_color(0x5a5244, random_between(random, 0.35f, 1));
    root.y -= 0.01f * size;
    int stems = (int)random_between(random, 1, 3.5f);
    for (int stem = 0; stem < stems; stem++) {
        vec3s reach = random_offset(random, point3(0.2f * size, 0, 0.2f * size));
        reach.y = size;
        float radius = size * random_between(random, 0.008f, 0.026f) / (float)(1 + stem);
        add_limb(wood, random, glms_vec4(root, radius), reach, 0.17f, path);
        for (int i = STEM_POINTS - 1; i >= STEM_POINTS - 1 - 3 / stems; i--) {
            vec4s fork = path[i];
            fork.w *= 0.5f;
            vec3s out = random_offset(random, point3(0.18f * size, 0, 0.18f * size));
            out.y = 0.1f * size;
            add_limb(wood, random, fork, out, 0.3f, branch);
            mat4s crown = placement_matrix(glms_vec3(branch[STEM_POINTS - 2]), 0,
                                           glms_vec3_scale(point3(0.12f, 0.04f, 0.12f), size));
            plant_crown(&meshes[LAND_NEAR_LEAVES], random, crown, 260, 0.04f * size, 2);
        }
    }
}

/* From 0 to 1, and alike for trees that stand together. */
static float stand_at(vec3s root, float size)
{
    return 0.5f + 0.5f * sinf(0.31f * root.x / size + 2 * sinf(0.17f * root.z / size));
}

/* Drooping boughs, in a spiral up a stem that leans a little. */
static void add_spruce(builder *mesh, random_stream *random, vec3s root, float size, int boughs)
{
    vec4s color =
        glms_vec4_lerp(builder_color(0x17241a, 1), builder_color(0x3e4224, 1),
                       square(random_between(random, 0, 0.6f) + 0.5f * stand_at(root, size)));
    float width = random_between(random, 0.17f, 0.33f);
    float bare = random_between(random, 0.05f, 0.25f);
    float fullness = random_between(random, 0.55f, 1.1f);
    vec3s stem = random_offset(random, point3(0.06f, 0, 0.06f));
    stem.y = 1;
    for (int i = 0; i < boughs; i++) {
        float up = powf(((float)i + 0.5f) / (float)boughs, 1.3f);
        float reach = size * width * powf(1.01f - up, fullness) *
                      random_between(random, 0.1f, 1.1f) * (1 + 0.25f * sinf(23 * up + root.x));
        float length = size * (1.2f - 0.7f * up) * 1.05f / sqrtf((float)boughs);
        mat4s place = placement_matrix(
            glms_vec3_muladds(stem, size * mix_float(bare, 1, up) - 0.35f * reach, root),
            2.4f * (float)i + root.z, GLMS_VEC3_ONE);
        place = glms_rotate_z(glms_translate_x(place, fmaxf(reach - 0.6f * length, 0)),
                              random_between(random, -1.1f, -0.3f));
        mesh->place = glms_scale_uni(place, length);
        mesh->color =
            glms_vec4_scale(color, random_between(random, 0.5f, 1) + reach / (size * width));
        builder_blade(mesh, &(blade){0.4f, 0.45f, -0.7f, 0.1f, 2, glms_vec4_scale(color, 0.3f)});
    }
}

/* Rounded masses of leaves, some of which have turned. */
static void add_birch(builder *mesh, random_stream *random, vec3s root, float size, int leaves)
{
    vec4s tint = mesh->tint;
    mesh->tint =
        glms_vec4_lerp((vec4s){{0.34f, 0.19f, 0.27f, 1}}, (vec4s){{0.65f, 0.24f, 0.27f, 1}},
                       square(random_between(random, 0, 1)));
    int masses = clamp_int(leaves / 16, 1, 9);
    for (int i = 0; i < masses; i++) {
        vec3s middle = random_offset(random, point3(0.17f, 0.24f, 0.17f));
        middle.y += 0.4f;
        mat4s crown = placement_matrix(glms_vec3_muladds(middle, size, root), 0,
                                       glms_vec3_scale(point3(0.15f, 0.19f, 0.15f), size));
        plant_crown(mesh, random, crown, leaves / masses, 1.3f * size / sqrtf((float)leaves), 2);
    }
    mesh->tint = tint;
}

static void add_tree(builder *mesh, random_stream *random, vec3s root, float size, int pieces)
{
    bool is_birch = random_between(random, 0, 1) < 0.6f * square(stand_at(root, 0.4f * size));
    size *= 0.55f + 0.3f * stand_at(glms_vec3_negate(root), 0.3f * size) +
            0.4f * square(random_between(random, 0, 1));
    (is_birch ? add_birch : add_spruce)(mesh, random, root, size, pieces);
}

void wild_near_tree(builder *meshes, random_stream *random, vec3s root, float size)
{
    add_tree(&meshes[LAND_NEAR_LEAVES], random, root, size, 700);
}

void wild_middle_tree(builder *meshes, random_stream *random, vec3s root, float size)
{
    add_tree(&meshes[LAND_FAR_LEAVES], random, root, size, 130);
}

void wild_far_tree(builder *meshes, random_stream *random, vec3s root, float size)
{
    add_tree(&meshes[LAND_FAR_LEAVES], random, root, size, 9);
}
