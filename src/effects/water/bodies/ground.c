#include "effects/water/bodies/ground.h"

#define NODES (GROUND_SIDE * GROUND_SIDE)

static float spacing_of(const ground_patch *ground)
{
    return 2 * ground->reach / (GROUND_SIDE - 1);
}

/* A wall lies midway between a solid node and an open one. */
static void find_wall_distances(ground_patch *ground, const float *heights)
{
    for (int node = 0; node < NODES; node++) {
        bool is_solid = heights[node] == SOLID_GROUND;
        int nearest = NODES;
        for (int other = 0; other < NODES; other++) {
            int x = other % GROUND_SIDE - node % GROUND_SIDE;
            int z = other / GROUND_SIDE - node / GROUND_SIDE;
            if ((heights[other] == SOLID_GROUND) != is_solid)
                nearest = min_int(nearest, x * x + z * z);
        }
        ground->wall_distances[node] =
            (sqrtf((float)nearest) - 0.5f) * spacing_of(ground) * (is_solid ? -1.0f : 1);
    }
}

void tarn_ground_update(ground_patch *ground, const probe_result *result, float rest)
{
    ground->centre = result->query->centre;
    ground->reach = result->query->ground_reach;
    ground->has_walls = false;
    if (ground->reach == 0)
        return;
    float lowest = MAX_HEIGHT;
    for (int node = 0; node < NODES; node++)
        lowest = fminf(lowest, result->ground[node]);
    lowest = lowest < MAX_HEIGHT ? lowest : -result->sample.depth;
    ground->highest = -MAX_POSITION;
    for (int node = 0; node < NODES; node++) {
        bool is_solid = result->ground[node] == SOLID_GROUND;
        ground->heights[node] = rest + (is_solid ? lowest : result->ground[node]);
        ground->highest = fmaxf(ground->highest, ground->heights[node]);
        ground->has_walls |= is_solid;
    }
    if (ground->has_walls)
        find_wall_distances(ground, result->ground);
}

/* Bilinear, with its gradient. Past the square, the edge carries on. */
static float value_at(const ground_patch *ground, const float *values, vec3s point, vec3s *gradient)
{
    float spacing = spacing_of(ground);
    vec3s index = glms_vec3_clamp(
        glms_vec3_divs(glms_vec3_adds(glms_vec3_sub(point, ground->centre), ground->reach),
                       spacing),
        0, GROUND_SIDE - 1.001f);
    const float *near = values + (int)index.x + (ptrdiff_t)GROUND_SIDE * (int)index.z;
    const float *far = near + GROUND_SIDE;
    vec3s fraction = glms_vec3_fract(index);
    float rows[] = {mix_float(near[0], near[1], fraction.x), mix_float(far[0], far[1], fraction.x)};
    *gradient = point3(mix_float(near[1] - near[0], far[1] - far[0], fraction.z) / spacing, 0,
                       (rows[1] - rows[0]) / spacing);
    return mix_float(rows[0], rows[1], fraction.z);
}

float tarn_ground_distance(const void *geometry, vec3s point, vec3s *normal)
{
    const ground_patch *ground = geometry;
    vec3s gradient;
    float height = value_at(ground, ground->heights, point, &gradient);
    *normal = glms_vec3_normalize(glms_vec3_sub(GLMS_YUP, gradient));
    return (point.y - height) * normal->y;
}

float tarn_ground_wall_distance(const void *geometry, vec3s point, vec3s *normal)
{
    const ground_patch *ground = geometry;
    float distance = value_at(ground, ground->wall_distances, point, normal);
    *normal = normalize_or(*normal, GLMS_VEC3_ZERO);
    return glms_vec3_norm2(*normal) > 0 ? distance : MAX_POSITION;
}
