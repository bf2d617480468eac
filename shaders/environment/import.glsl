// Reads a host's equirectangular picture, or with CUBE its cube map. Writes a panorama in linear
// light: each texel is the mean of what it covers.
#include "common/color.glsl"
#include "common/filter.glsl"
#include "environment/panorama.glsl"

uniform sampler2D source;
uniform samplerCube cube_map;
uniform bool flip_y, srgb_encoded;
uniform vec2 target_size;
uniform float max_value;

// A comparison with NaN is false.
vec3 sanitize(vec3 color)
{
    color = vec3(color.r > 0.0 ? color.r : 0.0, color.g > 0.0 ? color.g : 0.0,
                 color.b > 0.0 ? color.b : 0.0);
    return min(srgb_encoded ? srgb_decode(min(color, 100.0)) : color, max_value);
}

vec4 kernel(ivec2 texel)
{
#if CUBE
    vec2 size = float(textureSize(cube_map, 0).x) * vec2(6.0, 3.0);
#else
    vec2 size = vec2(textureSize(source, 0));
#endif
    ivec2 taps = ivec2(clamp(ceil(size / target_size - 0.01), 1.0, 64.0));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < taps.x * taps.y; i++) {
        vec2 uv = (vec2(texel) + (vec2(i % taps.x, i / taps.x) + 0.5) / vec2(taps)) / target_size;
#if CUBE
        sum += sanitize(bilinear_cube(cube_map, panorama_direction(uv)).rgb);
#else
        vec2 index = vec2(uv.x, flip_y ? 1.0 - uv.y : uv.y) * size - 0.5, fraction = fract(index);
        for (int k = 0; k < 4; k++) {
            vec2 weight = mix(1.0 - fraction, fraction, vec2(k & 1, k >> 1));
            sum += weight.x * weight.y *
                   sanitize(fetch_clamped(source, ivec2(floor(index)) + ivec2(k & 1, k >> 1)).rgb);
        }
#endif
    }
    return vec4(sum / float(taps.x * taps.y), 1.0);
}
