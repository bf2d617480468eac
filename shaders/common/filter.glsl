// Bilinear lookups that also work where fp32 textures cannot be filtered. Bind with GPU_LINEAR_32F.

#include "common/constants.glsl"

// Exact where both ends are equal, which mix() is not.
vec4 lerp(vec4 from, vec4 to, float fraction)
{
    return from + (to - from) * fraction;
}

vec4 fetch_clamped(sampler2D field, ivec2 texel)
{
    return texelFetch(field, clamp(texel, ivec2(0), textureSize(field, 0) - 1), 0);
}

// `index` is in texels, whose centres are whole numbers. Unlike a texture unit, this one has
// full-precision weights.
vec4 bilinear_exact(sampler2D field, vec2 index)
{
    ivec2 base = ivec2(floor(index));
    vec2 f = index - floor(index);
    return lerp(lerp(fetch_clamped(field, base), fetch_clamped(field, base + ivec2(1, 0)), f.x),
                lerp(fetch_clamped(field, base + ivec2(0, 1)), fetch_clamped(field, base + 1), f.x),
                f.y);
}

vec4 bilinear(sampler2D field, vec2 index)
{
#if FILTER_32F
    return textureLod(field, (index + 0.5) / vec2(textureSize(field, 0)), 0.0);
#else
    return bilinear_exact(field, index);
#endif
}

vec4 bilinear_uv(sampler2D field, vec2 uv)
{
#if FILTER_32F
    return textureLod(field, uv, 0.0);
#else
    return bilinear_exact(field, uv * vec2(textureSize(field, 0)) - 0.5);
#endif
}

vec4 bilinear_cube(samplerCube cube, vec3 direction)
{
#if FILTER_32F
    return textureLod(cube, direction, 0.0);
#else
    // The four nearest texel centres in the plane of the face. Those past its edge fall on the
    // next.
    vec3 size = abs(direction);
    mat3 face = size.x >= max(size.y, size.z) ? mat3(0, 1, 0, 0, 0, 1, 1, 0, 0)
                : size.y >= size.z            ? mat3(0, 0, 1, 1, 0, 0, 0, 1, 0)
                                              : mat3(1);
    vec3 local = direction * face;
    float half_side = 0.5 * float(textureSize(cube, 0).x), side = sign(local.z);
    vec2 index = (local.xy / abs(local.z) + 1.0) * half_side - 0.5, f = fract(index);
    vec4 box = (floor(index).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / half_side - 1.0;
    return lerp(lerp(textureLod(cube, face * vec3(box.xy, side), 0.0),
                     textureLod(cube, face * vec3(box.zy, side), 0.0), f.x),
                lerp(textureLod(cube, face * vec3(box.xw, side), 0.0),
                     textureLod(cube, face * vec3(box.zw, side), 0.0), f.x),
                f.y);
#endif
}

// The cubic B-spline as two linear lookups along each axis (Sigg and Hadwiger 2005).
struct CubicTaps {
    vec2 low, high, fraction; // the two indices, and the weight of the second
};

CubicTaps cubic_taps(vec2 index)
{
    vec2 base = floor(index), f = index - base, g = 1.0 - f;
    vec2 first = g * g * g / 6.0, last = f * f * f / 6.0;
    vec2 upper = last + 2.0 / 3.0 - g * g * (1.0 - 0.5 * g);
    return CubicTaps(base - first / (1.0 - upper), base + 1.0 + last / upper, upper);
}

// Magnifies with no creases.
vec4 bicubic_uv(sampler2D field, vec2 uv)
{
    CubicTaps taps = cubic_taps(uv * vec2(textureSize(field, 0)) - 0.5);
    vec2 low = taps.low, high = taps.high, upper = taps.fraction;
    return lerp(lerp(bilinear(field, low), bilinear(field, vec2(high.x, low.y)), upper.x),
                lerp(bilinear(field, vec2(low.x, high.y)), bilinear(field, high), upper.x),
                upper.y);
}

// The mean over a box `footprint` texels wide, for moving a field to another grid.
vec4 box_filtered(sampler2D field, vec2 index, vec2 footprint)
{
    ivec2 taps = ivec2(clamp(ceil(footprint - 0.01), 1.0, 16.0));
    vec4 sum = vec4(0.0);
    for (int y = 0; y < taps.y; y++) {
        for (int x = 0; x < taps.x; x++)
            sum +=
                bilinear_exact(field, index + ((vec2(x, y) + 0.5) / vec2(taps) - 0.5) * footprint);
    }
    return sum / float(taps.x * taps.y);
}

// Mirrored-repeat wrapping, for coordinates from -2 to 2.
vec2 mirror_inside(vec2 uv)
{
    return 1.0 - abs(1.0 - min(abs(uv), 2.0));
}

// Point `index` of `count` on a Vogel disc (1979), which covers the unit disc evenly.
vec2 spiral(int index, int count)
{
    float angle = GOLDEN_ANGLE * float(index);
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}
