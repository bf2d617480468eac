// Reads the list of marks. Puts a quad around each.
#include "rain/list.glsl"

const float MARGIN = 1.3; // radii

flat out float half_length;
flat out vec2 expiry;
out vec2 local; // in radii from the middle, along and across

uniform vec2 size;

void main()
{
    vec4 path = list_entry(0), rest = list_entry(1);
    vec2 half_path = 0.5 * (path.zw - path.xy);
    vec2 along = length(half_path) > 1e-9 ? normalize(half_path) : vec2(1.0, 0.0);
    half_length = length(half_path) / rest.x;
    expiry = rest.zw;
    local = quad_corner() * vec2(half_length + MARGIN, MARGIN);
    vec2 point = path.xy + half_path + rest.x * mat2(along, -along.y, along.x) * local;
    gl_Position = vec4(2.0 * point / size - 1.0, 0.0, 1.0);
}
