// Reads the velocity. Writes the right side of the pressure solve: what flows into each cell.
#include "fluid/velocity.glsl"
#include "solve/packing.glsl"

float is_fluid(ivec2 cell)
{
    return float(all(lessThan(cell, grid)) && !is_solid(cell));
}

vec2 faces_at(ivec2 texel, int x, int y)
{
    return texelFetch(velocity, min(2 * texel + ivec2(x, y), grid), 0).xy;
}

vec4 kernel(ivec2 texel)
{
    vec2 a = faces_at(texel, 0, 0), b = faces_at(texel, 1, 0), c = faces_at(texel, 0, 1),
         d = faces_at(texel, 1, 1);
    vec4 east = vec4(b.x, faces_at(texel, 2, 0).x, d.x, faces_at(texel, 2, 1).x);
    vec4 north = vec4(c.y, d.y, faces_at(texel, 0, 2).y, faces_at(texel, 1, 2).y);
    return -PACKED(is_fluid, texel) *
           ((east - vec4(a.x, b.x, c.x, d.x)) + (north - vec4(a.y, b.y, c.y, d.y)));
}
