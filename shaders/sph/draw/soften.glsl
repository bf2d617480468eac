// Reads the thickness. Writes it blurred along one axis.
uniform sampler2D veil;
uniform ivec2 stride;

vec4 kernel(ivec2 pixel)
{
    vec2 size = vec2(textureSize(veil, 0)), uv = (vec2(pixel) + 0.5) / size,
         offset = 1.33 * vec2(stride) / size;
    return 0.3 * textureLod(veil, uv, 0.0) +
           0.35 * (textureLod(veil, uv - offset, 0.0) + textureLod(veil, uv + offset, 0.0));
}
