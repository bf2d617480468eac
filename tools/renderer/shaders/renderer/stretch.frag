// Reads a finished picture. Writes it at another size.
in vec2 screen_uv;
out vec4 target;

uniform sampler2D picture;

void main()
{
    target = textureLod(picture, screen_uv, 0.0);
}
