// Where each pixel of the baked scenery is, from its depth.
#include "renderer/outdoors.glsl"

const float COVER = 0.008; // stage units: the drawn surface is coarser than the ripples

uniform sampler2D scenery_depth;
uniform mat4 from_clip;
uniform vec2 pixels;
uniform bool is_covered; // the water hides what is under it

vec3 scenery_position(ivec2 pixel, float depth)
{
    vec2 uv = (vec2(pixel) + 0.5) / pixels;
    vec4 point = from_clip * vec4(2.0 * vec3(uv, depth) - 1.0, 1.0);
    // In an oblique projection the far plane lies partly past infinity.
    return point.xyz / max(point.w, 1e-6);
}

vec3 scenery_position(ivec2 pixel)
{
    pixel = clamp(pixel, ivec2(0), ivec2(pixels) - 1);
    return scenery_position(pixel, min(texelFetch(scenery_depth, pixel, 0).r, 1.0 - 1e-7));
}

// Toward the nearer of two neighbours, since the other may be past an outline.
vec3 scenery_tangent(ivec2 pixel, vec3 point, ivec2 stride)
{
    vec3 ahead = scenery_position(pixel + stride) - point,
         behind = point - scenery_position(pixel - stride);
    bool has_ahead = all(lessThan(pixel + stride, ivec2(pixels))),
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
    return 2.0 * distance(point, eye_position()) / (lens.y * pixels.y);
}

// Whether the point that is being shaded cannot be seen.
bool is_hidden_by_water()
{
    return LAND == 0 && is_covered && position.y < 0.0 &&
           position.y < textureLod(ripples, vec2(position.x, -position.z) / water_size, 0.0).z -
                            COVER * unit;
}
