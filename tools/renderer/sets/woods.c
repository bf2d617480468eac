/* What grows on the land: grass, ferns and bushes near the water, and trees out to the hills. */
#include "core/numeric.h"
#include "renderer/sets/land.h"
#include "renderer/sets/plants.h"

#define WOODS_STREAM 0x776f6f64

typedef void (*plant_builder)(builder *mesh, random_stream *random, vec3s root, float size);

/* Distances are in shares of the domain, from its middle; heights and sizes are the model's. */
typedef struct planting {
    plant_builder build;
    land_plants mesh;
    int tries;
    float nearest, furthest;
    float lowest; /* above the water */
    float size;
} planting;

static void build_tuft(builder *mesh, random_stream *random, vec3s root, float size)
{
    vec4s color =
        glms_vec4_lerp(plant_leaf_color(random, 0.9f), builder_color(0xa9a35c, 0.8f), 0.3f);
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
    mat4s crown = placed_at(glms_vec3_muladds(GLMS_YUP, 0.4f * size, root), root.x,
                            point3(size, 0.75f * size, size));
    mesh->place = glms_scale_uni(crown, 0.62f);
    mesh->color = builder_color(0x1d3d1b, 0.6f);
    builder_lump(mesh, 0.1f, root.x, 4);
    plant_crown(mesh, random, crown, 420, 0.22f * size, 2);
}

/* A spruce: whorls of drooping boughs round a dark cone. */
static void build_conifer(builder *mesh, random_stream *random, vec3s root, float size, int boughs)
{
    vec4s color = glms_vec4_lerp(builder_color(0x24452a, 1), builder_color(0x4c6b30, 1),
                                 random_between(random, 0, 1));
    float width = random_between(random, 0.2f, 0.27f);
    mesh->place = placed_at(glms_vec3_muladds(GLMS_YUP, 0.3f * size, root), 0,
                            glms_vec3_scale(point3(0.05f, 0.5f, 0.05f), size));
    mesh->color = builder_color(0x2a2a1c, 0.7f);
    builder_lump(mesh, 0, 0, 2);
    for (int i = 0; i < boughs; i++) {
        float up = powf(((float)i + 0.5f) / (float)boughs, 1.35f);
        float length = size * (width * (1.08f - up) * random_between(random, 0.8f, 1.2f) +
                               0.8f / (float)boughs);
        mat4s place = placed_at(glms_vec3_muladds(GLMS_YUP, size * (0.16f + 0.84f * up), root),
                                2.4f * (float)i, glms_vec3_fill(length));
        mesh->place = glms_rotate_z(place, random_between(random, -0.7f, -0.2f) - 0.5f * up);
        mesh->color = glms_vec4_scale(color, random_between(random, 0.7f, 1.3f));
        builder_blade(mesh, &(blade){0.1f + 1.3f / sqrtf((float)boughs), 0.45f, -0.7f, 0.15f, 2,
                                     glms_vec4_scale(color, 0.3f)});
    }
}

static void build_near_tree(builder *mesh, random_stream *random, vec3s root, float size)
{
    build_conifer(mesh, random, root, size, 260);
}

static void build_far_tree(builder *mesh, random_stream *random, vec3s root, float size)
{
    build_conifer(mesh, random, root, size, 14);
}

/* clang-format off */
static const planting LAKE[] = {
    {build_tuft, PLANTS_NEAR, 5000, 0, 0.9f, 0.3f, 0.55f},
    {build_bush, PLANTS_NEAR, 130, 0.3f, 1.2f, 0.45f, 0.8f},
    {build_near_tree, PLANTS_NEAR, 300, 0.5f, 1.8f, 0.6f, 7},
    {build_far_tree, PLANTS_FAR, 5200, 1.8f, 15, 0.5f, 11},
    {0},
};
static const planting STREAM[] = {
    {build_tuft, PLANTS_NEAR, 4200, 0, 0.95f, 0.08f, 0.2f},
    {plant_fern, PLANTS_NEAR, 46, 0.2f, 0.75f, 0.08f, 0.55f},
    {build_bush, PLANTS_NEAR, 36, 0.62f, 1.3f, 0, 0.5f},
    {build_near_tree, PLANTS_FAR, 50, 1.9f, 3.5f, 0, 6},
    {build_far_tree, PLANTS_FAR, 600, 3.5f, 14, 0, 8},
    {0},
};
/* clang-format on */

void land_build_plants(builder *plants, const landscape *land)
{
    if (land->kind == LANDSCAPE_NONE)
        return;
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
            if (ground.height > each->lowest * scale && fabsf(ground.cover) < 0.4f)
                each->build(&plants[each->mesh], &random, point3(x, 0, -y), size);
        }
    }
}
