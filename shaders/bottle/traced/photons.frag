// Reads the glass's outer faces, from a light. Writes what becomes of the ray through each pixel:
// how far it lands from where it would have, in the light's clip space; its path in the liquid; and
// the fraction of it that the glass and the foam let by.
#include "bottle/traced/path.glsl"

out vec4 target;

uniform mat4 world_to_light;
uniform float floor_height;

void main()
{
    vec3 normal = normalize(wall_normal), ray = view_ray(position);
    Path path;
    float transmitted = 1.0 - start_path(path, position, ray, entry_medium(position, normal)),
          liquid_path = 0.0;
    for (int i = 0; i < MAX_BOUNDARIES && path.medium != OUTSIDE; i++) {
        Boundary boundary = next_boundary(path);
        liquid_path += path.medium == LIQUID ? boundary.distance : 0.0;
        if (path.medium + boundary.beyond == AIR + LIQUID)
            transmitted *= 1.0 - 0.85 * min(foam_cover(path.point), 1.0);
        transmitted *= 1.0 - cross_boundary(path, boundary);
    }

    vec3 point = (to_world * vec4(path.point, 1.0)).xyz,
         forward = normalize(mat3(to_world) * path.ray);
    vec4 landed =
        world_to_light *
        vec4(point + forward * max(point.y - floor_height, 0.0) / max(-forward.y, 0.02), 1.0);
    vec4 entered = world_to_light * to_world * vec4(position, 1.0);
    bool lands = path.medium == OUTSIDE && forward.y < -0.02 && landed.w > 0.0;
    target = lands ? vec4(clamp(landed.xy / landed.w - entered.xy / entered.w, -4.0, 4.0),
                          liquid_path / half_size.x, transmitted)
                   : vec4(0.0);
}
