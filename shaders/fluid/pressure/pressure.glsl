// Reads the pressure, the solve's potential, and the velocity before projection. Writes the new
// pressure.
#include "fluid/pressure/new_pressure.glsl"

vec4 kernel(ivec2 cell)
{
    return vec4(new_pressure(cell));
}
