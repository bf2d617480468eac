// Reads the expiry times of two panes. Writes the longer time that either has left.
out vec4 target;

uniform sampler2D incoming, outgoing;
uniform vec4 clocks; // of the one, and of the other

void main()
{
    ivec2 texel = ivec2(gl_FragCoord.xy);
    target = vec4(max(texelFetch(incoming, texel, 0).xy - clocks.xy,
                      texelFetch(outgoing, texel, 0).xy - clocks.zw),
                  0.0, 0.0);
}
