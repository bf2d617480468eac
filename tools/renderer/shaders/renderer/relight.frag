// Reads baked scenery. Writes it, with its depth, under the light that moves.
#define SCREEN_SPACE
#define WET 1
#include "renderer/outdoors.glsl"
#include "renderer/scenery.glsl"
#if LAND
#include "sets/land.glsl"
#endif

const float TILE_GLOSS = 0.8, WET_ROUGHNESS = 0.16;

out vec4 target;

uniform sampler2D scenery; // its alpha is the sun's fraction of its light
uniform sampler2D survey, crags;
uniform bool is_wooded;

// The gleam of the film on wet ground.
vec3 wet_gleam(vec3 normal, float sunlit, float pixel_size)
{
    float level = log2(pixel_size / shore_unit * float(textureSize(crags, 0).x));
    vec2 bump = textureLod(crags, (position.xz + 0.7 * position.y) / shore_unit, level).gb;
    bump += textureLod(crags, 4.3 * (position.xz - 0.7 * position.y) / shore_unit, level + 1.6).gb;
    normal = normalize(normal - vec3(bump.x, bump.x - bump.y, bump.y));
    vec3 to_eye = normalize(eye_position() - position), ray = reflect(-to_eye, normal);
    vec3 sky = has_environment_map ? tarn_environment_radiance(environment_map, ray, WET_ROUGHNESS)
                                   : 1.5 * sky_light;
    float open = 1.6 * smoothstep(0.75, 0.95, ray.y);
    // In a wood the sky shows only through gaps in the leaves.
    if (is_wooded)
        open = 3.5 * smoothstep(0.55, 0.95, ray.y) *
               smoothstep(0.48, 0.68, textureLod(crags, 0.9 * ray.xz, 3.0).a);
    return open * sky * fresnel(max(dot(normal, to_eye), 0.25), GLASS_INDEX) +
           sunlit * sun_light *
               min(beckmann_specular(normal, to_eye, sun_direction, WET_ROUGHNESS, GLASS_INDEX),
                   MAX_HIGHLIGHT);
}

vec3 relit(vec4 baked, ivec2 pixel)
{
    vec2 point = vec2(position.x, -position.z), uv = point / water_size;
    vec3 sun = baked.a * moving_visibility(position, vec3(0.0)), sky = vec3(1.0 - baked.a);
    float level = water_level(), pixel_size = scenery_pixel_size(position);
    if (LAND == 0 && any(greaterThan(abs(uv - 0.5) * water_size, 0.5 * water_size + 0.01 * unit)))
        return baked.rgb * (sun + sky);

    float gloss = LAND == 1 ? 0.0 : TILE_GLOSS, damp = dampness(level);
    if (position.y < level) {
        caustics_level =
            log2(pixel_size / water_size.x * float(textureSize(caustics, 0).x)) + 0.5 * float(LAND);
        mat2x3 passed = water_filter(level);
        return baked.rgb * wet_shade(gloss, damp, level - position.y) *
               (sun * passed[0] + sky * passed[1]);
    }
    vec3 color = baked.rgb * (sun + sky);
#if LAND
    if (outside_by(point) > 0.0)
        return color * wet_shade(gloss, damp, 0.0);
    vec4 ground = textureLod(survey, survey_uv(point), 0.0);
    // A plant over wet ground is dry.
    if (ground.w > damp)
        damp = max(damp,
                   ground.w * (1.0 - smoothstep(0.02, 0.06,
                                                (position.y - ground_height(point)) / shore_unit)));
    if (damp <= 0.0)
        return color;
    vec3 normal = scenery_normal(pixel, position);
    return color * wet_shade(gloss, damp, 0.0) * (1.0 + reflected_caustics(normal, level)) +
           WET_SHINE * damp * ground.z * wet_gleam(normal, min(1.5 * sun.g, 1.0), pixel_size);
#else
    return color * wet_shade(gloss, damp, 0.0) *
           (1.0 + reflected_caustics(scenery_normal(pixel, position), level));
#endif
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 baked = texelFetch(scenery, pixel, 0);
    float depth = texelFetch(scenery_depth, pixel, 0).r;
    gl_FragDepth = depth;
    target = vec4(baked.rgb, 1.0);
    if (depth < 1.0) {
        centre_position = position = scenery_position(pixel, depth);
        if (!is_hidden_by_water())
            target.rgb = relit(baked, pixel);
    }
}
