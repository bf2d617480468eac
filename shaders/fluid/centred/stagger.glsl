// Reads a host's velocity, at the cells' centres. Writes it on the faces.
#include "fluid/centred/centres.glsl"
#include "fluid/faces.glsl"

float new_velocity(ivec2 face, int axis)
{
    return host_velocity(face, axis);
}
