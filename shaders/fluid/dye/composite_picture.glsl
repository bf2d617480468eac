// Reads a picture, its displacement map, and the dye with any pictures above this one. Writes those
// over the picture.
#include "common/stroke.glsl"
#include "fluid/domain.glsl"
#include "fluid/dye/pigment.glsl"

uniform sampler2D picture, origin, dye;
uniform bool fills_domain, is_lowest;
uniform vec2 position, size; // in metres
uniform vec2 turn;           // the cosine and sine of its rotation
uniform float opacity;

vec2 origin_of(ivec2 texel)
{
    return (vec2(texel) + 0.5) / vec2(dye_grid) +
           texelFetch(origin, wrap_or_clamp(texel, dye_grid), 0).xy;
}

// From a step in the domain's uv to one in the picture's.
vec2 to_picture(vec2 offset)
{
    return fills_domain ? offset : along_and_across(offset * vec2(grid) * cell_size, turn) / size;
}

// The short way round a periodic axis.
vec2 picture_uv(vec2 uv)
{
    vec2 offset = uv - position / (vec2(grid) * cell_size);
    return fills_domain ? uv : to_picture(mix(offset, offset - round(offset), WRAPS)) + 0.5;
}

// `blur` is the width of its outline, in its own uv.
vec4 picture_at(vec2 uv, float level, vec2 blur)
{
    if (fills_domain)
        return textureLod(picture, mix(1.0 - abs(mod(uv, 2.0) - 1.0), fract(uv), WRAPS), level);
    vec2 inside = clamp((0.5 - abs(uv - 0.5)) / blur + 0.5, 0.0, 1.0);
    return inside.x * inside.y * textureLod(picture, uv, level);
}

// Anisotropic filtering: four taps along the axis that the flow compresses.
vec4 filtered_picture(ivec2 texel)
{
    vec2 uv = picture_uv(origin_of(texel)), pixels = vec2(textureSize(picture, 0));
    vec2 across = to_picture(0.5 * (origin_of(texel + unit(0)) - origin_of(texel - unit(0))));
    vec2 up = to_picture(0.5 * (origin_of(texel + unit(1)) - origin_of(texel - unit(1))));
    vec2 spans = vec2(length(across * pixels), length(up * pixels));
    float longest = max(max(spans.x, spans.y), 1.0);
    vec2 line = (spans.x > spans.y ? across : up) * (1.0 - 1.0 / longest);
    float area = abs(determinant(mat2(across * pixels, up * pixels)));
    float level = log2(max(max(area / longest, longest / 4.0), 1.0));

    vec2 blur = clamp(max(abs(across), abs(up)), 1e-9, 1.0);
    vec4 color = vec4(0.0);
    for (int i = 0; i < 4; i++)
        color += 0.25 * picture_at(uv + line * (float(i) / 3.0 - 0.5), level, blur);
    return color;
}

vec4 kernel(ivec2 texel)
{
    vec4 color = opacity * filtered_picture(texel), over = texelFetch(dye, texel, 0);
    over += (PIGMENT == 1 ? to_pigments(color) : color) * (1.0 - min(over.a, 1.0));
    if (PIGMENT == 1 && is_lowest)
        over = from_pigments(over);
    return is_solid(cell_of_dye(texel)) ? vec4(0.0) : over;
}
