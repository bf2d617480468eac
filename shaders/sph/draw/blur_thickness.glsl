// Reads the thickness. Writes it blurred along one axis.
uniform sampler2D thickness;
uniform ivec2 stride;

vec4 kernel(ivec2 pixel)
{
    vec2 size = vec2(textureSize(thickness, 0)), uv = (vec2(pixel) + 0.5) / size,
         offset = 1.33 * vec2(stride) / size;
    return 0.3 * textureLod(thickness, uv, 0.0) + 0.35 * (textureLod(thickness, uv - offset, 0.0) +
                                                          textureLod(thickness, uv + offset, 0.0));
}
