/* The glass is what lies outside an inner face and inside an outer one. At a mouth the two meet on
 * the lip's crown, from where the inner runs on outward and the outer inward, as a lid. Each face
 * has its own distance field, so a wall may be thinner than a texel. */
#include "effects/bottle/vessel/glassware.h"

#include "core/error.h"
#include "core/numeric.h"
#include "effects/bottle/vessel/shapes.h"
#include "geometry/mesh/normals.h"

#include <stdlib.h>

#define DETAIL 3
#define TEXELS 36000.0f
#define MAX_TEXELS_ALONG 1000.0f
#define MARGIN 3         /* texels */
#define LIP_SEGMENTS 8   /* in each half */
#define BASE_LEVEL 0.16f /* of the radius: the glass below this is drawn out into the base */
#define BEAD 0.085f      /* of the radius: how far the bead on a neck stands out */

typedef struct glass_faces {
    profile inner, outer;
    vec2s crown;
    float radius;
    float angles[2][MAX_PROFILE_ROWS]; /* of each one's normals, above level */
} glass_faces;

static void append(profile *face, vec2s row)
{
    if (face->count == 0 ||
        glms_vec2_distance(row, face->rows[face->count - 1]) > 1e-5f * face->mouth_height)
        face->rows[face->count++] = row;
}

static vec2s segment_normal(const profile *face, int index)
{
    vec2s along = glms_vec2_sub(face->rows[index + 1], face->rows[index]);
    return (vec2s){{along.y, -along.x}};
}

/* A long segment outweighs a short one, so that a flat side stays flat up to its fillet. */
static vec2s row_normal(const profile *face, int index)
{
    vec2s sum = GLMS_VEC2_ZERO_INIT;
    if (index > 0)
        sum = segment_normal(face, index - 1);
    if (index + 1 < face->count)
        sum = glms_vec2_add(sum, segment_normal(face, index));
    sum.x *= face->rows[index].x > 0 ? 1 : 0;
    return glms_vec2_divs(sum, glms_vec2_norm(sum) + 1e-30f);
}

static profile empty_like(const profile *face)
{
    profile empty = *face;
    empty.count = 0;
    return empty;
}

/* The wall runs on to the mouth in short steps, so that a bead can be raised on it. */
static profile inner_face(const tarn_bottle_params *params, bool has_mouth)
{
    enum {
        NECK_ROWS = 24
    };
    profile shape = tarn_shape_profile(params, DETAIL);
    profile face = empty_like(&shape);
    bool has_bead = has_mouth && shape_has_neck(params->shape);
    for (int i = 0; i < (has_mouth ? shape.wall_count - has_bead : shape.count); i++)
        append(&face, shape.rows[i]);
    vec2s last = face.rows[face.count - 1];
    float from = fmaxf(last.y, shape.mouth_height - 0.4f * params->radius);
    for (int i = has_bead ? 0 : NECK_ROWS; has_mouth && i <= NECK_ROWS; i++)
        append(&face, (vec2s){{last.x, mix_float(from, shape.mouth_height, (float)i / NECK_ROWS)}});
    return face;
}

/* A foot, and a stem that flares into it and into the bowl at `joint`. */
static void add_stem(profile *face, float radius, float bottom, vec2s joint, vec2s slope)
{
    enum {
        ROWS = 22
    };
    float stem = 0.085f * radius;
    float foot = 0.88f * radius;
    float edge = 0.028f * radius;
    float waist = mix_float(bottom, joint.y, 0.5f);
    append(face, (vec2s){{0, bottom + 2 * edge}});
    append(face, (vec2s){{0.4f * foot, bottom + 1.5f * edge}});
    for (int i = 0; i <= 8; i++) {
        float angle = 1.9f * HALF_PI * (float)i / 8;
        append(face, (vec2s){{foot + edge * sinf(angle), bottom + edge * (1 - cosf(angle))}});
    }
    /* Cubic Bezier curves, whose control points give the tangents at their ends. */
    float rise = fminf(0.16f * radius, 0.3f * (waist - bottom));
    vec2s from_bowl = glms_vec2_muladds(slope, -(joint.x - 0.8f * stem) / slope.x, joint);
    const vec2s curves[2][4] = {
        {face->rows[face->count - 1],
         {{-0.4f * stem, bottom + 2 * edge + rise}},
         {{1.25f * stem, bottom + rise}},
         {{stem, waist}}},
        {{{stem, waist}}, {{stem, mix_float(waist, from_bowl.y, 0.85f)}}, from_bowl, joint}};
    for (int i = 0; i < 2 * ROWS; i++) {
        const vec2s *p = curves[i / ROWS];
        float t = (float)(i % ROWS + 1) / ROWS;
        append(face, (vec2s){{glm_bezier(t, p[0].x, p[1].x, p[2].x, p[3].x),
                              glm_bezier(t, p[0].y, p[1].y, p[2].y, p[3].y)}});
    }
}

