#include "renderer/meshes/boat.h"

#include "core/numeric.h"

#define TRANSOM (1.0f / (BOAT_COLUMNS - 1)) /* the share of `along` that closes the stern */
#define STRAKES 12
#define WALL 0.035f /* half the planking's thickness, across the boat */

/* `outward` is 1 on the outside of the planking, and -1 on the inside. */
static vec3s planking_point(float along, float round, float outward)
{
    float length = fmaxf(along - TRANSOM, 0) / (1 - TRANSOM);
    float beam = length < 0.42f ? 0.72f + 0.28f * sinf(length / 0.42f * (float)PI / 2)
                                : 1 - powf((length - 0.42f) / 0.58f, 2.4f);
    float sheer = 0.55f + 0.45f * square((length - 0.3f) / 0.7f);
    float keel = -1 + 0.45f * square(fmaxf(1 - length / 0.35f, 0)) +
                 0.9f * powf(fmaxf(length - 0.7f, 0) / 0.3f, 3);
    float angle = (float)PI * (round - 0.5f);
    float down = powf(fmaxf(cosf(angle), 0), 0.75f);
    float across = copysignf(powf(fabsf(sinf(angle)), 0.8f), angle);
    float rake = 0.16f * down * powf(length, 4);
    return point3((2 * length - 1 - rake) * (1 + 0.4f * WALL * (outward - 1)),
                  mix_float(sheer, keel + 2 * WALL * (1 - outward), down),
                  across * fmaxf(beam + WALL * (outward - 1), 0) * fminf(along / TRANSOM, 1));
}

vec3s boat_hull_point(float along, float round)
{
    return planking_point(along, round, 0);
}

/* A strip of the planking. */
typedef struct strip {
    float along[2], round[2], outward[2];
} strip;

static vec3s strip_point(const void *shape, float u, float v)
{
    const strip *part = shape;
    return planking_point(mix_float(part->along[0], part->along[1], u),
                          mix_float(part->round[0], part->round[1], v),
                          mix_float(part->outward[0], part->outward[1], v));
}

static void add_strip(builder *mesh, vec2s round, vec2s outward)
{
    builder_surface(mesh, strip_point,
                    &(strip){{0, TRANSOM}, {round.x, round.y}, {outward.x, outward.y}}, 2, 3);
    builder_surface(mesh, strip_point,
                    &(strip){{TRANSOM, 1}, {round.x, round.y}, {outward.x, outward.y}},
                    BOAT_COLUMNS, 3);
}

static void add_thwart(builder *mesh, float along, float half_width, float round)
{
    vec3s end = planking_point(along, round, -0.5f);
    builder_box(mesh, point3(end.x - half_width, end.y - 0.05f, end.z),
                point3(end.x + half_width, end.y + 0.05f, -end.z), 0.008f);
}

/* Clamped to the transom: a cowling, a leg and a tiller. */
static void add_outboard(builder *mesh)
{
    mesh->color = builder_color(0x2a2d30, 1);
    builder_box(mesh, point3(-1.17f, 0.8f, -0.15f), point3(-0.95f, 1.4f, 0.15f), 0.1f);
    builder_box(mesh, point3(-1.09f, -1.1f, -0.05f), point3(-1.02f, 0.9f, 0.05f), 0.02f);
    builder_box(mesh, point3(-0.97f, 1.02f, 0.08f), point3(-0.7f, 1.12f, 0.13f), 0.015f);
}

/* Shipped, along the thwarts. */
static void add_oar(builder *mesh, float side)
{
    mat4s place = mesh->place;
    mesh->place = glms_rotate_z(
        glms_rotate_y(glms_translate(place, point3(0, 0.72f, 0.5f * side)), 0.2f * side), 0.2f);
    mesh->color = builder_color(0x80684a, 1);
    builder_box(mesh, point3(-0.75f, -0.06f, -0.03f), point3(0.4f, 0.06f, 0.03f), 0.02f);
    builder_box(mesh, point3(0.4f, -0.17f, -0.02f), point3(0.78f, 0.17f, 0.02f), 0.015f);
    mesh->place = place;
}

static void add_ball(builder *mesh, mat4s seat, vec3s middle, vec3s radii)
{
    mesh->place = glms_scale(glms_translate(seat, middle), radii);
    builder_blob(mesh, 0.06f, middle.y, 8);
    mesh->place = seat;
}

