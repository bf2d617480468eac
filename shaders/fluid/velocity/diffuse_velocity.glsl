// Reads the velocity, and the changes that viscosity makes to it. Writes their sum.
#include "fluid/faces.glsl"
#include "fluid/unknowns.glsl"

uniform sampler2D u_change, v_change;

float new_velocity(ivec2 face, int axis)
{
    ivec2 unknown = max(face - first_face(axis), 0);
    return face_velocity(face, axis) +
           (axis == 0 ? unpacked(u_change, unknown) : unpacked(v_change, unknown));
}
