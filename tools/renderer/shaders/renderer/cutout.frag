// As caster.frag, for a model whose colour map may have holes.
in vec2 uv;
out vec4 target;

uniform sampler2D color_map;
uniform float cutoff;

void main()
{
    if (texture(color_map, uv).a < cutoff)
        discard;
    target = vec4(0.0, 0.0, 0.0, 1.0 - gl_FragCoord.z);
}
