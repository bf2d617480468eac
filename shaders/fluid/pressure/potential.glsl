// The result of the pressure solve.
#include "solve/packing.glsl"

uniform sampler2D potential;

float potential_in(ivec2 cell)
{
    return unpacked(potential, cell);
}
