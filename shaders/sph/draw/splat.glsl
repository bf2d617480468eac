// What the splats read: the particles as sph/anisotropy_and_foam.comp left them.
#include "sph/draw/camera.glsl"
#include "sph/grid.glsl"

const float MAX_RADIUS = 80.0; // pixels of radius

layout(std430, binding = 1) readonly buffer positions_block
{
    vec4 positions[];
};
layout(std430, binding = 2) readonly buffer velocities_block
{
    vec4 velocities[];
};
layout(std430, binding = 3) readonly buffer tags_block
{
    uvec4 tags[];
};
layout(std430, binding = 5) readonly buffer spare_positions_block
{
    vec4 spare_positions[];
};
layout(std430, binding = 6) readonly buffer spare_velocities_block
{
    uvec4 spare_velocities[];
};

vec3 in_eye_frame(vec3 position)
{
    return (to_eye * vec4(position, 1.0)).xyz;
}

bool is_in_front(vec3 point)
{
    return projection[2].w == 0.0 || -point.z > 2.0 * spacing;
}

// The first pixel and the one after the last, around a centre.
ivec4 pixels_around(vec2 centre, vec2 radii)
{
    radii = min(radii, MAX_RADIUS);
    return ivec4(
        clamp(vec4(centre - radii, centre + radii) + 0.5, vec4(0.0), vec4(pixels, pixels)));
}
