// Reads the surface. Puts each vertex where the sunlight that enters there meets the floor.
#include "water/caustics/sun_refraction.glsl"

// The mesh reaches this far past the domain, so that its edges gain as much light as they lose.
const float MARGIN = 0.03;

layout(location = 0) in vec4 vertex;
out vec2 entry; // in texels of the target

uniform vec2 gathered_size;
uniform float facet_size;

void main()
{
    vec2 uv = mix(vec2(-MARGIN), vec2(1.0 + MARGIN), vertex.xy), point = uv * size;
    vec2 across = vec2(facet_size, 0.0), up = across.yx;
    float depth = depth_at(point);
    vec2 slope = ripples_at(point).xy + bump_slope(flow_map_at(point), across, up) +
                 wind_slope(point, depth, vec3(1.0), across, up).xy;
    entry = uv * gathered_size;
    gl_Position = vec4((uv + refraction_offset(slope, depth) / size) * 2.0 - 1.0, 0.0, 1.0);
}
