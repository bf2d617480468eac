// Reads what water/whitewater/trace_strands.glsl wrote. Joins the nodes of each strand by quads
// that face the eye.
#include "common/quad.glsl"
#include "lighting/sun_shadow.glsl"

out vec3 place; // grains across it; its way, from 0 to 1; and when in its life the water left
out float side, opacity, fallen;
out vec3 sun, ambient;
flat out float seed;

uniform sampler2D places, states;
uniform mat4 world_to_clip;
uniform vec2 viewport;
uniform float lens, grain;

// In pixels.
vec2 on_screen(ivec2 texel)
{
    vec4 clip = world_to_clip * vec4(texelFetch(places, texel, 0).xyz, 1.0);
    return viewport * clip.xy / max(clip.w, 1e-6);
}

void main()
{
    vec2 corner = quad_corner();
    int first = quad_index() / (NODES - 1) * NODES, width = textureSize(places, 0).x,
        index = quad_index() % (NODES - 1) + int(corner.y > 0.0);
    ivec2 texel = ivec2(first % width + index, first / width);
    vec4 node = texelFetch(places, texel, 0), state = texelFetch(states, texel, 0);
    place = vec3(corner.x * node.w / grain, float(index) / float(NODES - 1), state.x);
    side = corner.x;
    opacity = state.y;
    fallen = state.z;
    seed = state.w;
    sun = ambient = vec3(0.0);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0); // out of view
    if (node.w == 0.0)
        return;

    sun = host_sun_visibility(node.xyz) * sun_light;
    ambient = sky_light + 0.6 * point_irradiance(node.xyz, vec3(0.0), 1.0);
    vec2 along = normalize(on_screen(texel + ivec2(min(2, NODES - 1 - index), 0)) -
                           on_screen(texel - ivec2(min(2, index), 0)) + vec2(0.0, -1e-3));
    gl_Position = world_to_clip * vec4(node.xyz, 1.0);
    gl_Position.xy += side * node.w * lens * viewport.y * vec2(-along.y, along.x) / viewport;
}
