/* The built-in vessels: each is a profile of (radius, height), swept round a circle or a square. */
#include "effects/bottle/shapes.h"

#include "core/numeric.h"

#include <stdlib.h>

#define ROUND_SIDES 40
#define CORNER_POINTS 4 /* of a square's section */
#define MAX_ROWS 48
#define FILLET 0.05f /* of the radius or the height, whichever is less */
#define QUARTER ((float)PI / 2)

typedef struct profile {
    vec2s rows[MAX_ROWS];
    int count;
} profile;

static void add_row(profile *outline, float radius, float height)
{
    outline->rows[outline->count++] = (vec2s){{fmaxf(radius, 0), height}};
}

/* Angles are from straight down. */
static void add_arc(profile *outline, vec2s centre, float radius, float from, float to,
                    int segments)
{
    for (int i = 0; i <= segments; i++) {
        float angle = mix_float(from, to, (float)i / (float)segments);
        add_row(outline, centre.x + radius * sinf(angle), centre.y - radius * cosf(angle));
    }
}

static void add_floor(profile *outline, float radius, float fillet)
{
    add_row(outline, 0, 0);
    add_arc(outline, (vec2s){{radius - fillet, fillet}}, fillet, 0, QUARTER, 3);
}

static void add_lid(profile *outline, float radius, float height, float fillet)
{
    add_arc(outline, (vec2s){{radius - fillet, height - fillet}}, fillet, QUARTER, 2 * QUARTER, 3);
    add_row(outline, 0, height);
}

/* The floor is flat, so that it stands. A flask too low for its bulb is squashed. */
static void add_flask(profile *outline, float radius, float height)
{
    const float foot = 0.42f;
    float neck = TARN_BOTTLE_NECK * radius;
    float throat = 0.35f * radius; /* of the curve that joins the bulb to the neck */
    float joint = asinf((neck + throat) / (radius + throat));
    float middle = radius * cosf(foot);
    float tall = fmaxf(height, 2.3f * radius);
    add_row(outline, 0, 0);
    add_arc(outline, (vec2s){{0, middle}}, radius, foot, 2 * QUARTER - joint, 18);
    add_arc(outline, (vec2s){{neck + throat, middle + (radius + throat) * cosf(joint)}}, throat,
            -joint, -QUARTER, 5);
    add_lid(outline, neck, tall, FILLET * radius);
    for (int i = 0; i < outline->count; i++)
        outline->rows[i].y *= height / tall;
}

static void add_wine(profile *outline, float radius, float height, float fillet)
{
    enum {
        SHOULDER_ROWS = 12
    };
    add_floor(outline, radius, 3 * fillet);
    for (int i = 0; i <= SHOULDER_ROWS; i++) {
        float share = (float)i / SHOULDER_ROWS;
        float narrowed = 0.5f - 0.5f * cosf((float)PI * powf(share, 1.25f));
        add_row(outline, radius * mix_float(1, TARN_BOTTLE_NECK, narrowed),
                height * mix_float(0.56f, 0.78f, share));
    }
    add_lid(outline, TARN_BOTTLE_NECK * radius, height, fillet);
}

static profile profile_of(const tarn_bottle_params *params, float fillet)
{
    profile outline = {0};
    float radius = params->radius;
    if (params->shape == TARN_VESSEL_SPHERE) {
        add_arc(&outline, (vec2s){{0, radius}}, radius, 0, 2 * QUARTER, 24);
    } else if (params->shape == TARN_VESSEL_FLASK) {
        add_flask(&outline, radius, params->height);
    } else if (params->shape == TARN_VESSEL_WINE) {
        add_wine(&outline, radius, params->height, fillet);
    } else {
        add_floor(&outline, radius, fillet);
        add_lid(&outline, radius, params->height, fillet);
    }
    return outline;
}

/* A circle's polygon has the circle's area. `flat` is half the straight part of a square's side. */
static vec3s swept_point(vec2s row, int side, bool is_square, float flat)
{
    if (!is_square) {
        float step = 4 * QUARTER / ROUND_SIDES;
        float radius = row.x * sqrtf(step / sinf(step));
        return point3(radius * sinf(step * (float)side), row.y, radius * cosf(step * (float)side));
    }
    int corner = side / CORNER_POINTS;
    float angle = QUARTER * ((float)corner + (float)(side % CORNER_POINTS) / (CORNER_POINTS - 1));
    float straight = fminf(flat, row.x);
    float bend = row.x - straight > 1e-4f * flat ? row.x - straight : 0;
    return point3((corner < 2 ? straight : -straight) + bend * sinf(angle), row.y,
                  (corner % 3 == 0 ? straight : -straight) + bend * cosf(angle));
}

bool tarn_shape_mesh(const tarn_bottle_params *params, indexed_mesh *out)
{
    float fillet = FILLET * fminf(params->radius, params->height);
    bool is_square = params->shape == TARN_VESSEL_BOX;
    profile outline = profile_of(params, fillet);
    int sides = is_square ? 4 * CORNER_POINTS : ROUND_SIDES;
    struct {
        vec3s points[MAX_ROWS * ROUND_SIDES];
        uint32_t quads[MAX_ROWS * ROUND_SIDES][6];
    } *mesh = malloc(sizeof *mesh);
    *out = (indexed_mesh){0};
    if (!mesh)
        return false;

    int count = outline.count * sides;
    for (int i = 0; i < count; i++) {
        uint32_t here = (uint32_t)i;
        uint32_t next = (uint32_t)(i - i % sides + (i + 1) % sides);
        uint32_t up = (uint32_t)sides;
        mesh->points[i] =
            swept_point(outline.rows[i / sides], i % sides, is_square, params->radius - fillet);
        memcpy(mesh->quads[i],
               (const uint32_t[]){here, next, next + up, here, next + up, here + up},
               sizeof mesh->quads[i]);
    }
    bool ok =
        tarn_mesh_weld((mesh_arrays){(const float *)mesh->points, (const uint32_t *)mesh->quads,
                                     count, 2 * (count - sides)},
                       out);
    free(mesh);
    return ok;
}
