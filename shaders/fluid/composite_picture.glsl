// Reads the picture, its displacement map and the dye. Writes the dye over the picture.
#include "fluid/domain.glsl"

uniform sampler2D picture, origin, dye;

vec2 origin_of(ivec2 texel)
{
    return (vec2(texel) + 0.5) / vec2(dye_grid) +
           texelFetch(origin, wrap_or_clamp(texel, dye_grid), 0).xy;
}

vec4 picture_at(vec2 uv, float level)
{
    vec2 mirrored = 1.0 - abs(mod(uv, 2.0) - 1.0);
    return textureLod(picture, mix(mirrored, fract(uv), WRAPS), level);
}

vec4 kernel(ivec2 texel)
{
    // Anisotropic filtering: four taps along the axis that the flow compresses.
    vec2 uv = origin_of(texel), size = vec2(textureSize(picture, 0));
    vec2 across = 0.5 * (origin_of(texel + unit(0)) - origin_of(texel - unit(0)));
    vec2 up = 0.5 * (origin_of(texel + unit(1)) - origin_of(texel - unit(1)));
    vec2 spans = vec2(length(across * size), length(up * size));
    float longest = max(max(spans.x, spans.y), 1.0);
    vec2 line = (spans.x > spans.y ? across : up) * (1.0 - 1.0 / longest);
    float area = abs(determinant(mat2(across * size, up * size)));
    float level = log2(max(max(area / longest, longest / 4.0), 1.0));

    vec4 color = vec4(0.0);
    for (int i = 0; i < 4; i++)
        color += 0.25 * picture_at(uv + line * (float(i) / 3.0 - 0.5), level);

    vec4 over = texelFetch(dye, texel, 0);
    return is_solid(cell_of_dye(texel)) ? vec4(0.0) : over + color * (1.0 - min(over.a, 1.0));
}
