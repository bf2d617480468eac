// Adds a facet's irradiance: its area on the surface over its area on the floor.

// Clamps the fireflies from slivers that happen to cover a pixel's centre.
const float MAX_IRRADIANCE = 200.0;

in vec2 entry;
out vec4 target;

void main()
{
    target = vec4(min(abs(determinant(mat2(dFdx(entry), dFdy(entry)))), MAX_IRRADIANCE));
}
