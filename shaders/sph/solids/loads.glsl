// Reads the colliders, and what they did to the particles. Writes the linear and the angular parts
// of the impulses on them, a thread's part in each texel. Each collider has a row for the
// liquid's, and one for other solids'.
#include "sph/solids/liquid_loads.glsl"
#include "sph/solids/solid_loads.glsl"

vec4 kernel(ivec2 texel, out vec4 angular)
{
    int collider = texel.y / 2;
    angular = vec4(0.0);
    if (collider >= collider_count || !is_measured(collider))
        return vec4(0.0);
    if (texel.y % 2 == 0)
        return liquid_load(collider, texel.x, angular);
    return is_free(collider) ? solid_load(collider, texel.x, angular) : vec4(0.0);
}
