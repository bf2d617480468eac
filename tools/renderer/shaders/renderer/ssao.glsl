// Reads the scenery's distances. Writes how much of the sky is left in view by what is near, and
// the distance: screen-space ambient occlusion, over radii that grow geometrically.
#include "common/constants.glsl"

// Each of four neighbours rotates the taps differently, and renderer/shade.frag averages them.
const int TAPS = 12;
const float MIN_RADIUS = 0.003, MAX_RADIUS = 0.09; // of the picture's height
const float STRENGTH = 3.6, BIAS = 0.22;
// In stage units. Further away, depths are too coarse to give a normal.
const vec2 FADING = vec2(12.0, 28.0);

uniform sampler2D distances;
uniform vec2 pixels, lens;

vec3 eye_point(ivec2 texel)
{
    vec2 place = (vec2(2 * texel) + 0.5) * (2.0 / pixels) - 1.0;
    return vec3(place / lens, -1.0) *
           texelFetch(distances, clamp(texel, ivec2(0), ivec2(pixels - 1.0) / 2), 0).r;
}

// Toward the nearer of two neighbours, since the other may be past an outline.
vec3 tangent_at(ivec2 texel, vec3 point, ivec2 stride)
{
    vec3 ahead = eye_point(texel + stride) - point, behind = point - eye_point(texel - stride);
    bool has_ahead = all(lessThan(vec2(2 * (texel + stride)), pixels)),
         has_behind = all(greaterThanEqual(texel, stride));
    return !has_behind || (has_ahead && abs(ahead.z) < abs(behind.z)) ? ahead : behind;
}

vec4 kernel(ivec2 texel)
{
    vec3 point = eye_point(texel);
    float fraction = 1.0 - smoothstep(FADING.x, FADING.y, -point.z);
    if (fraction == 0.0)
        return vec4(1.0, -point.z, 0.0, 0.0);

    vec3 normal = normalize(
        cross(tangent_at(texel, point, ivec2(1, 0)), tangent_at(texel, point, ivec2(0, 1))));
    float rows = 0.5 * pixels.y, texel_size = -2.0 * point.z / (lens.y * rows), hidden = 0.0;
    float turn = 0.25 * float((2 * (texel.x & 1) + 3 * (texel.y & 1)) & 3);
    vec2 first = vec2(cos(TAU * turn), sin(TAU * turn));
    float minimum = rows * MIN_RADIUS * pow(MAX_RADIUS / MIN_RADIUS, turn / float(TAPS));
    for (int i = 0; i < TAPS; i++) {
        vec2 heading = mat2(first, -first.y, first.x) *
                       vec2(cos(GOLDEN_ANGLE * float(i)), sin(GOLDEN_ANGLE * float(i)));
        float radius = 0.75 + minimum * pow(MAX_RADIUS / MIN_RADIUS, float(i) / float(TAPS));
        vec3 offset = eye_point(texel + ivec2(round(radius * heading))) - point;
        // What stands far in front hides nothing.
        float gap = length(offset) + 1e-9;
        hidden += max(dot(offset, normal) / gap - BIAS, 0.0) *
                  clamp(1.4 - 0.1 * gap / (texel_size * (radius + 2.0)), 0.0, 1.0);
    }
    return vec4(exp(-STRENGTH * fraction * hidden / float(TAPS)), -point.z, 0.0, 0.0);
}
