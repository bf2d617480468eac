// Reads a host's velocity, and what a pass has made of it on the faces. Writes it with that change.
// Interpolating the whole velocity back would blur it in every call.
#include "fluid/centred/centres.glsl"
#include "fluid/velocity.glsl"

out vec4 target;

float change_in(ivec2 cell, int axis)
{
    vec4 changes;
    for (int i = 0; i < 4; i++) {
        ivec2 face = cell + (i - 1) * unit(axis);
        changes[i] = face_velocity(face, axis) - host_velocity(face, axis);
    }
    return midpoint(changes, holds_fluid(cell - unit(axis)) && holds_fluid(cell + unit(axis)));
}

void main()
{
    ivec2 cell = ivec2(gl_FragCoord.xy);
    vec4 change = vec4(change_in(cell, 0), change_in(cell, 1), 0.0, 0.0);
    target = is_solid(cell) ? vec4(0.0) : texelFetch(centres, cell, 0) + change;
}