static profile outer_face(const profile *inner, const tarn_bottle_params *params, bool has_mouth)
{
    float radius = params->radius;
    float base = params->base_thickness;
    float base_level = BASE_LEVEL * fminf(radius, params->height / 2);
    bool has_stem = params->shape == TARN_VESSEL_GOBLET && base > 0.5f * radius;
    float bead = has_mouth && shape_has_neck(params->shape) ? BEAD * radius : 0;
    profile face = empty_like(inner);
    for (int i = 0; i < inner->count; i++) {
        vec2s normal = row_normal(inner, i);
        vec2s row = glms_vec2_muladds(normal, params->glass_thickness, inner->rows[i]);
        float below_lip = (inner->mouth_height - inner->rows[i].y) / radius;
        row.x += bead * (1 - glm_smoothstep(0.12f, 0.26f, below_lip)) *
                 (0.45f + 0.55f * glm_smoothstep(-0.03f, 0.09f, below_lip));
        if (has_stem && face.count == 0 && row.x < 0.42f * radius)
            continue;
        if (has_stem && face.count == 0)
            add_stem(&face, radius, -base - params->glass_thickness, row,
                     (vec2s){{-normal.y, normal.x}});
        row.y -= !has_stem && inner->rows[i].y < base_level ? base : 0;
        append(&face, row);
    }
    return face;
}

/* Half a circle from one face's end to the other's. Each face takes its side, up to the crown. */
static void add_lip(glass_faces *glass)
{
    profile *faces[] = {&glass->inner, &glass->outer};
    const vec2s ends[] = {faces[0]->rows[faces[0]->count - 1], faces[1]->rows[faces[1]->count - 1]};
    vec2s centre = glms_vec2_scale(glms_vec2_add(ends[0], ends[1]), 0.5f);
    float radius = glms_vec2_distance(ends[0], centre);
    glass->crown = (vec2s){{centre.x, centre.y + radius}};
    for (int side = 0; side < 2; side++) {
        float from = atan2f(ends[side].x - centre.x, ends[side].y - centre.y);
        for (int i = LIP_SEGMENTS - 1; i >= 0; i--) {
            float angle = from * (float)i / LIP_SEGMENTS;
            append(faces[side],
                   glms_vec2_muladds((vec2s){{sinf(angle), cosf(angle)}}, radius, centre));
        }
        append(faces[side], (vec2s){{side ? 0 : 100 * (centre.x + centre.y), glass->crown.y}});
    }
}

static void make_faces(glass_faces *glass, const tarn_bottle_params *params)
{
    glass->radius = params->radius;
    glass->inner = inner_face(params, params->open);
    glass->outer = outer_face(&glass->inner, params, params->open);
    if (params->open)
        add_lip(glass);
    for (int side = 0; side < 2; side++) {
        const profile *face = side ? &glass->outer : &glass->inner;
        for (int i = 0; i < face->count; i++) {
            vec2s normal = row_normal(face, i);
            glass->angles[side][i] = atan2f(normal.y, normal.x);
        }
    }
}

/* The distance past a face, and the angle of its normal there. `nearest` is a guess at the segment,
 * and gets the answer. */
static vec2s distance_to(const profile *face, const float *angles, vec2s point, int *nearest)
{
    float minimum = INFINITY;
    float at = 0;
    for (int k = -1, guess = *nearest; k + 1 < face->count; k++) {
        const vec2s *ends = face->rows + (k < 0 ? guess : k);
        float gap =
            fmaxf(fminf(ends[0].y, ends[1].y) - point.y, point.y - fmaxf(ends[0].y, ends[1].y));
        if (gap > 0 && square(gap) > minimum)
            continue;
        vec2s along = glms_vec2_sub(ends[1], ends[0]);
        vec2s offset = glms_vec2_sub(point, ends[0]);
        float fraction = clamp_float(glms_vec2_dot(offset, along) / glms_vec2_norm2(along), 0, 1);
        float squared = glms_vec2_norm2(glms_vec2_muladds(along, -fraction, offset));
        if (squared < minimum) {
            minimum = squared;
            at = fraction;
            *nearest = (int)(ends - face->rows);
        }
    }
    float angle = mix_float(angles[*nearest], angles[*nearest + 1], at);
    vec2s offset =
        glms_vec2_sub(point, glms_vec2_lerp(face->rows[*nearest], face->rows[*nearest + 1], at));
    return (vec2s){
        {copysignf(sqrtf(minimum), offset.x * cosf(angle) + offset.y * sinf(angle)), angle}};
}

