// Writes what to multiply a target by, to leave no light there.
out vec4 target;

void main()
{
    target = vec4(0.0, 0.0, 0.0, 1.0);
}
