// The land's textures, for renderer/make_material.glsl. Each tiles.
#include "common/constants.glsl"
#include "common/noise.glsl"

uniform float texels;

vec3 stone(vec2 uv, float scale)
{
    vec3 clouded = fractal_noise(uv, 3.0 * scale, 4, 3), grit = value_noise(uv, 110.0 * scale, 8);
    float pits = smoothstep(0.8, 0.95, value_noise(uv, 60.0 * scale, 9).x) *
                 smoothstep(0.45, 0.7, clouded.z);
    return mix(vec3(0.78, 0.73, 0.66), vec3(1.04, 1.04, 1.05), clouded.x) * (0.92 + 0.14 * grit.x) *
           (1.0 - 0.35 * pits);
}

// From a cell's own point, along and across a direction of its own.
vec2 turned_offset(vec2 place, vec2 cell, vec3 own)
{
    vec2 offset = place - cell - own.xy, axis = vec2(cos(6.3 * own.z), sin(6.3 * own.z));
    return vec2(dot(offset, axis), dot(offset, vec2(-axis.y, axis.x)));
}

// Worn stones of three sizes, heaped over dark grit. Alpha is the height.
vec4 pebbles(vec2 uv)
{
    vec4 top = vec4(0.075, 0.06, 0.04, 0.0);
    vec2 bent = uv + 0.012 * value_noise(uv, 37.0, 13).xy;
    for (int i = 0; i < 27; i++) {
        float count = i < 9 ? 83.0 : i < 18 ? 37.0 : 13.0;
        vec2 cell = floor(bent * count) + vec2(i % 3 - 1, i / 3 % 3 - 1);
        vec3 own = tiled_hash(cell, count, 14), look = tiled_hash(cell, count, 15);
        vec2 offset =
            turned_offset(bent * count, cell, own) * vec2(1.0, 1.4) / (0.15 + 0.55 * look.z);
        float dome = sqrt(max(1.0 - dot(offset, offset), 0.0)),
              height = dome * (0.5 + 0.5 * look.z) * 13.0 / count;
        vec3 color = mix(vec3(0.22, 0.215, 0.2), vec3(0.36, 0.25, 0.14), look.x * look.x) *
                     (0.45 + 1.2 * look.y * look.y);
        if (height > top.a)
            top = vec4(color * (0.15 + 0.9 * dome * dome + 0.2 * dome * offset.x), height);
    }
    return vec4(top.rgb * stone(uv, 3.0) * exp2(3.0 * (fractal_noise(uv, 67.0, 3, 12).x - 0.5)),
                top.a);
}

// Fallen leaves in layers over soil, darker the deeper they lie. Alpha is the height.
vec4 litter(vec2 uv)
{
    const float COUNT = 23.0, LAYERS = 6.0;
    vec4 top = vec4(vec3(0.028, 0.02, 0.012) * stone(uv, 4.0), 0.0);
    for (int i = 0; i < 9 * int(LAYERS); i++) {
        vec2 cell = floor(uv * COUNT) + vec2(i % 3 - 1, i / 3 % 3 - 1);
        vec3 own = tiled_hash(cell, COUNT, 40 + i / 9), look = tiled_hash(cell, COUNT, 50 + i / 9);
        vec2 offset = turned_offset(uv * COUNT, cell, own) / (0.3 + 0.3 * look.z);
        float inset = 0.55 * (1.0 - offset.x * offset.x) - abs(offset.y),
              height = (float(i / 9) + look.y) / LAYERS;
        vec3 color = mix(vec3(0.1, 0.05, 0.025), vec3(0.32, 0.19, 0.08), look.x * look.x);
        if (height > top.a)
            top = inset > 0.0
                      ? vec4(color * (0.25 + 0.75 * height) * (1.0 + 0.25 * sign(offset.y)), height)
                      : vec4(top.rgb * (1.0 - 0.5 * smoothstep(-0.3, 0.0, inset)), top.a);
    }
    return top;
}

