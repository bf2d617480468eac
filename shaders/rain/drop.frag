// Writes one drop, premultiplied by its coverage: its normal, or with SHADED its colour.
// With MERGED it adds its splat instead.
#include "common/noise.glsl"
#include "rain/merge.glsl"
#include "rain/outline.glsl"
#include "rain/shading.glsl"

flat in vec4 low, high, tail_pixel;
flat in vec3 place;
in vec2 local, upright_uv;
out vec4 target;

uniform float pinning;

void main()
{
    float pixel = tail_pixel.w;
    // The flaws belong to the glass, so a running drop's edge catches on each in turn.
    vec2 pull = vec2(0.0);
    if (pinning > 0.0)
        pull = (fractal_noise((place.xy + place.z * local) / (1024.0 * PIN_SIZE), 1024.0, 2, 3).xy -
                0.5) *
               pinning * min(2.0 * PIN_PULL / place.z, 0.7);
    vec3 surface = surface_of(Outline(low, high, tail_pixel.xyz), local + pull);
    // Surface tension smooths them away from the edge.
    if (pinning > 0.0)
        surface.xy = mix(surface.xy, surface_of(Outline(low, high, tail_pixel.xyz), local).xy,
                         smoothstep(0.0, 0.3, surface.z));
#if MERGED
    target = splat_of(surface.xy, surface.z - 0.1 * max(pixel - 1.0, 0.0),
                      max(min(MERGE_REACH / place.z, 0.8), pixel), min(pixel, 2.0));
#else
    // A drop that is smaller than a pixel covers no more than its area.
    float coverage = clamp(surface.z / pixel + 0.5, 0.0, 1.0) * min(1.5 / (pixel * pixel), 1.0);
    // A long tail flattens into the trail.
    float merged = smoothstep(0.25, 1.0, dot(local, tail_pixel.xy) / (1.0 + tail_pixel.z)) *
                   smoothstep(0.5, 1.1, tail_pixel.z);
    surface.xy *= 1.0 - 0.5 * merged;
    coverage *= 1.0 - merged;
    if (coverage <= 0.0 || (is_window && upright_uv != clamp(upright_uv, 0.0, 1.0)))
        discard;
#if SHADED
    target = to_target(coverage * shade_drop(picture_uv(upright_uv), surface.xy, pixel));
#else
    target = coverage * vec4(surface.xy, 0.0, 1.0);
#endif
#endif
}
