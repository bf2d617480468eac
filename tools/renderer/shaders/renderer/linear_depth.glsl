// Reads the scenery's depth. Writes how far ahead of the eye every other pixel is, in stage units.
const float FAR_DISTANCE = 6e4; // a half float holds it

uniform sampler2D scenery_depth;
uniform mat4 clip_to_eye;
uniform vec2 pixels;
uniform float unit;

vec4 kernel(ivec2 texel)
{
    float depth = texelFetch(scenery_depth, 2 * texel, 0).r;
    vec4 point = clip_to_eye * vec4(2.0 * vec3((vec2(2 * texel) + 0.5) / pixels, depth) - 1.0, 1.0);
    return vec4(depth < 1.0 && point.w > 0.0 ? min(-point.z / (point.w * unit), FAR_DISTANCE)
                                             : FAR_DISTANCE);
}
