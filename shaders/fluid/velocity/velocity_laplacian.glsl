// Reads the velocity. Writes the right side of implicit diffusion along one axis, solved for the
// change: (1 - a lap) change = a lap velocity, where a is viscosity dt / h^2.
#include "fluid/unknowns.glsl"
#include "fluid/velocity.glsl"

uniform vec2 stiffness;

float difference(ivec2 face, int direction, int side)
{
    ivec2 neighbor = face + side * unit(direction);
    return viscous_weight(neighbor, SYSTEM, direction) *
           (face_velocity(neighbor, SYSTEM) - face_velocity(face, SYSTEM));
}

float laplacian(ivec2 unknown)
{
    if (any(greaterThanEqual(unknown, unknowns)) || !is_free(unknown, SYSTEM))
        return 0.0;
    ivec2 face = unknown + first_face(SYSTEM);
    return dot(stiffness, vec2(difference(face, 0, -1) + difference(face, 0, 1),
                               difference(face, 1, -1) + difference(face, 1, 1)));
}

vec4 kernel(ivec2 texel)
{
    if (is_far_inside(2 * texel, grid - 2) && clearance_at(2 * texel) > 3.0) {
        far_from_edges = true;
        return PACKED(laplacian, texel);
    }
    return PACKED(laplacian, texel);
}