/* From its root, by its joint, to its end. The radius is in w. */
static void add_limb(builder *mesh, const vec4s joints[3])
{
    builder_tube(mesh, joints, 3, 8);
    for (int i = 0; i < 3; i++)
        add_ball(mesh, mesh->place, glms_vec3(joints[i]), glms_vec3_fill(joints[i].w));
}

/* On the stern thwart, with a hand on the tiller. In metres, for a boat of the usual size. */
static void add_helmsman(builder *mesh)
{
    static const vec4s ARMS[][3] = {{{{0.07f, 0.47f, 0.18f, 0.065f}},
                                     {{-0.03f, 0.26f, 0.29f, 0.055f}},
                                     {{0, 0.19f, 0.22f, 0.04f}}},
                                    {{{0.09f, 0.47f, -0.18f, 0.065f}},
                                     {{0.17f, 0.23f, -0.23f, 0.055f}},
                                     {{0.39f, 0.17f, -0.1f, 0.04f}}}};
    mat4s place = mesh->place;
    mat4s seat =
        glms_scale(glms_translate(place, point3(-0.7f, 0.45f, -0.28f)), point3(0.77f, 3.6f, 1.74f));
    mesh->place = seat;
    mesh->color = builder_color(0x2a2f38, 1);
    for (int side = -1; side <= 1; side += 2) {
        float apart = (float)side;
        add_limb(mesh, (const vec4s[]){{{0, 0.06f, 0.09f * apart, 0.095f}},
                                       {{0.42f, 0.11f, 0.16f * apart, 0.068f}},
                                       {{0.56f, -0.2f, 0.1f * apart, 0.05f}}});
    }
    mesh->color = builder_color(0x45302a, 1);
    add_ball(mesh, seat, point3(0, 0.2f, 0), point3(0.15f, 0.22f, 0.19f));
    add_ball(mesh, seat, point3(0.06f, 0.38f, 0), point3(0.14f, 0.19f, 0.2f));
    add_ball(mesh, seat, point3(0.05f, 0.55f, 0), point3(0.1f, 0.06f, 0.1f));
    add_limb(mesh, ARMS[0]);
    add_limb(mesh, ARMS[1]);
    mesh->color = builder_color(0x7e5c4c, 1);
    add_ball(mesh, seat, point3(0.14f, 0.65f, 0), point3(0.09f, 0.11f, 0.075f));
    mesh->color = builder_color(0x3a382e, 1);
    add_ball(mesh, seat, point3(0.125f, 0.71f, 0), point3(0.1f, 0.07f, 0.088f));
    add_ball(mesh, seat, point3(0.14f, 0.695f, 0), point3(0.16f, 0.014f, 0.135f));
    mesh->place = place;
}

void boat_build(builder *mesh)
{
    add_helmsman(mesh);
    add_outboard(mesh);
    add_oar(mesh, -1);
    add_oar(mesh, 1);
    for (int i = 0; i < STRAKES; i++) {
        vec2s round = {{(float)i / STRAKES, (float)(i + 1) / STRAKES}};
        float shade = 0.86f + 0.07f * (float)(i * 7 % 3);
        bool is_top = i == 0 || i == STRAKES - 1;
        mesh->color = is_top ? builder_color(0x77746a, 1) : (vec4s){{shade, shade, shade, 1}};
        add_strip(mesh, round, GLMS_VEC2_ONE);
        mesh->color = builder_color(0x8f7150, shade * (is_top ? 0.9f : 0.6f));
        add_strip(mesh, (vec2s){{round.y, round.x}}, (vec2s){{-1, -1}});
    }
    mesh->color = builder_color(0x54402c, 1);
    add_strip(mesh, GLMS_VEC2_ZERO, (vec2s){{-1.4f, 1.4f}});
    add_strip(mesh, GLMS_VEC2_ONE, (vec2s){{1.4f, -1.4f}});
    for (int i = 0; i < 7; i++) {
        float rib = 0.13f + 0.11f * (float)i;
        builder_surface(mesh, strip_point, &(strip){{rib, rib + 0.012f}, {1, 0}, {-1.6f, -1.6f}}, 2,
                        BOAT_ROWS);
    }
    mesh->color = builder_color(0x78664e, 1);
    add_thwart(mesh, 0.1f, 0.11f, 0.03f);
    add_thwart(mesh, 0.47f, 0.085f, 0.03f);
    add_thwart(mesh, 0.75f, 0.06f, 0.04f);
}
