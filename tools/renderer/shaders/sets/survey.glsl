// Reads the ground and the water, over the domain and its seam. Writes the ground's two slopes, its
// ambient occlusion, and how damp the water beside it keeps it.
uniform vec2 water_size;
#include "sets/land.glsl"

const float DAMP_REACH = 0.026, SPLASH_REACH = 0.16, OCCLUSION_REACH = 0.07; // times shore_unit

uniform sampler2D ripples, flow, high_water;
uniform bool has_high_water;
uniform vec2 target_size;
uniform float shore_unit;

vec2 ground_slope(vec2 point, vec2 reach)
{
    return vec2(ground_height(point + vec2(reach.x, 0.0)) -
                    ground_height(point - vec2(reach.x, 0.0)),
                ground_height(point + vec2(0.0, reach.y)) -
                    ground_height(point - vec2(0.0, reach.y))) /
           (2.0 * reach);
}

// How much of the sky the ground nearby leaves in view.
float ambient_visibility_at(vec2 point, vec2 slope, float radius)
{
    float hidden = 0.0, height = ground_height(point);
    for (int i = 0; i < 6; i++) {
        vec2 offset = radius * spiral(i, 6);
        float rise =
            max(ground_height(point + offset) - height - dot(slope, offset), 0.0) / length(offset);
        hidden += rise / (1.0 + rise);
    }
    return max(1.0 - 0.3 * hidden, 0.2);
}

float dampness_at(vec2 point)
{
    if (outside_by(point) >= 0.0)
        return 0.0;
    if (textureLod(flow, point / water_size, 0.0).w > DAMP_REACH * shore_unit)
        return 1.0;
    float near = 0.0, height = ground_height(point);
    for (int i = 0; i < 5; i++) {
        vec2 uv = (point + spiral(i, 5) * DAMP_REACH * shore_unit) / water_size;
        near += smoothstep(0.0, 0.003 * shore_unit, textureLod(flow, uv, 0.0).w) *
                smoothstep(-DAMP_REACH * shore_unit, 0.0, textureLod(ripples, uv, 0.0).z - height);
    }
    for (int i = 0; i < 10; i++) {
        vec2 uv = (point + spiral(i, 10) * SPLASH_REACH * shore_unit) / water_size;
        near +=
            1.3 * textureLod(flow, uv, 0.0).z *
            smoothstep(-SPLASH_REACH * shore_unit, 0.0, textureLod(ripples, uv, 0.0).z - height);
    }
    // On dry ground the surface lies a tenth of a cell under the bed.
    if (has_high_water)
        near += 2.0 * smoothstep(-0.06, 0.04,
                                 (bilinear_uv(high_water, point / water_size).r - height) /
                                     min(water_size.x / float(textureSize(bed, 0).x),
                                         water_size.y / float(textureSize(bed, 0).y)));
    return min(0.5 * near, 1.0);
}

vec4 kernel(ivec2 texel)
{
    vec2 point = mix(vec2(-LAND_SEAM), vec2(1.0 + LAND_SEAM), (vec2(texel) + 0.5) / target_size) *
                 water_size;
    vec2 slope = ground_slope(point, 0.75 * water_size / vec2(textureSize(bed, 0)));
    return vec4(clamp(slope, -100.0, 100.0),
                ambient_visibility_at(point, slope, OCCLUSION_REACH * shore_unit),
                dampness_at(point));
}
