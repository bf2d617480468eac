#include "effects/bottle/vessel/shapes.h"

#include "core/numeric.h"

#include <stdlib.h>

#define ROUND_SIDES 40
#define CORNER_POINTS 4 /* of a square's section */
#define MAX_ROWS 48     /* with a detail of 1 */
#define FILLET 0.05f    /* of the radius or the height, whichever is less */

static void add_row(profile *outline, float radius, float height)
{
    outline->rows[outline->count++] = (vec2s){{fmaxf(radius, 0), height}};
}

/* Angles are from straight down. */
static void add_arc(profile *outline, vec2s centre, float radius, float from, float to,
                    int segments)
{
    segments *= outline->detail;
    for (int i = 0; i <= segments; i++) {
        float angle = mix_float(from, to, (float)i / (float)segments);
        add_row(outline, centre.x + radius * sinf(angle), centre.y - radius * cosf(angle));
    }
}

static void add_floor(profile *outline, float radius, float fillet)
{
    add_row(outline, 0, 0);
    add_arc(outline, (vec2s){{radius - fillet, fillet}}, fillet, 0, HALF_PI, 3);
}

static void add_lid(profile *outline, float radius, float height, float fillet)
{
    outline->wall_count = outline->count + 1;
    add_arc(outline, (vec2s){{radius - fillet, height - fillet}}, fillet, HALF_PI, (float)PI, 3);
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
    add_arc(outline, (vec2s){{0, middle}}, radius, foot, (float)PI - joint, 18);
    add_arc(outline, (vec2s){{neck + throat, middle + (radius + throat) * cosf(joint)}}, throat,
            -joint, -HALF_PI, 5);
    add_lid(outline, neck, tall, FILLET * radius);
    for (int i = 0; i < outline->count; i++)
        outline->rows[i].y *= height / tall;
}

/* From the whole radius to a neck's, between two heights. */
static void add_shoulder(profile *outline, float radius, float from, float to, float skew)
{
    int rows = 12 * outline->detail;
    for (int i = 0; i <= rows; i++) {
        float fraction = (float)i / (float)rows;
        float narrowed = 0.5f - 0.5f * cosf((float)PI * powf(fraction, skew));
        add_row(outline, radius * mix_float(1, TARN_BOTTLE_NECK, narrowed),
                mix_float(from, to, fraction));
    }
}

static void add_bottle(profile *outline, const tarn_bottle_params *params, float fillet)
{
    bool is_square = params->shape == TARN_VESSEL_DECANTER;
    float from = params->height * (is_square ? 0.62f : 0.56f);
    float to = params->height * (is_square ? 0.84f : 0.78f);
    add_floor(outline, params->radius, 3 * fillet);
    add_shoulder(outline, params->radius, from, to, 1.25f);
    add_lid(outline, TARN_BOTTLE_NECK * params->radius, params->height, fillet);
    outline->flat = is_square ? 0.68f * params->radius : 0;
    outline->shoulder[0] = from;
    outline->shoulder[1] = mix_float(from, to, 0.9f);
}

static void add_bowl(profile *outline, float radius, float height, float fillet)
{
    add_row(outline, 0, 0);
    add_arc(outline, (vec2s){{0, 1}}, 1, 0, HALF_PI, 14);
    for (int i = 1; i < outline->count; i++)
        outline->rows[i] = (vec2s){
            {radius * mix_float(0.3f, 1, outline->rows[i].x), 0.9f * height * outline->rows[i].y}};
    add_lid(outline, radius, height, fillet);
}

/* A tulip: a quarter of an ellipse, over which it narrows along a hyperbola. */
static void add_goblet(profile *outline, float radius, float height, float fillet)
{
    float belly = 0.38f * height;
    int rows = 10 * outline->detail;
    add_arc(outline, (vec2s){{0, 1}}, 1, 0, HALF_PI, 14);
    for (int i = 0; i < outline->count; i++)
        outline->rows[i] = glms_vec2_mul(outline->rows[i], (vec2s){{radius, belly}});
    for (int i = 1; i <= rows; i++) {
        float fraction = (float)i / (float)rows;
        float narrowed = 0.3f * (hypotf(fraction, 0.3f) - 0.3f);
        if (i < rows)
            add_row(outline, radius * (1 - narrowed), mix_float(belly, height - fillet, fraction));
        else
            add_lid(outline, radius * (1 - narrowed), height, fillet);
    }
}

