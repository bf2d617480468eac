// Tarn's water, for a host's shaders: see tarn/water.h. Bind the textures with no sampler object,
// or with a linear one.

// A sampler in GLSL ES is lowp unless it says otherwise, and GLSL 3.30 lets it say nothing.
#ifdef GL_ES
#define TARN_SAMPLER highp sampler2D
#else
#define TARN_SAMPLER sampler2D
#endif

float tarn_water_height(TARN_SAMPLER surface, vec2 uv)
{
    return textureLod(surface, uv, 0.0).z;
}

vec3 tarn_water_normal(TARN_SAMPLER surface, vec2 uv)
{
    vec2 slope = textureLod(surface, uv, 0.0).xy;
    return normalize(vec3(-slope.x, 1.0, slope.y));
}

float tarn_water_foam(TARN_SAMPLER surface, vec2 uv)
{
    return textureLod(surface, uv, 0.0).w;
}

vec2 tarn_water_uv(vec3 position, vec3 origin, vec2 size)
{
    return vec2(position.x - origin.x, origin.z - position.z) / size;
}

// A factor for the sunlight at `position`: 1 above the water, or where the sun's ray misses it.
vec3 tarn_water_caustics(TARN_SAMPLER caustics, vec3 position, vec3 origin, vec2 size,
                         vec3 sun_direction, float refractive_index)
{
    vec3 beam = refract(-normalize(sun_direction), vec3(0.0, 1.0, 0.0), 1.0 / refractive_index);
    float depth = origin.y - position.y;
    vec2 uv = tarn_water_uv(position + beam * depth / min(beam.y, -0.1), origin, size);
    vec3 light = texture(caustics, uv).rgb;
    return depth > 0.0 && all(lessThanEqual(abs(uv - 0.5), vec2(0.5))) ? light : vec3(1.0);
}
