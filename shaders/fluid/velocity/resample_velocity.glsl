// Reads the velocity of another grid over the same domain. Writes it on this one.
#include "fluid/faces.glsl"

uniform vec2 ratio; // old cells to a new cell

float new_velocity(ivec2 face, int axis)
{
    vec2 index = face_position(face, axis) * ratio - face_position(ivec2(0), axis);
    return box_filtered(velocity, index, ratio)[axis];
}
