// Reads the velocity. Writes the curl at the cells' corners, times the cell size.
#include "fluid/velocity.glsl"

vec4 kernel(ivec2 corner)
{
    return vec4((face_velocity(corner, 1) - face_velocity(corner - unit(0), 1)) -
                (face_velocity(corner, 0) - face_velocity(corner - unit(1), 0)));
}
