// Writes a finish's colour map, or with NORMALS its normal map. Each tiles, and is multiplied by
// the collider's colour.
#define RUNS_ONCE
#include "common/noise.glsl"

const int PAINT = 0, STONE = 1, WOOD = 2, METAL = 3, TILES = 4, PEEL = 5;

uniform float texels;

// Wet granite, with stains, pits, lichen and a little algae. Like the rest, it has a height in w,
// in repeats.
vec4 stone(vec2 uv)
{
    vec3 stains = fractal_noise(uv, 3.0, 7, 3), grains = fractal_noise(uv, 170.0, 2, 20);
    vec3 color = mix(vec3(0.3, 0.26, 0.2), vec3(1.0, 0.96, 0.88), smoothstep(0.3, 0.7, stains.x));
    color *= (0.7 + 0.6 * grains.x) * (1.0 - 0.3 * smoothstep(0.6, 0.72, grains.y));
    color *= mix(vec3(1.0), vec3(0.36, 0.42, 0.14),
                 smoothstep(0.48, 0.66, stains.y + 0.2 * (grains.y - 0.5)));
    vec3 patches = fractal_noise(uv, 26.0, 4, 41);
    float pit = smoothstep(0.62, 0.72, patches.x),
          lichen =
              smoothstep(0.62, 0.66, 0.6 * patches.y + 0.4 * stains.z + 0.1 * (grains.x - 0.5));
    color = mix(color * (1.0 - 0.6 * pit), vec3(1.0, 1.0, 0.8), 0.7 * lichen);
    return vec4(color, 0.03 * stains.z + 0.0005 * grains.z - 0.002 * pit);
}

// The rings of a log, cut at a wandering slant, and its fibres.
vec4 wood(vec2 uv)
{
    vec3 slow = fractal_noise(vec2(uv.x, 2.0 * uv.y), 2.0, 3, 12);
    vec3 fibres = fractal_noise(vec2(uv.x, 24.0 * uv.y), 8.0, 2, 13);
    float ring = fract(34.0 * uv.y + 7.0 * slow.x + 0.4 * fibres.y);
    float late = smoothstep(0.3, 0.85, ring) * (1.0 - smoothstep(0.85, 1.0, ring));
    return vec4(mix(vec3(1.0), vec3(0.55, 0.42, 0.3), late) *
                    (0.62 + 0.25 * fibres.x + 0.25 * slow.y),
                0.0005 * (late + fibres.x));
}

// A glass mosaic, of which some pieces are blue.
vec4 tiles(vec2 uv)
{
    const float COUNT = 16.0;
    vec3 own = tiled_hash(floor(uv * COUNT), COUNT, 7), wear = fractal_noise(uv, 40.0, 3, 8);
    vec2 from_middle = fract(uv * COUNT) - 0.5 + 0.02 * (own.yz - 0.5);
    float glaze =
        1.0 -
        smoothstep(0.44, 0.475, pow(dot(pow(abs(from_middle), vec2(12.0)), vec2(1.0)), 1.0 / 12.0));
    vec3 color =
        mix(vec3(0.42, 0.66, 0.8), vec3(1.0), sqrt(own.x)) * (0.72 + 0.18 * own.y + 0.15 * wear.x);
    return vec4(mix(vec3(0.36, 0.35, 0.33), color, glaze), 0.002 * glaze + 0.001 * wear.y);
}

// An apple's, from its base to its stalk: a red blush in streaks over yellow, and pale pores.
vec4 peel(vec2 uv)
{
    vec3 blush = fractal_noise(uv, 3.0, 4, 31), fine = fractal_noise(uv, 90.0, 2, 35);
    float streaks = fractal_noise(vec2(9.0 * uv.x + 0.3 * blush.z, uv.y), 9.0, 3, 33).x;
    float red = smoothstep(0.22, 0.66,
                           0.85 * blush.x + 0.25 * streaks + 0.16 * (fine.x - 0.5) -
                               0.3 * smoothstep(0.8, 0.95, uv.y));
    vec3 color = mix(vec3(0.62, 0.5, 0.08), vec3(0.5, 0.05, 0.025), min(1.5 * red, 1.0));
    color = mix(color, vec3(0.24, 0.01, 0.012), smoothstep(0.65, 1.0, red));
    float pore = 1.0 - smoothstep(0.03, 0.11, cell_noise(uv * vec2(2.0, 1.0), 26.0, 37).x);
    color = mix(color, vec3(0.6, 0.42, 0.2), 0.6 * pore);
    return vec4(mix(color, vec3(0.07, 0.04, 0.015), smoothstep(0.92, 0.97, uv.y)),
                0.012 * blush.y + 0.0002 * fine.y);
}

vec4 finish(vec2 uv)
{
    if (FINISH == PEEL)
        return peel(uv);
    if (FINISH == TILES)
        return tiles(uv);
    if (FINISH == STONE)
        return stone(uv);
    if (FINISH == WOOD)
        return wood(uv);
    vec3 smudges = fractal_noise(uv, 6.0, 5, 5);
    float brushing = FINISH == METAL ? value_noise(vec2(uv.x, 60.0 * uv.y), 4.0, 6).x : 0.0;
    return vec4(vec3(0.84 + 0.16 * smudges.x), 0.002 * smudges.y + 0.0002 * brushing);
}

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels;
    vec4 here = finish(uv);
#if NORMALS
    vec2 slope = texels * (vec2(finish(uv + vec2(1.0, 0.0) / texels).w,
                                finish(uv + vec2(0.0, 1.0) / texels).w) -
                           here.w);
    return vec4(0.5 + 0.5 * normalize(vec3(-slope, 1.0)), 1.0);
#else
    return vec4(here.rgb, 1.0);
#endif
}
