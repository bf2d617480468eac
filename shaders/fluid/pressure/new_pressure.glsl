// The pressure after a solve, from its potential and the velocity before projection.
// The term in the divergence is the rotational form of Timmermans et al. (1996), without
// which the pressure in a thick fluid takes thousands of steps to settle.
#include "fluid/pressure/potential.glsl"
#include "fluid/velocity.glsl"

uniform sampler2D pressure;
uniform float retention, rotational, limit;

float new_pressure(ivec2 cell)
{
    float change = (potential_in(cell) -
                    (VISCOUS == 1 && rotational > 0.0 ? rotational * divergence_of(cell) : 0.0)) *
                   cell_size / dt;
    float value = retention * texelFetch(pressure, cell, 0).x + change;
    // In a region that is being squeezed it would rise until fp32 could not hold its differences.
    if (OBSTACLES == 1)
        value = clamp(value, -limit * cell_size / dt, limit * cell_size / dt);
    return is_solid(cell) ? 0.0 : value;
}
