// Wind waves at a point of the domain, from the tiles of water/tiles/make_wind.glsl. Each cascade
// calms where the water is shallow for its length.
#include "water/patch.glsl"

const float MIN_WAVELENGTH = 1.0 / 30.0, MAX_WAVELENGTH = 1.0 / 6.0; // of a tile

uniform sampler2D swell, chop;
uniform vec4 wind_frames[3]; // the origin's uv, tiles per metre, and the wavenumber
uniform vec2 wind_heading;
uniform vec3 wind_variance; // of each cascade's slope

// Downwind, and to the left of that.
vec2 to_wind(vec2 offset)
{
    return vec2(dot(offset, wind_heading), dot(offset, vec2(-wind_heading.y, wind_heading.x)));
}

vec2 wind_uv(vec2 point, int cascade)
{
    return to_wind(point) * wind_frames[cascade].z + wind_frames[cascade].xy;
}

vec3 shoaling_factors(float depth)
{
    vec3 wavenumbers = vec3(wind_frames[0].w, wind_frames[1].w, wind_frames[2].w);
    return tanh(clamp(wavenumbers * depth, 0.0, 10.0));
}

// Without the waves that vertices `spacing` apart cannot hold.
float wind_height(vec2 point, float depth, float spacing)
{
#if WIND
    vec2 levels = log2(1.5 * spacing * float(textureSize(swell, 0).x) *
                       vec2(wind_frames[0].z, wind_frames[1].z));
    return dot(shoaling_factors(depth).xy / vec2(wind_frames[0].w, wind_frames[1].w),
               vec2(textureLod(swell, wind_uv(point, 0), levels.x).z,
                    textureLod(swell, wind_uv(point, 1), levels.y).w));
#else
    return 0.0;
#endif
}

vec4 wind_sample(sampler2D tiles, vec2 point, int cascade, vec2 across, vec2 up)
{
#ifdef PER_PIXEL
    return texture(tiles, wind_uv(point, cascade));
#else
    float scale = wind_frames[cascade].z;
    return textureGrad(tiles, wind_uv(point, cascade), to_wind(across) * scale,
                       to_wind(up) * scale);
#endif
}

// The slopes over an area that `across` and `up` span, and the variance of those that are too fine
// to be seen in it. `gusts` scales each cascade.
vec3 wind_slope(vec2 point, float depth, vec3 gusts, vec2 across, vec2 up)
{
#if WIND
    vec3 factors = shoaling_factors(depth) * gusts;
    vec2 slope = factors.x * wind_sample(swell, point, 0, across, up).xy +
                 factors.y * wind_sample(chop, point, 1, across, up).xy +
                 factors.z * wind_sample(chop, point, 2, across, up).zw;
    vec3 area = sqrt(length(across) * length(up)) *
                vec3(wind_frames[0].z, wind_frames[1].z, wind_frames[2].z);
    vec3 lost = smoothstep(0.15 * MIN_WAVELENGTH, 0.5 * MAX_WAVELENGTH, area);
    return vec3(slope.x * wind_heading + slope.y * vec2(-wind_heading.y, wind_heading.x),
                dot(lost * factors * factors, wind_variance));
#else
    return vec3(0.0);
#endif
}
