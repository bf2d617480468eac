// The smoothed surface's normal in the eye's frame, and ripples on it.
#include "common/filter.glsl"
#include "sph/draw/camera.glsl"
#include "sph/draw/extinction.glsl"

const float RIPPLE_SLOPE = 0.04;

uniform sampler2D agitations;
uniform float refractive_index, ripples, ripple_phase;

float depth_at(ivec2 pixel)
{
    return texelFetch(depths, clamp(pixel, ivec2(0), pixels - 1), 0).x;
}

// The change in depth along one axis of the picture, from whichever sides are the same surface; and
// how much that itself changes.
vec2 depth_slope(ivec2 pixel, ivec2 axis, float depth)
{
    vec2 steps = vec2(depth - depth_at(pixel - axis), depth_at(pixel + axis) - depth);
    float bend = abs(steps.x - steps.y);
    float slope = bend < 0.5 * spacing          ? 0.5 * (steps.x + steps.y)
                  : abs(steps.x) < abs(steps.y) ? steps.x
                                                : steps.y;
    return vec2(abs(slope) > 8.0 * spacing ? 0.0 : slope, min(bend, spacing));
}

// Toward the eye, of a surface whose depth changes by `slope` in a pixel.
vec3 normal_of_slope(vec2 pixel, float depth, vec2 slope)
{
    vec3 point = point_at(pixel, depth);
    vec3 normal = normalize(cross(point_at(pixel + vec2(1.0, 0.0), depth + slope.x) - point,
                                  point_at(pixel + vec2(0.0, 1.0), depth + slope.y) - point));
    return faceforward(normal, ray_through(pixel), normal);
}

// In w is about how far it turns within the pixel.
vec4 normal_at(ivec2 pixel, float depth)
{
    vec2 across = depth_slope(pixel, ivec2(1, 0), depth),
         up = depth_slope(pixel, ivec2(0, 1), depth);
    vec3 normal = normal_of_slope(vec2(pixel) + 0.5, depth, vec2(across.x, up.x));
    return vec4(normal, (across.y + up.y) * pixels_per_metre(depth) * normal.z * normal.z);
}

// Waves too short for the particles to resolve, as a slope in the world.
vec3 ripple_slope(vec3 position)
{
    vec3 slope = vec3(0.0), place = position / spacing;
    for (int i = 0; i < 7; i++) {
        vec2 heading = normalize(spiral(i, 7));
        vec3 wave = vec3(heading.x, 0.6 * heading.y * heading.x, heading.y);
        float angle = dot(wave, place) * (0.33 + 0.17 * float(i)) + float(3 + i) * ripple_phase;
        slope += wave * cos(angle);
        place += wave.zxy * (1.3 * sin(angle));
    }
    return RIPPLE_SLOPE * slope;
}

// `agitation` is as sph/draw/sprites/surface.glsl gives it.
vec3 rippled(vec3 normal, vec3 point, float agitation)
{
    return normalize(normal + ripples * sqrt(min(8.0 * agitation, 1.0)) * mat3(to_eye) *
                                  ripple_slope((to_world * vec4(point, 1.0)).xyz));
}
