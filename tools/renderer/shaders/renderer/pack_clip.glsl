// Reads a finished picture. Writes it at `size` as YCoCg 4:2:0, top row first: the rows of luma,
// four pixels to a texel, and then half as many of chroma, with Co and Cg for each 2 x 2 block.
uniform sampler2D picture;
uniform ivec2 size;
uniform vec2 span; // the fraction of the picture that is taken

vec3 color_at(vec2 pixel)
{
    vec2 to_uv = span * vec2(1.0, -1.0) / vec2(size);
    vec2 uv = 0.5 + (pixel - 0.5 * vec2(size)) * to_uv;
    // One bilinear tap covers two texels each way.
    if (float(textureSize(picture, 0).x) * to_uv.x <= 2.0)
        return textureLod(picture, uv, 0.0).rgb;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++)
        sum += textureLod(picture, uv + to_uv * (0.5 * vec2(i % 2, i / 2) - 0.25), 0.0).rgb;
    return 0.25 * sum;
}

vec4 kernel(ivec2 cell)
{
    vec4 bytes = vec4(0.0);
    if (cell.y < size.y) {
        for (int i = 0; i < 4; i++)
            bytes[i] = dot(color_at(vec2(4 * cell.x + i, cell.y) + 0.5), vec3(0.25, 0.5, 0.25));
        return bytes;
    }
    for (int i = 0; i < 4; i += 2) {
        vec3 color = color_at(vec2(4 * cell.x + i, 2 * (cell.y - size.y)) + 1.0);
        bytes[i] = dot(color, vec3(0.5, 0.0, -0.5));
        bytes[i + 1] = dot(color, vec3(-0.25, 0.5, -0.25));
    }
    return bytes + 128.0 / 255.0;
}