/* These two return false if there is no memory. Other failures are the pool's. */
static bool upload_faces(glassware *created, const glass_faces *glass, float middle)
{
    vec2s low = {{0, INFINITY}};
    vec2s high = {{0, -INFINITY}};
    for (int i = 0; i < glass->outer.count; i++) {
        low = glms_vec2_minv(low, glass->outer.rows[i]);
        high = glms_vec2_maxv(high, glass->outer.rows[i]);
    }
    vec2s size = {{high.x, high.y - low.y}};
    float cell = fmaxf(sqrtf(size.x * size.y / TEXELS), fmaxf(size.x, size.y) / MAX_TEXELS_ALONG);
    int width = (int)(size.x / cell) + 1 + MARGIN;
    int height = (int)(size.y / cell) + 1 + 2 * MARGIN;
    created->cell_size = cell;
    created->bottom = low.y - MARGIN * cell - middle;
    created->half_size = point3(high.x, fmaxf(high.y - middle, middle - low.y), high.x);

    float(*texels)[4] = malloc((size_t)width * (size_t)height * sizeof *texels);
    int nearest[2] = {0};
    for (int i = 0; texels && i < width * height; i++) {
        int row = i / width;
        vec2s point = {{cell * (float)(i % width), low.y + cell * (float)(row - MARGIN)}};
        vec2s inner = distance_to(&glass->inner, glass->angles[0], point, &nearest[0]);
        vec2s outer = distance_to(&glass->outer, glass->angles[1], point, &nearest[1]);
        memcpy(texels[i], (const float[]){inner.x / cell, outer.x / cell, inner.y, outer.y},
               sizeof *texels);
    }
    gpu_pool *pool = &created->shared.pool;
    created->faces = tarn_gpu_field(pool, "glass faces", width, height, GPU_RGBA16F);
    bool ok = texels;
    if (ok && !pool->error.status)
        tarn_gpu_upload_rows(pool->context, &created->faces, texels[0], height);
    free(texels);
    return ok;
}

/* Where a square rounds off with height, its corners lean in. */
static shaded_vertex outside_vertex(const glass_faces *glass, int index, int side, int per_corner,
                                    float middle)
{
    const profile *face = &glass->outer;
    vec2s row = face->rows[index];
    float angle = glass->angles[1][index];
    float flat = tarn_profile_flat(face, row.y);
    float step = 1e-3f * face->mouth_height;
    float rounding = (tarn_profile_flat(face, row.y + step) - flat) / step;
    vec3s normal;
    vec3s point = tarn_square_point(row, side, per_corner, flat, &normal);
    normal.y = rounding * (1 - fabsf(normal.x) - fabsf(normal.z));
    normal = glms_vec3_muladds(normal, cosf(angle), point3(0, sinf(angle), 0));
    point.y -= middle;
    return (shaded_vertex){.position = glms_vec4(point, 1),
                           .normal = glms_vec4(glms_vec3_normalize(normal), 0)};
}

/* Whether one band can stand for the rows between two, with normals that are out by less than
 * `angle`. */
static bool can_span(const glass_faces *glass, int from, int to, float angle)
{
    const profile *face = &glass->outer;
    const float *angles = glass->angles[1];
    vec2s along = glms_vec2_sub(face->rows[to], face->rows[from]);
    float rounded =
        tarn_profile_flat(face, face->rows[from].y) - tarn_profile_flat(face, face->rows[to].y);
    bool can =
        fabsf(angles[to] - angles[from]) < 24 * angle && fabsf(rounded) <= 8 * angle * face->flat;
    for (int i = from + 1; i < to && can; i++) {
        vec2s offset = glms_vec2_sub(face->rows[i], face->rows[from]);
        float fraction = glms_vec2_dot(offset, along) / glms_vec2_norm2(along);
        float sag = glms_vec2_norm(glms_vec2_muladds(along, -fraction, offset));
        /* An error matters less in a band that is too narrow to show it. */
        float narrowness = fmaxf(0.05f * glass->radius / glms_vec2_norm(along), 1);
        can =
            fabsf(mix_float(angles[from], angles[to], fraction) - angles[i]) < angle * narrowness &&
            sag < 0.1f * angle * glass->radius;
    }
    return can;
}

