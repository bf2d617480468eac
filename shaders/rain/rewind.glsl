// Reads when each mark ends. Writes that by clocks which have been wound back.
uniform sampler2D ends;
uniform vec2 back;

vec4 kernel(ivec2 texel)
{
    return vec4(max(texelFetch(ends, texel, 0).xy - back, 0.0), 0.0, 0.0);
}
