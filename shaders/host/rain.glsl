// Tarn's rain, for a host's shaders: see tarn/rain.h.

// A sampler in GLSL ES is lowp unless it says otherwise, and GLSL 3.30 lets it say nothing.
#ifdef GL_ES
#define TARN_SAMPLER highp sampler2D
#else
#define TARN_SAMPLER sampler2D
#endif

vec3 tarn_rain_normal(TARN_SAMPLER glass, vec2 uv)
{
    vec2 tilt = texture(glass, uv).xy;
    return vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
}

float tarn_rain_trail(TARN_SAMPLER glass, vec2 uv)
{
    return texture(glass, uv).z;
}

float tarn_rain_drop(TARN_SAMPLER glass, vec2 uv)
{
    return texture(glass, uv).w;
}

// Reoriented normal mapping (Barre-Brisebois and Hill 2012): turns `detail` as flat would be turned
// to `base`.
vec3 tarn_rain_blend_normals(vec3 base, vec3 detail)
{
    vec3 halfway = base + vec3(0.0, 0.0, 1.0), opposite = detail * vec3(-1.0, -1.0, 1.0);
    return halfway * dot(halfway, opposite) / max(halfway.z, 1e-3) - opposite;
}
