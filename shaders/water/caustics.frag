// Adds a facet's light: the area that it had on the surface, for each unit of area on the floor.

// A sliver that happens to cover a pixel's centre must not make a spark.
const float BRIGHTEST = 200.0;

in vec2 entry;
out vec4 target;

void main()
{
    target = vec4(min(abs(determinant(mat2(dFdx(entry), dFdy(entry)))), BRIGHTEST));
}