// Flat flakes, each with a tilt and a shade of its own; and the distance to its edge.
vec4 flakes(vec2 uv, float count, int salt)
{
    vec2 home = floor(uv * count), nearest = vec2(4.0), found = home;
    for (int i = 0; i < 9; i++) {
        vec2 cell = home + vec2(i % 3 - 1, i / 3 - 1),
             offset = abs(cell + tiled_hash(cell, count, salt).xy - uv * count);
        float away = mix(length(offset), max(offset.x, offset.y), 0.5);
        found = away < nearest.x ? cell : found;
        nearest = vec2(min(nearest.x, away), min(nearest.y, max(nearest.x, away)));
    }
    return vec4(tiled_hash(found, count, salt + 1) - 0.5, nearest.y - nearest.x);
}

// Not a colour: a shade, two slopes, and where lichen grows.
vec4 rock(vec2 uv)
{
    vec3 heights = vec3(0.0), stains = fractal_noise(uv, 7.0, 7, 24), broken = vec3(0.0);
    for (int i = 0; i < 3; i++)
        heights = vec3(heights.yz, fractal_noise(uv + vec2(i & 1, i >> 1) / texels, 6.0, 7, 16).x);
    vec3 bend = fractal_noise(uv, 5.0, 5, 60);
    float open = 1.0;
    for (int i = 0; i < 3; i++) {
        vec4 flake = flakes(uv + 0.09 * bend.xy, i == 0 ? 4.0 : i == 1 ? 11.0 : 29.0, 70 + 2 * i);
        float share = smoothstep(0.4, 0.58, bend[i]);
        broken += flake.xyz * mix(0.35, 1.0, share) / (1.0 + 0.25 * float(i));
        open *= 1.0 -
                0.7 * share / float(1 + i) * (1.0 - smoothstep(0.0, 0.025 * float(1 + i), flake.w));
    }
    float shade = open * (0.9 + 0.25 * broken.z) * exp2(3.2 * (stains.x - 0.5)) *
                  exp2(2.6 * (fractal_noise(uv, 83.0, 3, 8).x - 0.5));
    return vec4(shade, 0.9 * broken.xy + 0.028 * texels * (heights.yz - heights.x), stains.y);
}

// Cushions of two sizes, made of shoots. Not a colour: a shade, two slopes, and a height.
vec4 moss(vec2 uv)
{
    vec3 heights = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        vec2 near = uv + vec2(i & 1, i >> 1) / texels;
        near += 0.025 * value_noise(near, 29.0, 80).xy;
        vec2 away = vec2(cell_noise(near, 11.0, 81).x, cell_noise(near, 37.0, 82).x);
        heights = vec3(heights.yz, 0.85 - dot(away * away, vec2(0.9, 0.6)));
    }
    float shoots = value_noise(uv, 101.0, 83).x;
    return vec4((0.25 + 1.3 * max(heights.x, 0.0)) * (0.3 + 1.6 * shoots),
                0.016 * texels * (heights.yz - heights.x), heights.x + 0.3 * (shoots - 0.5));
}

// A wave across `direction`, in patches that each have a phase of their own; and its gradient.
vec3 gullies(vec2 uv, float count, vec2 direction, int salt)
{
    vec4 sum = vec4(0.0);
    vec2 home = floor(uv * count), across = TAU * vec2(direction.y, -direction.x);
    for (int i = 0; i < 9; i++) {
        vec2 cell = home + vec2(i % 3 - 1, i / 3 - 1);
        vec2 offset = uv * count - cell - 0.25 - 0.5 * tiled_hash(cell, count, salt).xy;
        float weight = pow(max(1.0 - dot(offset, offset) / 1.56, 0.0), 3.0),
              phase = dot(offset, across);
        sum += weight * vec4(cos(phase), -sin(phase) * across * count, 1.0);
    }
    return sum.xyz / sum.w;
}

// Hills that water has cut: each finer set of gullies runs down the slope that the last one left.
// It gives a height from 0 to 1, its slopes for each tile, and how much of a ridge the place is.
vec4 relief(vec2 uv)
{
    vec3 heights = vec3(0.0);
    for (int i = 0; i < 3; i++)
        heights = vec3(heights.yz, fractal_noise(uv + 0.002 * vec2(i & 1, i >> 1), 3.0, 3, 90).x);
    vec4 ground = vec4(heights.x, (heights.yz - heights.x) / 0.002, 0.0);
    for (int i = 0; i < 6; i++) {
        float count = 7.0 * exp2(float(i));
        vec3 cut = gullies(uv, count, ground.yz / (0.5 + length(ground.yz)), 95 + i);
        ground += vec4(0.24 / count * cut, 0.25 * cut.x);
    }
    return ground;
}
