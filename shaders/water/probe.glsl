// Reads a query from each row: a point of the domain and a reach; then two half axes, as the
// world's x and z. Writes a row of results, whose directions are the world's too:
//
//     the height, its two slopes, and the depth
//     the two velocities, the churn, and the water's spin about y
//     the heights of the ground over a square of that reach, four to a texel
//
// With axes, it fits a plane to the water on a ring round the point.
#include "water/patch.glsl"

const int RING = 16;
const float SOLID = 1e6;

uniform sampler2D queries, bed, solid;
uniform bool has_solids;

vec2 from_world(vec2 level)
{
    return to_domain(vec3(level.x, 0.0, level.y));
}

vec2 in_world(vec2 vector)
{
    return (vector.x * axes[0] + vector.y * axes[1]).xz;
}

bool is_solid(vec2 point)
{
    return has_solids && inside_by(point) > 0.0 &&
           bilinear_exact(solid, point / size * vec2(textureSize(solid, 0)) - 0.5).r > 0.5;
}

float ground_at(vec2 point)
{
#if BED
    if (inside_by(point) >= 0.0)
        return bilinear_exact(bed, point / size * vec2(textureSize(bed, 0)) - 0.5).r;
#endif
    return map_height(point);
}

float wet_depth(vec2 point, float height)
{
    return is_solid(point) ? 0.0 : max(depth_at(point) + (BED == 1 ? 0.0 : height), 0.0);
}

mat2x4 at_point(vec2 point)
{
    vec4 ripple = ripples_at(point);
    float depth = wet_depth(point, ripple.z);
    if (depth <= 0.0)
        return mat2x4(ground_at(point), 0.0, 0.0, 0.0, vec4(0.0));
    return mat2x4(ripple.z, in_world(ripple.xy), depth, in_world(current_at(point)),
                  churn_at(point), 0.0);
}

// Least squares over the wet points, in the ring's own coordinates. The middle counts only if the
// ring is dry, and a slope that the points do not fix is taken to be level.
mat2x4 on_ring(vec2 middle, mat2 half_axes)
{
    vec4 mean = vec4(0.0); // of the velocity, the height and the depth
    vec2 first = vec2(0.0), cross_term = vec2(0.0);
    mat2 second = mat2(0.0);
    vec2 turning = vec2(0.0); // the moment of the velocity about the middle, and of 1
    float total = 0.0, datum = ripples_at(middle).z;
    for (int i = 0; i <= RING; i++) {
        float angle = 6.2831853 * float(i) / float(RING);
        vec2 place = vec2(cos(angle), sin(angle));
        place *= i < RING ? inversesqrt(length(place * place)) : 0.0; // squarer than a circle
        vec2 arm = from_world(half_axes * place), point = middle + arm, current = current_at(point);
        float height = ripples_at(point).z, depth = wet_depth(point, height);
        float weight =
            smoothstep(0.0, 0.02 * length(half_axes[1]) + 1e-9, depth) * (i < RING ? 1.0 : 1e-3);
        total += weight;
        mean += weight * vec4(current, height - datum, depth);
        turning += weight * vec2(arm.x * current.y - arm.y * current.x, dot(arm, arm));
        first += weight * place;
        cross_term += weight * place * (height - datum);
        second += weight * outerProduct(place, place);
    }
    if (total < 1e-6)
        return mat2x4(ground_at(middle), 0.0, 0.0, 0.0, vec4(0.0));
    mean /= total;
    first /= total;
    mat2 spread = second / total - outerProduct(first, first) + mat2(0.01);
    vec2 rise = inverse(spread) * (cross_term / total - first * mean.z);
    vec2 slope =
        half_axes *
        (rise / (vec2(dot(half_axes[0], half_axes[0]), dot(half_axes[1], half_axes[1])) + 1e-20));
    vec2 arm = from_world(half_axes * first);
    float spin = (turning.x - total * (arm.x * mean.y - arm.y * mean.x)) / max(turning.y, 1e-20);
    return mat2x4(datum + mean.z - dot(rise, first), slope, mean.w, in_world(mean.xy), 0.0, spin);
}

vec4 kernel(ivec2 texel)
{
    vec4 query = texelFetch(queries, ivec2(0, texel.y), 0),
         ring = texelFetch(queries, ivec2(1, texel.y), 0);
    if (texel.x < 2) {
        mat2x4 result =
            ring == vec4(0.0) ? at_point(query.xy) : on_ring(query.xy, mat2(ring.xy, ring.zw));
        return texel.x == 0 ? result[0] : result[1];
    }
    vec4 heights = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        int node = 4 * (texel.x - 2) + i;
        vec2 place =
            2.0 * vec2(node % GROUND_SIDE, node / GROUND_SIDE) / float(GROUND_SIDE - 1) - 1.0;
        vec2 point = query.xy + from_world(query.z * place);
        heights = vec4(heights.yzw, is_solid(point) ? SOLID : ground_at(point));
    }
    return heights;
}
