// Reads the depth. Writes it smoothed along one axis by the narrow-range filter (Truong and Yuksel
// 2018): what is much nearer is left out with its mirror image, and what is much further is
// clamped.
#include "sph/draw/camera.glsl"

const int TAPS = 7;         // to each side
const float RANGE = 2.2;    // spacings
const float ROUNDING = 0.5; // spacings by which an outline curves away

uniform ivec2 stride;
uniform float reach, spacing;

vec4 kernel(ivec2 pixel)
{
    float own = texelFetch(depths, pixel, 0).x;
    if (own == NO_DEPTH)
        return vec4(own);
    float radius = abs(focal_pixels().y) * reach / clip_w(own),
          gap = max(radius / float(TAPS), 1.0);
    vec2 sum = vec2(0.0, 1.0), last = vec2(0.0); // depths are from its own
    for (int i = 1; i <= TAPS && float(i) * gap < radius + 1.0; i++) {
        ivec2 offset = stride * int(float(i) * gap + 0.5);
        vec2 pair = vec2(texelFetch(depths, max(pixel - offset, 0), 0).x,
                         texelFetch(depths, min(pixel + offset, pixels - 1), 0).x) -
                    own;
        if (any(lessThan(pair, last - RANGE * spacing)))
            continue;
        bvec2 is_far = greaterThan(pair, last + RANGE * spacing);
        last = mix(pair, last, is_far);
        pair = last + ROUNDING * spacing * vec2(is_far);
        // Beside an outline, a slope is extrapolated past it.
        if (is_far.x != is_far.y)
            pair = mix(pair, ROUNDING * spacing - pair.yx, is_far);
        float fraction = float(i) * gap / (radius + 1.0),
              weight = (1.0 - fraction * fraction) * (1.0 - fraction * fraction);
        sum += weight * vec2(pair.x + pair.y, 2.0);
    }
    return vec4(own + sum.x / sum.y);
}
