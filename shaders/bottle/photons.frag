// Reads the glass's outer faces, from a light. Writes what becomes of the ray through each pixel:
// how far it lands from where it would have, in the light's clip space; its path in the liquid; and
// the share of it that the glass and the foam let by.
#include "bottle/path.glsl"

out vec4 target;

uniform mat4 world_to_light;
uniform float floor_height;

void main()
{
    vec3 normal = normalize(wall_normal), ray = view_ray(position);
    Path path;
    float passed = 1.0 - enter(path, position, ray, entered_at(position, normal)), soaked = 0.0;
    for (int i = 0; i < MAX_BOUNDARIES && path.medium != OUTSIDE; i++) {
        Boundary boundary = next_boundary(path);
        soaked += path.medium == LIQUID ? boundary.distance : 0.0;
        if (path.medium + boundary.beyond == AIR + LIQUID)
            passed *= 1.0 - 0.85 * min(foam_cover(path.point), 1.0);
        passed *= 1.0 - cross_boundary(path, boundary);
    }

    vec3 point = (to_world * vec4(path.point, 1.0)).xyz,
         onward = normalize(mat3(to_world) * path.ray);
    vec4 landed =
        world_to_light *
        vec4(point + onward * max(point.y - floor_height, 0.0) / max(-onward.y, 0.02), 1.0);
    vec4 entered = world_to_light * to_world * vec4(position, 1.0);
    bool lands = path.medium == OUTSIDE && onward.y < -0.02 && landed.w > 0.0;
    target = lands ? vec4(clamp(landed.xy / landed.w - entered.xy / entered.w, -4.0, 4.0),
                          soaked / half_size.x, passed)
                   : vec4(0.0);
}
