// Reads the vorticity's map and the velocity, before a step. Writes the map with the present curl:
//   xy  from each corner to where its fluid was when the cycle began, in cells
//   z   the curl, times the cell size; or VORTEX_SHEET on an edge or a solid
//   w   the curl that the fluid had then
#include "fluid/velocity.glsl"

// A boundary is a vortex sheet, whose curl is too strong for map_vorticity.glsl to trust.
const float VORTEX_SHEET = 1e20;

uniform sampler2D map;
uniform bool restarts;

vec4 kernel(ivec2 corner)
{
    float curl = curl_of(corner);
    vec4 value = restarts ? vec4(0.0, 0.0, 0.0, curl) : texelFetch(map, corner, 0);
    value.z = is_on_edge(corner) || touches_solid(corner) ? VORTEX_SHEET : curl;
    return value;
}
