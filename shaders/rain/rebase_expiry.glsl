// Reads the expiry times. Writes them relative to the rebased clocks.
uniform sampler2D expiry;
uniform vec2 clock_shift;

vec4 kernel(ivec2 texel)
{
    return vec4(max(texelFetch(expiry, texel, 0).xy - clock_shift, 0.0), 0.0, 0.0);
}
