// Reads the vorticity's map. Writes the right side of the solve for a stream function that has the
// curl which advection lost.
#include "fluid/unknowns.glsl"

uniform sampler2D map;
uniform float fade;

float missing(ivec2 unknown)
{
    float curl = texelFetch(map, min(unknown + FIRST_CORNER, grid), 0).z;
    return all(lessThan(unknown, unknowns)) && is_free(unknown, SYSTEM_STREAM) ? curl : 0.0;
}

vec4 kernel(ivec2 texel)
{
    return fade * PACKED(missing, texel);
}
