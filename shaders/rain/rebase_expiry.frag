// Writes a constant, to be blended with the expiry times.
out vec4 target;

uniform vec2 times;

void main()
{
    target = vec4(times, 0.0, 0.0);
}
