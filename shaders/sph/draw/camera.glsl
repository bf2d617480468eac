// The eye's frame, in which depth is the distance along -z, and the picture's pixels.
#include "common/depth.glsl"

const float NO_DEPTH = 1e30; // the depth where there is no liquid

uniform mat4 to_eye, to_world, projection, from_clip;
uniform ivec2 pixels;
uniform vec2 depth_span;  // where the liquid may begin, and how far it may go
uniform sampler2D depths; // of the smoothed surface
uniform sampler2D scene_depth;
uniform bool has_scene_depth;

float clip_w(float depth)
{
    return projection[3].w - depth * projection[2].w;
}

vec2 focal_pixels()
{
    return 0.5 * vec2(pixels) * vec2(projection[0].x, projection[1].y);
}

vec2 pixel_of(vec3 point)
{
    vec4 clip = projection * vec4(point, 1.0);
    return (0.5 + 0.5 * clip.xy / clip.w) * vec2(pixels);
}

vec3 point_at(vec2 pixel, float depth)
{
    vec2 clip = (2.0 * pixel / vec2(pixels) - 1.0) * clip_w(depth);
    return vec3((clip + depth * projection[2].xy - projection[3].xy) /
                    vec2(projection[0].x, projection[1].y),
                -depth);
}

// How the point moves for a unit of depth.
vec3 ray_through(vec2 pixel)
{
    return point_at(pixel, 1.0) - point_at(pixel, 0.0);
}

// Of what the host has drawn.
float depth_of_scene(vec2 uv)
{
    if (!has_scene_depth)
        return NO_DEPTH;
    vec4 point =
        from_clip * vec4(2.0 * uv - 1.0, clip_depth(textureLod(scene_depth, uv, 0.0).x), 1.0);
    return point.w > 0.0 ? -point.z / point.w : NO_DEPTH;
}

float pixels_per_metre(float depth)
{
    return abs(focal_pixels().y) / clip_w(depth);
}

// From 0 to 1 over the span.
float depth_share(float depth)
{
    return clamp((depth - depth_span.x) / depth_span.y, 1e-6, 0.999999);
}

// A depth in the upper 24 bits, greater for nearer, so that 0 is nothing and atomicMax keeps the
// nearest.
uint depth_key(float depth)
{
    return uint((1.0 - depth_share(depth)) * 16777216.0) << 8u;
}

float depth_of_key(uint key)
{
    return key == 0u ? NO_DEPTH
                     : depth_span.x + depth_span.y * (1.0 - float(key >> 8u) / 16777216.0);
}