profile tarn_shape_profile(const tarn_bottle_params *params, int detail)
{
    float radius = params->radius;
    float height = params->height;
    float fillet = FILLET * fminf(radius, height);
    profile outline = {.detail = detail, .mouth_height = height, .shoulder = {1e4f, 2e4f}};
    if (params->shape == TARN_VESSEL_SPHERE) {
        add_arc(&outline, (vec2s){{0, radius}}, radius, 0, (float)PI, 24);
        outline.wall_count = 20 * detail + 1;
        outline.mouth_height = outline.rows[outline.wall_count - 1].y;
    } else if (params->shape == TARN_VESSEL_FLASK) {
        add_flask(&outline, radius, height);
    } else if (shape_has_neck(params->shape)) {
        add_bottle(&outline, params, fillet);
    } else if (params->shape == TARN_VESSEL_GOBLET) {
        add_goblet(&outline, radius, height, fillet);
    } else if (params->shape == TARN_VESSEL_BOWL) {
        add_bowl(&outline, radius, height, fillet);
    } else {
        add_floor(&outline, radius, fillet);
        add_lid(&outline, radius, height, fillet);
        outline.flat = params->shape == TARN_VESSEL_BOX ? radius - fillet : 0;
    }
    return outline;
}

/* As in bottle/traced/glassware.glsl. */
float tarn_profile_flat(const profile *outline, float height)
{
    return outline->flat * (1 - glm_smoothstep(outline->shoulder[0], outline->shoulder[1], height));
}

vec3s tarn_square_point(vec2s row, int side, int per_corner, float flat, vec3s *outward)
{
    int corner = side / per_corner;
    float angle = HALF_PI * ((float)corner + (float)(side % per_corner) / (float)(per_corner - 1));
    float straight = fminf(flat, row.x);
    float bend = row.x - straight > 1e-4f * flat ? row.x - straight : 0;
    *outward = point3(sinf(angle), 0, cosf(angle));
    return point3((corner < 2 ? straight : -straight) + bend * outward->x, row.y,
                  (corner % 3 == 0 ? straight : -straight) + bend * outward->z);
}

/* A circle's polygon has the circle's area. */
static vec3s swept_point(const profile *outline, int index, int side, int sides)
{
    vec2s row = outline->rows[index];
    if (outline->flat > 0)
        return tarn_square_point(row, side, sides / 4, tarn_profile_flat(outline, row.y),
                                 &(vec3s){0});
    float step = 4 * HALF_PI / ROUND_SIDES;
    float radius = row.x * sqrtf(step / sinf(step));
    return point3(radius * sinf(step * (float)side), row.y, radius * cosf(step * (float)side));
}

bool tarn_shape_mesh(const tarn_bottle_params *params, indexed_mesh *out)
{
    profile outline = tarn_shape_profile(params, 1);
    int sides = params->shape == TARN_VESSEL_BOX ? 4 * CORNER_POINTS : ROUND_SIDES;
    struct {
        vec3s points[MAX_ROWS * ROUND_SIDES];
        uint32_t quads[MAX_ROWS * ROUND_SIDES][6];
    } *mesh = malloc(sizeof *mesh);
    *out = (indexed_mesh){0};
    if (!mesh)
        return false;

    int count = outline.count * sides;
    for (int i = 0; i < count; i++) {
        mesh->points[i] = swept_point(&outline, i / sides, i % sides, sides);
        set_lathe_quad(mesh->quads[i], i, sides);
    }
    bool ok =
        tarn_mesh_weld((mesh_arrays){(const float *)mesh->points, (const uint32_t *)mesh->quads,
                                     count, 2 * (count - sides)},
                       out);
    free(mesh);
    return ok;
}
