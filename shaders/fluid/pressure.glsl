// Reads the pressure, the solve's potential, and the velocity before projection. Writes the new
// pressure. The term in the divergence is the rotational form of Timmermans et al. (1996), without
// which the pressure in a thick fluid takes thousands of steps to settle.
#include "fluid/elliptic/packing.glsl"
#include "fluid/velocity.glsl"

uniform sampler2D pressure, potential;
uniform float kept, rotational;

vec4 kernel(ivec2 cell)
{
    float change = (unpacked(potential, cell) - rotational * outflow_of(cell)) * cell_size / dt;
    return vec4(is_solid(cell) ? 0.0 : kept * texelFetch(pressure, cell, 0).x + change);
}
