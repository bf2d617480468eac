// What a mesh writes for renderer/shade.frag to light. Each of two floats holds 24 bits: a wider
// target is much slower to draw into.
#include "host/environment.glsl"
#include "renderer/material.glsl"

// The last two get their material only when they are shaded: see sets/land_surface.glsl.
const int DRY_SURFACE = 0, WET_SURFACE = 1, GROUND_SURFACE = 2, STONE_SURFACE = 3;
const float MAX_ALBEDO = 1.25, MAX_ROUGHNESS = 0.7, MAX_TRANSLUCENCY = 0.6;
const float TINT_SCALE = 0.5; // a stone's albedo is a tint, times this

// How many bits each number has: the albedo and the kind; the normal and the finish, which is the
// shine, the roughness and the translucency.
const ivec4 COLOR_BITS = ivec4(7, 8, 7, 2), SHAPE_BITS = ivec4(8, 8, 8, 0),
            FINISH_BITS = ivec4(3, 3, 2, 0);

ivec4 shifts_of(ivec4 bits)
{
    return ivec4(0, bits.x, bits.x + bits.y, bits.x + bits.y + bits.z);
}

// The numbers are from 0 to 1.
float pack_bits(vec4 numbers, ivec4 bits)
{
    ivec4 codes = ivec4(clamp(numbers, 0.0, 1.0) * vec4((ivec4(1) << bits) - 1) + 0.5)
                  << shifts_of(bits);
    return float(codes.x | codes.y | codes.z | codes.w);
}

vec4 unpack_bits(float word, ivec4 bits)
{
    ivec4 maximum = (ivec4(1) << bits) - 1;
    return vec4((ivec4(word) >> shifts_of(bits)) & maximum) / vec4(max(maximum, 1));
}

// The inverse of the environment's octahedral map, from 0 to 1.
vec3 unpack_normal(vec2 place)
{
    place = 2.0 * place - 1.0;
    float height = 1.0 - abs(place.x) - abs(place.y);
    place += min(height, 0.0) * (2.0 * step(0.0, place) - 1.0);
    return normalize(vec3(place.x, height, place.y));
}

vec4 pack_surface(Surface surface, int kind)
{
    float finish = pack_bits(vec4(sqrt(surface.shine), surface.roughness / MAX_ROUGHNESS,
                                  surface.translucency / MAX_TRANSLUCENCY, 0.0),
                             FINISH_BITS);
    return vec4(
        pack_bits(vec4(sqrt(max(surface.albedo, 0.0) / MAX_ALBEDO), float(kind) / 3.0), COLOR_BITS),
        pack_bits(vec4(0.5 + 0.5 * tarn_environment_place(surface.normal), finish / 255.0, 0.0),
                  SHAPE_BITS),
        0.0, 0.0);
}

Surface unpack_surface(vec2 words, out int kind)
{
    vec4 color = unpack_bits(words.x, COLOR_BITS), shape = unpack_bits(words.y, SHAPE_BITS);
    vec3 finish = unpack_bits(255.0 * shape.z + 0.5, FINISH_BITS).xyz,
         normal = unpack_normal(shape.xy);
    kind = int(3.0 * color.a + 0.5);
    return Surface(MAX_ALBEDO * color.rgb * color.rgb, normal, normal, 0.0, finish.x * finish.x,
                   max(MAX_ROUGHNESS * finish.y, 0.05), MAX_TRANSLUCENCY * finish.z, 1.0, 0.0, 0.0);
}
