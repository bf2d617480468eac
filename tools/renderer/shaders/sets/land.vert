// Lifts a grid over the domain, and its rings, to the ground; or seats each stone on that; or lifts
// each vertex of the leaves by it.
uniform vec2 water_size;
#include "sets/land.glsl"
#include "sets/land_parts.glsl"

layout(location = 0) in vec4 vertex;
layout(location = 1) in vec4 normal_v; // the ground lacks these two
layout(location = 2) in vec4 paint;
out vec3 vertex_normal, vertex_color;

uniform mat4 world_to_clip;

#ifdef SNAPS
const float SUBPIXELS = 16.0; // the fewest that GL allows

uniform mat4 clip_to_eye;
uniform vec2 pixels;

// A reflection's oblique depth changes far more across a pixel than it does with a hill's distance,
// so a rasteriser that rounds a vertex and keeps its depth moves it a long way. This rounds it
// first, and keeps its distance.
vec4 snapped(vec4 clip)
{
    vec3 tilt = transpose(clip_to_eye)[3].xyz;
    if (tilt.xy == vec2(0.0) || clip.w <= 0.0)
        return clip;
    vec2 spacing = 2.0 * clip.w / (SUBPIXELS * pixels),
         shift = spacing * round(clip.xy / spacing) - clip.xy;
    return clip + vec4(shift, -dot(tilt.xy, shift) / tilt.z, 0.0);
}
#endif

void main()
{
    vec2 point = part == GROUND   ? vertex.xy * water_size
                 : part == STONES ? vec2(vertex.w, normal_v.w)
                                  : vec2(vertex.x, -vertex.z);
    vec3 placed = part == GROUND ? vec3(point.x, 0.0, -point.y) : vertex.xyz;
    // The last ring drops, or a reflection would see the sky from inside the hills.
    placed.y += has_landscape && outside_by(point) > 0.5 * LAND_REACH - 0.6 ? -land_scale
                                                                            : ground_height(point);
    vertex_normal = normal_v.xyz;
    vertex_color = paint.rgb;
    gl_Position = world_to_clip * vec4(placed, 1.0);
#ifdef SNAPS
    gl_Position = snapped(gl_Position);
#endif
}
