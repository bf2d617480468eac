// Writes one of the sets' textures, each of which tiles: a colour, and in alpha how glossy it is.
#define RUNS_ONCE
#include "sets/land_materials.glsl"

const int TILE = 0, PAVING = 1, STONE = 2, FOLIAGE = 3, PLAIN = 4, WOOD = 6, PEBBLES = 7, ROCK = 8,
          LITTER = 9, RELIEF = 10, WALNUT = 11, MOSS = 12;

// The distance to the edge of a cell with rounded corners, from within. `half_size` is the cell's.
float inset_of(vec2 from_centre, vec2 half_size, float rounding)
{
    vec2 beyond = abs(from_centre) - half_size + rounding;
    return rounding - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
}

// Handmade and glazed: no two are quite the same shade, and the glaze pools at the edges.
vec4 tile(vec2 uv)
{
    const float COUNT = 12.0;
    vec3 own = tiled_hash(floor(uv * COUNT), COUNT, 1), blotch = fractal_noise(uv, 36.0, 2, 2);
    float inset = inset_of(fract(uv * COUNT) - 0.5, vec2(0.5), 0.1);
    vec3 glaze = mix(vec3(0.6, 0.8, 0.9), vec3(1.0, 1.0, 0.96), sqrt(own.x)) *
                 (0.86 + 0.1 * own.y + 0.1 * blotch.x);
    glaze *= mix(0.86, 1.0, smoothstep(0.03, 0.12, inset));
    return mix(vec4(0.62, 0.56, 0.52, 0.0), vec4(glaze, 1.0), smoothstep(0.018, 0.042, inset));
}

// Sandstone flags in a running bond.
vec4 paving(vec2 uv)
{
    const vec2 COUNT = vec2(4.0, 6.0);
    vec2 place = uv * COUNT + vec2(0.5 * floor(uv.y * COUNT.y), 0.0);
    vec3 own = hash(ivec2(mod(floor(place) + 0.5, COUNT)), 4);
    float inset = inset_of((fract(place) - 0.5) / COUNT, 0.5 / COUNT, 0.008) +
                  0.002 * (value_noise(uv, 48.0, 5).x - 0.5);
    vec3 flag = mix(vec3(0.36, 0.21, 0.13), vec3(0.47, 0.36, 0.26), own.x) * (0.85 + 0.2 * own.y) *
                stone(uv + own.xz, 3.0);
    flag *= mix(0.75, 1.0, smoothstep(0.002, 0.008, inset));
    return mix(vec4(0.1, 0.09, 0.06, 0.0), vec4(flag, 1.0), smoothstep(0.0012, 0.003, inset));
}

vec4 foliage(vec2 uv)
{
    vec3 patches = fractal_noise(uv, 4.0, 3, 6), blades = fractal_noise(uv, 48.0, 2, 7);
    return vec4(
        mix(vec3(0.7, 0.85, 0.7), vec3(1.25, 1.1, 0.8), patches.x) * (0.45 + 0.9 * blades.x), 0.0);
}

// Oiled oak planks. The grain is the growth rings of a log, cut at a wandering slant.
vec4 wood(vec2 uv)
{
    const float PLANKS = 7.0;
    float across = fract(uv.y * PLANKS);
    vec3 own = tiled_hash(vec2(0.0, floor(uv.y * PLANKS)), PLANKS, 11);
    vec3 slow = fractal_noise(vec2(uv.x + own.x, 5.0 * uv.y), 3.0, 3, 12);
    vec3 fibres = fractal_noise(vec2(uv.x + own.y, 36.0 * uv.y), 9.0, 2, 13);
    float rings = fract(8.0 * length(vec2(across - own.z, 1.3 * slow.x)) + 0.35 * fibres.y);
    float late = smoothstep(0.3, 0.9, rings) * (1.0 - smoothstep(0.9, 1.0, rings));
    vec3 color = mix(vec3(0.33, 0.18, 0.085), vec3(0.15, 0.07, 0.03), 0.4 * late + 0.6 * slow.z) *
                 (0.72 + 0.5 * fibres.x) * (0.8 + 0.35 * own.y);
    float joint = smoothstep(0.004, 0.025, min(across, 1.0 - across));
    return vec4(color * (0.15 + 0.85 * joint), joint * (1.0 - 0.4 * late));
}

// Old waxed boards: close rings, open pores, stains, and patches where the wax has worn.
vec4 walnut(vec2 uv)
{
    const float PLANKS = 4.0;
    float across = fract(uv.y * PLANKS);
    vec3 own = tiled_hash(vec2(0.0, floor(uv.y * PLANKS)), PLANKS, 17);
    vec3 slow = fractal_noise(vec2(uv.x + own.x, 3.0 * uv.y), 2.0, 4, 18),
         stains = fractal_noise(uv, 7.0, 5, 25);
    float age = length(vec2(across - own.z, 1.1 * slow.x));
    vec3 rings = fractal_noise(vec2(age, own.y), 23.0, 4, 30),
         pores = fractal_noise(vec2(uv.x, 5.0 * uv.y), 100.0, 2, 35);
    float open = smoothstep(0.58, 0.75, pores.x),
          joint = smoothstep(0.001, 0.007, min(across, 1.0 - across));
    vec3 color = mix(vec3(0.13, 0.075, 0.042), vec3(0.37, 0.26, 0.165),
                     smoothstep(0.2, 0.85, 0.65 * rings.x + 0.35 * slow.y)) *
                 (0.8 + 0.3 * own.y) * (0.55 + 0.9 * stains.x) * (1.0 - 0.3 * open);
    return vec4(color * (0.1 + 0.9 * joint), joint * (1.0 - 0.3 * open) * (0.35 + 1.1 * stains.y));
}

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels;
    if (MATERIAL == TILE)
        return tile(uv);
    if (MATERIAL == PAVING)
        return paving(uv);
    if (MATERIAL == STONE)
        return vec4(stone(uv, 2.0), 1.0);
    if (MATERIAL == WOOD)
        return wood(uv);
    if (MATERIAL == ROCK)
        return rock(uv);
    if (MATERIAL == WALNUT)
        return walnut(uv);
    if (MATERIAL == MOSS)
        return moss(uv);
    if (MATERIAL == LITTER)
        return litter(uv);
    if (MATERIAL == RELIEF)
        return relief(uv);
    if (MATERIAL == PEBBLES)
        return pebbles(uv);
    if (MATERIAL == FOLIAGE)
        return foliage(uv);
    return MATERIAL == PLAIN ? vec4(1.0) : vec4(fractal_noise(uv, 5.0, 5, 10), 1.0); // clouds
}
