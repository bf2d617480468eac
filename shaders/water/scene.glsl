// Looking into the host's two pictures. A bump turns the reflected ray one way and the refracted
// ray the other, and each lookup moves by that turn times the distance to what the ray meets.
#include "common/filter.glsl"
#include "lighting/input.glsl"
#include "lighting/sky.glsl"
#include "water/surface.glsl"

const float OUTLINE_BLUR = 0.006; // of the picture
const float HORIZON_TEXELS = 2.5;
const float PAST_THE_CUT = 0.03; // of the depth: see OVERLAP in water/cameras.c
const int TRACE_STEPS = 7;
const vec3 UP = vec3(0.0, 1.0, 0.0);

uniform sampler2D reflection, reflection_depth, refraction, refraction_depth;
uniform mat4 reflection_matrix[2],
    refraction_matrix[2]; // world to clip, and back from stored depth
uniform samplerCube environment;
uniform bool has_environment, has_reflection, has_reflection_depth, has_refraction_depth;
uniform float far_depth; // 1, or 0 where depth is reversed
uniform float reflection_shift, refraction_shift, refractive_index;

vec2 project(mat4 to_clip, vec3 position)
{
    vec4 clip = to_clip * vec4(position, 1.0);
    return 0.5 + 0.5 * clip.xy / max(clip.w, 1e-6);
}

// What a picture shows at `uv`. Its w is 0 or less where that is nothing.
vec4 unproject(mat4 to_world, vec2 uv, float depth)
{
    vec4 position = to_world * vec4(uv * 2.0 - 1.0, depth, 1.0);
    return depth != far_depth && position.w > 0.0 ? vec4(position.xyz / position.w, 1.0)
                                                  : vec4(0.0);
}

// From the host's cube map, or else the environment or the plain sky.
vec3 open_radiance(vec3 ray, float roughness)
{
    return has_environment ? decode_radiance(bilinear_cube(environment, ray))
                           : sky_radiance(ray, roughness);
}

// Whether the mirrored picture shows at `uv` what stands nearer the eye than a point of the water,
// and so is not reflected there.
bool is_nearer(vec2 uv, vec3 at_rest, vec3 ray)
{
    vec4 found = has_reflection_depth
                     ? unproject(reflection_matrix[1], uv, textureLod(reflection_depth, uv, 0.0).r)
                     : vec4(0.0);
    return found.w > 0.0 && dot(found.xyz - at_rest, ray) < 0.0;
}

vec3 mirrored_radiance(vec3 at_rest, vec3 ray, float eye_distance)
{
    // Further than this, the lookup would jump about at every outline.
    float reach = 0.22 * eye_distance;
    if (has_reflection_depth) {
        vec2 uv = project(reflection_matrix[0], at_rest);
        // A mean over some way, so that an outline bends the reflection and does not tear it.
        vec2 spread = OUTLINE_BLUR * vec2(1.0, 2.0);
        float sum = 0.0;
        for (int i = 0; i < 4; i++) {
            vec2 near = uv + spread * vec2(i & 1, i >> 1) - 0.5 * spread;
            vec4 hit =
                unproject(reflection_matrix[1], near, textureLod(reflection_depth, near, 0.0).r);
            sum += hit.w > 0.0 ? min(distance(hit.xyz, at_rest), reach) : reach;
        }
        reach = 0.25 * sum;
    } else {
        reach = min(floor_depth, reach);
    }
    vec2 uv = mirror_inside(project(reflection_matrix[0], at_rest + reach * ray));
    if (is_nearer(uv, at_rest, ray)) {
        uv = project(reflection_matrix[0], at_rest);
        // The picture is cut a little under the surface, so behind a rock it shows the rock's foot.
        // From a little further on, it sees past that.
        if (BED == 1 && ray.y > 0.1 && is_nearer(uv, at_rest - 0.006 * eye_distance * ray, ray))
            uv = project(reflection_matrix[0],
                         at_rest + PAST_THE_CUT * floor_depth * vec3(ray.x, 0.0, ray.z) / ray.y);
    }
    return decode_radiance(bilinear_uv(reflection, uv));
}

