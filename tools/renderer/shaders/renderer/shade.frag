// Reads the scenery's surfaces, its depth and its ambient occlusion. Writes it lit by all that does
// not move, and in alpha the sun's fraction of that light.
#define BAKING
#define SCREEN_SPACE
#define WET 1
#include "renderer/deferred.glsl"
#include "renderer/outdoors.glsl"
#include "renderer/scenery.glsl"
#if LAND
#include "sets/land_surface.glsl"
#else
#include "sets/pool_occlusion.glsl"
#endif

const float SUN_OCCLUSION = 0.35; // for shadows too fine for the map

out vec4 target;

uniform sampler2D surfaces, ambient_visibility;
uniform bool has_ssao, has_coarse_sky;

// Each of the four texels has its own taps, so they count alike, unless they lie past an outline.
float ambient_visibility_at(ivec2 pixel)
{
    float own = -dot(position - eye_position(), cross(eye_to_world[0].xyz, eye_to_world[1].xyz)) /
                determinant(mat3(eye_to_world)) / unit;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 texel = texelFetch(ambient_visibility,
                                min(pixel / 2 + ivec2(i & 1, i >> 1), ivec2(pixels - 1.0) / 2), 0)
                         .rg;
        float gap = abs(texel.y / own - 1.0);
        sum += vec2(texel.x, 1.0) / (1.0 + 3e6 * gap * gap * gap * gap);
    }
    return sum.y > 0.0 ? sum.x / sum.y : 1.0;
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(scenery_depth, pixel, 0).r;
    target = vec4(0.0);
    if (depth == 1.0 && has_coarse_sky)
        target.rgb = tarn_environment_level(
            environment_map, tarn_environment_place(eye_ray(gl_FragCoord.xy / pixels)), 0.0);
    centre_position = position = scenery_position(pixel, depth);
    if (depth == 1.0 || is_hidden_by_water())
        return;

    int kind;
    Surface surface = unpack_surface(texelFetch(surfaces, pixel, 0).xy, kind);
    is_always_dry = kind == DRY_SURFACE;
#if LAND
    if (kind >= GROUND_SURFACE)
        surface = land_surface(surface, kind == STONE_SURFACE, scenery_pixel_size(position));
    else if (surface.translucency > 0.0)
        surface.normal =
            faceforward(surface.normal, position - eye_position(), surface.smooth_normal);
    far_sunlight = over_hills(vec2(position.x, -position.z));
#else
    surface.ambient_visibility = pool_ambient_visibility(surface.smooth_normal);
#endif
    float open = has_ssao ? ambient_visibility_at(pixel) : 1.0;
    surface.ambient_visibility *= open;
    far_sunlight *= mix(1.0, open, SUN_OCCLUSION);
    vec3 radiance = outdoor_radiance(surface);
    target = vec4(radiance, sun_fraction);
}