/* Tracing is costly, and every pixel on a triangle's edge is traced again for its neighbour, so the
 * mesh has as few as it can. A round one has no need of the points at the ends of its corners. */
static bool upload_outside(glassware *created, const glass_faces *glass, int is_fine, float middle)
{
    int rows[MAX_PROFILE_ROWS] = {0};
    int row_count = 1;
    for (int i = 1; i < glass->outer.count; i++) {
        if (i + 1 == glass->outer.count ||
            !can_span(glass, rows[row_count - 1], i + 1, is_fine ? 0.018f : 0.04f))
            rows[row_count++] = i;
    }
    bool is_round = glass->outer.flat == 0;
    int per_corner = is_round ? (is_fine ? 15 : 9) : (is_fine ? 9 : 6);
    int kept = per_corner - is_round;
    int sides = 4 * kept;
    int count = row_count * sides;
    shaded_vertex *vertices = malloc((size_t)count * sizeof *vertices);
    uint32_t(*quads)[6] = malloc((size_t)count * sizeof *quads);
    bool ok = vertices && quads;
    for (int i = 0; ok && i < count; i++) {
        vertices[i] = outside_vertex(glass, rows[i / sides],
                                     i % sides / kept * per_corner + i % kept, per_corner, middle);
        set_lathe_quad(quads[i], i, sides);
    }
    if (ok)
        created->outsides[is_fine] =
            tarn_gpu_mesh(&created->shared.pool, "glass", vertices->position.raw, count, 3,
                          quads[0], 6 * (count - sides));
    free(vertices);
    free(quads);
    return ok;
}

static glassware *build(tarn_context *context, const tarn_bottle_params *params, uint64_t key)
{
    glassware *created = calloc(1, sizeof *created);
    if (!created) {
        tarn_fail(tarn_gpu_error(context), TARN_ERROR_MEMORY, "no memory for a vessel's glass");
        return NULL;
    }
    glass_faces glass = {0};
    make_faces(&glass, params);
    float middle = params->shape == TARN_VESSEL_SPHERE ? params->radius : params->height / 2;
    created->shared.pool = tarn_gpu_pool(context);
    created->square = point3(glass.inner.flat, glass.inner.shoulder[0] - middle,
                             glass.inner.shoulder[1] - middle);
    created->crown =
        params->open ? (vec2s){{glass.crown.x, glass.crown.y - middle}} : GLMS_VEC2_ZERO;
    tarn_gpu_share(&created->shared, key);
    tarn_context_begin(context);
    if (!upload_faces(created, &glass, middle) || !upload_outside(created, &glass, 0, middle) ||
        !upload_outside(created, &glass, 1, middle))
        tarn_fail(&created->shared.pool.error, TARN_ERROR_MEMORY, "no memory for a vessel's glass");
    tarn_status status = tarn_gpu_pool_check(&created->shared.pool);
    tarn_context_end(context);
    if (status)
        tarn_glassware_release(created);
    return status ? NULL : created;
}

/* A cork needs a mouth too. */
bool tarn_glassware_fit(glassware **glass, tarn_context *context, const tarn_bottle_params *params,
                        float scale)
{
    tarn_bottle_params unit = *params;
    unit.glass_thickness /= scale;
    unit.base_thickness /= scale;
    unit.open = params->open || (params->cork_depth > 0 && params->shape != TARN_VESSEL_SPHERE);
    const float size[] = {(float)unit.shape,    unit.radius,         unit.height,
                          unit.glass_thickness, unit.base_thickness, (float)unit.open};
    uint64_t key = tarn_gpu_hash(tarn_gpu_hash(0, "glass", sizeof "glass"), size, sizeof size);
    if (*glass && (*glass)->shared.key == key)
        return true;
    glassware *fitted = (glassware *)tarn_gpu_acquire(context, key);
    fitted = fitted ? fitted : build(context, &unit, key);
    if (fitted) {
        tarn_glassware_release(*glass);
        *glass = fitted;
    }
    return fitted;
}

void tarn_glassware_release(glassware *glass)
{
    if (glass && tarn_gpu_release(&glass->shared))
        free(glass);
}
