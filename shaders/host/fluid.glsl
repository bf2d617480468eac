// Tarn's fluid, for a host's shaders: see tarn/fluid.h. It needs no filtering of the textures.

// A sampler in GLSL ES is lowp unless it says otherwise, and GLSL 3.30 lets it say nothing.
#ifdef GL_ES
#define TARN_SAMPLER highp sampler2D
#else
#define TARN_SAMPLER sampler2D
#endif

// `index` is in texels, whose centres are whole numbers.
vec4 tarn_fluid_lookup(TARN_SAMPLER field, vec2 index)
{
    ivec2 last = textureSize(field, 0) - 1;
    index = clamp(index, vec2(0.0), vec2(last));
    ivec2 low = ivec2(index), high = min(low + 1, last);
    vec2 f = index - vec2(low);
    return mix(mix(texelFetch(field, low, 0), texelFetch(field, ivec2(high.x, low.y), 0), f.x),
               mix(texelFetch(field, ivec2(low.x, high.y), 0), texelFetch(field, high, 0), f.x),
               f.y);
}

vec4 tarn_fluid_dye(TARN_SAMPLER dye, vec2 uv)
{
    return tarn_fluid_lookup(dye, uv * vec2(textureSize(dye, 0)) - 0.5);
}

float tarn_fluid_pressure(TARN_SAMPLER pressure, vec2 uv)
{
    return tarn_fluid_dye(pressure, uv).x;
}

bool tarn_fluid_solid(TARN_SAMPLER solid, vec2 uv)
{
    return tarn_fluid_dye(solid, uv).x > 0.5;
}

vec2 tarn_fluid_velocity(TARN_SAMPLER velocity, vec2 uv)
{
    vec2 position = uv * vec2(textureSize(velocity, 0) - 1);
    return vec2(tarn_fluid_lookup(velocity, position - vec2(0.0, 0.5)).x,
                tarn_fluid_lookup(velocity, position - vec2(0.5, 0.0)).y);
}

// Column 0 is the change along x, and column 1 along y.
mat2 tarn_fluid_gradient(TARN_SAMPLER velocity, vec2 uv, float width)
{
    vec2 cells = vec2(textureSize(velocity, 0) - 1);
    vec2 across = vec2(0.5 / cells.x, 0.0), up = vec2(0.0, 0.5 / cells.y);
    return mat2(tarn_fluid_velocity(velocity, uv + across) -
                    tarn_fluid_velocity(velocity, uv - across),
                tarn_fluid_velocity(velocity, uv + up) - tarn_fluid_velocity(velocity, uv - up)) *
           (cells.x / width);
}

float tarn_fluid_divergence(TARN_SAMPLER velocity, vec2 uv, float width)
{
    mat2 gradient = tarn_fluid_gradient(velocity, uv, width);
    return gradient[0].x + gradient[1].y;
}

float tarn_fluid_curl(TARN_SAMPLER velocity, vec2 uv, float width)
{
    mat2 gradient = tarn_fluid_gradient(velocity, uv, width);
    return gradient[0].y - gradient[1].x;
}

vec4 tarn_fluid_face_uvs(TARN_SAMPLER velocity, ivec2 texel)
{
    vec2 cells = vec2(textureSize(velocity, 0) - 1), corner = vec2(texel);
    return min(vec4(corner.x, corner.y + 0.5, corner.x + 0.5, corner.y) / cells.xyxy, 1.0);
}
