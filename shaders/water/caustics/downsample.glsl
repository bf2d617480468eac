// Reads the gathered light. Writes it at half the size: the mean of 4x4 texels.
uniform sampler2D gathered;
uniform vec2 gathered_size;

vec4 kernel(ivec2 texel)
{
    float sum = 0.0;
    for (int i = 0; i < 4; i++)
        sum +=
            textureLod(gathered, vec2(2 * (texel + ivec2(i & 1, i >> 1))) / gathered_size, 0.0).r;
    return vec4(0.25 * sum);
}
