// Reads the marks, and with LAYERED the tiles. Writes all the water on the pane except simulated
// drops: its normal and masks, or with SHADED its colour. With MERGED it reads those drops' splats,
// and draws them too.
#include "common/noise.glsl"
#include "rain/layers.glsl"
#include "rain/merge.glsl"
#include "rain/shading.glsl"

const float TRAIL_HEIGHT = 0.00028; // metres
const float GRAIN_TILE = 0.019;
const float PATCH_SIZE = 0.07;
const vec2 BEAD_SIZE = vec2(0.006, 0.0042);

in vec2 screen_uv;
out vec4 target;

uniform sampler2D expiry, splats;
uniform float mist_patches;
uniform vec2 clocks, size, span;
uniform bool flipped;

// The fraction of their lifetimes that the wipe and the trail have left.
vec2 time_left(vec2 point)
{
    return textureLod(expiry, point / size, 0.0).xy - clocks;
}

// A trail is a low ridge of water.
vec4 trail_water(vec2 point, float wet)
{
    if (wet <= 0.0)
        return vec4(0.0);
    vec2 delta = 1.5 * size / vec2(textureSize(expiry, 0));
    vec4 around =
        vec4(time_left(point - vec2(delta.x, 0.0)).y, time_left(point - vec2(0.0, delta.y)).y,
             time_left(point + vec2(delta.x, 0.0)).y, time_left(point + vec2(0.0, delta.y)).y);
    float mask = smoothstep(0.0, 0.25, wet);
    vec2 slope = mask * TRAIL_HEIGHT * (around.xy - around.zw) / delta;
    return vec4(slope * inversesqrt(1.0 + dot(slope, slope)), mask, 0.0);
}

// Positive on a trail's thread of water, which necks as it dries, and parts into beads.
float thread_at(vec2 point)
{
    return time_left(point).y - 0.36 -
           0.55 * value_noise(point / (1024.0 * BEAD_SIZE), 1024.0, 5).x;
}

vec4 thread_splat(vec2 point, float wet, float pixel)
{
    if (wet <= 0.0)
        return vec4(0.0);
    float delta = max(pixel, 1.2 * size.x / float(textureSize(expiry, 0).x)),
          height = thread_at(point);
    vec2 fall = vec2(thread_at(point - vec2(delta, 0.0)) - thread_at(point + vec2(delta, 0.0)),
                     thread_at(point - vec2(0.0, delta)) - thread_at(point + vec2(0.0, delta))) /
                (2.0 * delta);
    vec2 slope = 0.0012 * fall;
    return splat_of(slope * inversesqrt(1.0 + dot(slope, slope)), height / max(length(fall), 350.0),
                    max(0.6 * MERGE_REACH, pixel), min(pixel / 0.0008, 2.0));
}

void main()
{
    vec2 uv = vec2(screen_uv.x, flipped ? 1.0 - screen_uv.y : screen_uv.y);
    vec2 point = (uv - 0.5) * span + 0.5 * size, remaining = time_left(point);
    float pixel =
        is_window ? max(length(dFdx(point)), length(dFdy(point))) : span.x / viewport_size.x;
    vec4 water = LAYERED == 1 ? layered_water(point, pixel) : trail_water(point, remaining.y);
#if SHADED
    uv = picture_uv(uv);
    vec4 grain = textureLod(droplets, point / GRAIN_TILE,
                            log2(pixel / GRAIN_TILE * float(textureSize(droplets, 0).y)));
    float mist_density = smoothstep(0.0, 1.0, 1.0 - max(remaining.x, 1.5 * water.z));
    if (mist_patches > 0.0) {
        float cloud = fractal_noise(point * vec2(1.0, 0.6) / (256.0 * PATCH_SIZE), 256.0, 4, 9).x +
                      0.3 * (0.5 - point.y / size.y);
        mist_density *= mix(1.0, 2.0 * smoothstep(0.38, 0.72, cloud), mist_patches);
    }
    vec4 color = shade_pane(uv, water.xy * (MERGED == 1 ? 0.25 : 1.0 - water.w), mist_density,
                            unpack_normal(grain.xy));
#if MERGED
    vec4 sum = texelFetch(splats, ivec2(gl_FragCoord.xy - viewport_corner), 0) +
               thread_splat(point, remaining.y, pixel);
    float inside = sqrt(sum.z) - 1.0,
          cover =
              clamp(0.5 + inside / max(length(vec2(dFdx(inside), dFdy(inside))), 0.05), 0.0, 1.0);
    if (cover > 0.0 && sum.z > 0.0)
        color = mix(color, shade_drop(uv, sum.xy / sum.z, sum.w / sum.z), cover);
#endif
#if LAYERED
    float turn = clamp(length(fwidth(water.xy)), 0.02, 1.0);
    if (water.w > 0.0)
        color = mix(color, shade_drop(uv, water.xy / max(water.w, 0.5), 0.6 * turn), water.w);
#endif
    target = to_target(color);
#else
    target = water;
#endif
}
