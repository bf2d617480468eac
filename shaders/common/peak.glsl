// Reads a field. Writes the largest magnitude of each channel, over the texels that lie a target's
// width or height apart. NaN counts as huge.
const int RUN = 4; // reads that are under way at once

uniform sampler2D field;
uniform ivec2 stride;

vec4 kernel(ivec2 texel)
{
    ivec2 size = textureSize(field, 0);
    vec4 peak = vec4(0.0);
    for (int y = texel.y; y < size.y; y += stride.y) {
        for (int x = texel.x; x < size.x; x += RUN * stride.x) {
            for (int i = 0; i < RUN; i++) {
                vec4 value = texelFetch(field, ivec2(min(x + i * stride.x, size.x - 1), y), 0);
                peak = max(peak, mix(abs(value), vec4(1e30), isnan(value)));
            }
        }
    }
    return peak;
}
