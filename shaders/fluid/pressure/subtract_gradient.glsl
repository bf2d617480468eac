// Reads the velocity and the solve's potential. Writes the velocity less the potential's gradient.
#include "fluid/faces.glsl"
#include "fluid/pressure/gradient.glsl"
#include "fluid/pressure/potential.glsl"

float pressure_in(ivec2 cell)
{
    return potential_in(cell);
}

float new_velocity(ivec2 face, int axis)
{
    return face_velocity(face, axis) - pressure_difference(face, axis);
}
