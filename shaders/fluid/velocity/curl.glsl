// Reads the velocity. Writes the curl at the cells' corners, times the cell size.
#include "fluid/velocity.glsl"

vec4 kernel(ivec2 corner)
{
    return vec4(curl_of(corner));
}
