// Reads the pressure, the solve's potential, and the velocity before projection. Writes the new
// pressure. The term in the divergence is the rotational form of Timmermans et al. (1996), without
// which the pressure in a thick fluid takes thousands of steps to settle.
#include "fluid/velocity.glsl"
#include "solve/packing.glsl"

uniform sampler2D pressure, potential;
uniform float retention, rotational, limit;

vec4 kernel(ivec2 cell)
{
    float change =
        (unpacked(potential, cell) - (rotational > 0.0 ? rotational * divergence_of(cell) : 0.0)) *
        cell_size / dt;
    float value = retention * texelFetch(pressure, cell, 0).x + change;
    // In a region that is being squeezed it would rise until fp32 could not hold its differences.
    if (OBSTACLES == 1)
        value = clamp(value, -limit * cell_size / dt, limit * cell_size / dt);
    return vec4(is_solid(cell) ? 0.0 : value);
}
