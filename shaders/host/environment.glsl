// Tarn's environment, for a host's shaders: see tarn/light.h. Bind the texture with no sampler
// object, or with a linear one.
//
// It is an atlas of octahedral maps, each with a border of one texel: the sharp one, and on its
// right a column of rougher ones and the irradiance.

// A sampler in GLSL ES is lowp unless it says otherwise, and GLSL 3.30 lets it say nothing.
#ifdef GL_ES
#define TARN_SAMPLER highp sampler2D
#else
#define TARN_SAMPLER sampler2D
#endif

// A tile's corner and side, as fractions of the atlas's height. Tile 6 is the irradiance.
vec3 tarn_environment_tile(float level)
{
    if (level < 0.5)
        return vec3(0.0, 0.0, 1.0);
    return level < 2.5 ? vec3(1.0, 0.25 * (level - 1.0), 0.25)
                       : vec3(1.0, 0.125 * (level + 1.0), 0.125);
}

// From -1 to 1, with the zenith in the middle.
vec2 tarn_environment_place(vec3 direction)
{
    vec2 place = direction.xz / (dot(abs(direction), vec3(1.0)) + 1e-20);
    return direction.y >= 0.0 ? place : (1.0 - abs(place.yx)) * (2.0 * step(0.0, place) - 1.0);
}

vec3 tarn_environment_level(TARN_SAMPLER environment, vec2 place, float level)
{
    vec2 size = vec2(textureSize(environment, 0));
    vec3 tile = tarn_environment_tile(level) * size.y;
    return textureLod(environment, (tile.xy + 1.0 + (0.5 + 0.5 * place) * (tile.z - 2.0)) / size,
                      0.0)
        .rgb;
}

// Level 5 has a roughness of 0.64, and each before it 0.4 times that of the next.
vec3 tarn_environment_radiance(TARN_SAMPLER environment, vec3 direction, float roughness)
{
    vec2 place = tarn_environment_place(direction);
    float level = clamp(5.0 + log(max(roughness, 1e-6) / 0.64) / log(2.5), 0.0, 4.999);
    return mix(tarn_environment_level(environment, place, floor(level)),
               tarn_environment_level(environment, place, floor(level) + 1.0), fract(level));
}

vec3 tarn_environment_irradiance(TARN_SAMPLER environment, vec3 normal)
{
    return tarn_environment_level(environment, tarn_environment_place(normal), 6.0);
}
