// A picture of the scenery, whose alpha is the sun's share of its light.
#include "renderer/camera.glsl"

uniform sampler2D scenery, scenery_depth;
uniform mat4 from_clip;

vec3 scenery_position(ivec2 pixel, float depth)
{
    vec2 uv = (vec2(pixel) + 0.5) / vec2(textureSize(scenery_depth, 0));
    vec4 point = from_clip * vec4(2.0 * vec3(uv, depth) - 1.0, 1.0);
    // In an oblique projection the far plane lies partly past infinity.
    return point.xyz / max(point.w, 1e-6);
}

vec3 scenery_position(ivec2 pixel)
{
    pixel = clamp(pixel, ivec2(0), textureSize(scenery_depth, 0) - 1);
    return scenery_position(pixel, min(texelFetch(scenery_depth, pixel, 0).r, 1.0 - 1e-7));
}

// Toward the nearer of two neighbours, since the other may be past an outline.
vec3 scenery_tangent(ivec2 pixel, vec3 point, ivec2 stride)
{
    vec3 ahead = scenery_position(pixel + stride) - point,
         behind = point - scenery_position(pixel - stride);
    bool has_ahead = all(lessThan(pixel + stride, textureSize(scenery_depth, 0))),
         has_behind = all(greaterThanEqual(pixel, stride));
    vec3 tangent =
        !has_behind || (has_ahead && dot(ahead, ahead) < dot(behind, behind)) ? ahead : behind;
    return tangent / max(length(tangent), 1e-12);
}

vec3 scenery_normal(ivec2 pixel, vec3 point)
{
    vec3 to_eye = normalize(eye_position() - point);
    vec3 normal = cross(scenery_tangent(pixel, point, ivec2(2, 0)),
                        scenery_tangent(pixel, point, ivec2(0, 2)));
    return dot(normal, normal) > 1e-12 ? normalize(faceforward(normal, -to_eye, normal)) : to_eye;
}

// In metres, at that point.
float scenery_pixel_size(vec3 point)
{
    return 2.0 * distance(point, eye_position()) /
           (lens.y * float(textureSize(scenery_depth, 0).y));
}
