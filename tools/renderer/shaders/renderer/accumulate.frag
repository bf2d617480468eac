// Reads a picture of the same size. Writes it times a weight, to be added to others.
out vec4 target;

uniform sampler2D picture;
uniform float weight;

void main()
{
    target = weight * texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
}
