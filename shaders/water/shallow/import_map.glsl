// Reads a host's height map. Writes it in metres. NaN becomes a height that is out of range.
uniform sampler2D source;
uniform ivec2 size;
uniform vec2 range;

vec4 kernel(ivec2 texel)
{
    float value = texelFetch(source, (2 * texel + 1) * textureSize(source, 0) / (2 * size), 0).x;
    return vec4(isnan(value) ? 1e30 : range.x + (range.y - range.x) * value);
}