// Screen-space reflection: what a ray meets in the refraction's picture, where that is of the whole
// scene. Alpha is 0 if it meets nothing.
vec4 traced_radiance(vec3 position, vec3 ray, float eye_distance)
{
    float reach = 0.012 * eye_distance;
    for (int i = 0; i < TRACE_STEPS && has_refraction_depth; i++, reach *= 2.0) {
        vec3 ahead = position + reach * ray;
        vec2 uv = clamp(project(refraction_matrix[0], ahead), 0.0, 1.0);
        vec4 hit = unproject(refraction_matrix[1], uv, textureLod(refraction_depth, uv, 0.0).r);
        if (hit.w > 0.0 && hit.y > position.y && dot(hit.xyz - position, ray) > 0.0 &&
            dot(hit.xyz - ahead, ray) < 0.3 * reach)
            return vec4(decode_radiance(bilinear_uv(refraction, uv)), 1.0);
    }
    return vec4(0.0);
}

// The mirrored picture holds for water near rest. Well above that, as in a stream, rays are traced,
// and the environment takes the rest.
vec3 reflected_radiance(vec2 point, float level, vec3 normal, vec3 to_eye, float eye_distance,
                        float roughness)
{
    vec3 ray = mix(reflect(-to_eye, UP), reflect(-to_eye, normal), reflection_shift);
    ray.y = abs(ray.y);
    float fraction = float(!has_reflection);
    if (BED == 1 && has_reflection && (has_environment || has_environment_map))
        fraction = smoothstep(0.02, 0.04, abs(level) / min(size.x, size.y));
    vec4 light = vec4(0.0);
    if (fraction < 1.0) {
        // A lookup on the picture's own horizon would mix in the sky that lies under a far shore.
        float lift =
            float(BED) * max(HORIZON_TEXELS / float(textureSize(reflection, 0).y) - to_eye.y, 0.0);
        light =
            (1.0 - fraction) *
            vec4(mirrored_radiance(to_world(point, lift * eye_distance), ray, eye_distance), 1.0);
    }
    if (BED == 1 && fraction > 0.0)
        light += fraction * traced_radiance(to_world(point, level), ray, eye_distance);
    return light.a < 1.0 ? light.rgb + (1.0 - light.a) * open_radiance(ray, roughness) : light.rgb;
}

struct Bottom {
    vec3 light;
    float depth; // below the surface
};

// The depth under water of the nearest thing that a filtered lookup at `uv` would touch.
float min_depth_around(vec2 uv, float surface_height, float otherwise)
{
    vec2 reach = 1.0 / vec2(textureSize(refraction_depth, 0));
    float nearest = far_depth;
    for (int i = 0; i < 4; i++) {
        float depth =
            textureLod(refraction_depth, uv + reach * (2.0 * vec2(i & 1, i >> 1) - 1.0), 0.0).r;
        nearest = far_depth > 0.5 ? min(nearest, depth) : max(nearest, depth);
    }
    vec4 hit = unproject(refraction_matrix[1], uv, nearest);
    return hit.w > 0.0 ? surface_height - hit.y : otherwise;
}

vec4 seen_below(vec2 uv)
{
    return has_refraction_depth
               ? unproject(refraction_matrix[1], uv, textureLod(refraction_depth, uv, 0.0).r)
               : vec4(0.0);
}

// `own_depth` is the water's there, for where the picture tells of none.
Bottom refracted_light(vec3 position, vec3 normal, vec3 to_eye, float own_depth)
{
    vec2 straight = project(refraction_matrix[0], position);
    vec4 hit = seen_below(straight);
    // Against a wall, a crest can stand higher than the refraction's camera sees.
    if (hit.w <= 0.0 && position.y > origin.y) {
        straight = project(refraction_matrix[0], vec3(position.x, origin.y, position.z));
        hit = seen_below(straight);
    }
    vec3 level_ray = refract(-to_eye, UP, 1.0 / refractive_index);
    vec3 ray = refract(-to_eye, normal, 1.0 / refractive_index);
    float depth = hit.w > 0.0 ? max(position.y - hit.y, 0.0) : own_depth;
    vec3 target = hit.w > 0.0 ? hit.xyz : position - to_eye * depth / max(to_eye.y, 0.05);
    vec3 shift =
        refraction_shift * depth * (ray / max(-ray.y, 0.1) - level_ray / max(-level_ray.y, 0.1));

    // What stands in front of the water is not seen through it: shift less, or not at all.
    for (int attempt = 0; attempt < 2; attempt++) {
        vec2 uv = mirror_inside(straight + project(refraction_matrix[0], target + shift) -
                                project(refraction_matrix[0], target));
        float found = has_refraction_depth ? min_depth_around(uv, position.y, own_depth) : depth;
        if (found > 0.0)
            return Bottom(decode_radiance(bilinear_uv(refraction, uv)), found);
        shift *= 0.35;
    }
    return Bottom(decode_radiance(fetch_clamped(
                      refraction, ivec2(straight * vec2(textureSize(refraction, 0))))),
                  depth);
}
