// Reads the scenery. Writes it with less ambient light where what is near hides the sky:
// screen-space ambient occlusion, over radii that grow geometrically.
#include "renderer/scenery.glsl"

const int TAPS = 40;
const float LEAST_RADIUS = 0.002, MOST_RADIUS = 0.09; // of the picture's height
const float STRENGTH = 3.6, BIAS = 0.22;
const float SUN_OCCLUSION = 0.35; // for shadows too fine for the map

vec4 kernel(ivec2 pixel)
{
    vec4 color = texelFetch(scenery, pixel, 0);
    float depth = texelFetch(scenery_depth, pixel, 0).r;
    if (depth == 1.0)
        return color;

    vec3 point = scenery_position(pixel, depth), normal = scenery_normal(pixel, point);
    float pixel_size = scenery_pixel_size(point), hidden = 0.0;
    float turn = fract(dot(vec2(pixel), vec2(0.7548777, 0.5698403)));
    for (int i = 0; i < TAPS; i++) {
        float angle = 2.3999632 * float(i) + 6.2831853 * turn;
        float radius = 1.0 + float(textureSize(scenery, 0).y) * LEAST_RADIUS *
                                 pow(MOST_RADIUS / LEAST_RADIUS, float(i) / float(TAPS));
        vec3 offset =
            scenery_position(pixel + ivec2(round(radius * vec2(cos(angle), sin(angle))))) - point;
        // What stands far in front hides nothing.
        float gap = length(offset) + 1e-9;
        hidden += max(dot(offset, normal) / gap - BIAS, 0.0) *
                  (1.0 - smoothstep(4.0, 14.0, gap / (pixel_size * (radius + 4.0))));
    }
    // Far away, depths are too coarse to give a normal.
    hidden *= 1.0 - smoothstep(0.05, 0.3,
                               distance(point, scenery_position(pixel, depth - 6e-8)) / pixel_size);
    float open = exp(-STRENGTH * hidden / float(TAPS));
    float sun = color.a * mix(1.0, open, SUN_OCCLUSION), light = sun + (1.0 - color.a) * open;
    return vec4(color.rgb * light, sun / light);
}
