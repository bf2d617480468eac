// Reads a row of points, in metres. Writes the velocity at each.
#include "fluid/velocity.glsl"

uniform sampler2D points;

vec4 kernel(ivec2 texel)
{
    return vec4(velocity_at(texelFetch(points, texel, 0).xy / cell_size), 0.0, 0.0);
}
