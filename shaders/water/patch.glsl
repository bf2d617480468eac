// The simulated patch of water at a point of its domain, in metres. With REACHES, water at rest
// carries on outside it.
#include "common/flow.glsl"

const float SEAM = 0.04; // the fraction of the domain's shorter side over which the two blend

uniform vec2 size;
uniform vec3 origin;
uniform vec3 axes[2]; // the domain's x and y, in the world
uniform sampler2D ripples, flow, velocity, map;
uniform bool has_velocity, has_map;
uniform vec4 map_frame; // from a point to the map's uv: a scale and an offset
uniform float floor_depth;

vec3 to_world(vec2 point, float height)
{
    return origin + vec3(0.0, height, 0.0) + point.x * axes[0] + point.y * axes[1];
}

// The domain's share of a direction in the world.
vec2 to_domain(vec3 direction)
{
    return vec2(dot(direction, axes[0]), dot(direction, axes[1]));
}

vec3 normal_of(vec2 slope)
{
    return normalize(vec3(0.0, 1.0, 0.0) - slope.x * axes[0] - slope.y * axes[1]);
}

// The distance inside the domain's edge, in seams.
float inside_by(vec2 point)
{
    vec2 inside = min(point, size - point);
    return min(inside.x, inside.y) / (SEAM * min(size.x, size.y));
}

// How much the patch counts: fully inside it, and less over a seam outside.
float patch_share(vec2 point)
{
    return REACHES == 1 ? smoothstep(-1.0, 0.0, inside_by(point)) : 1.0;
}

// Slopes, height and foam. The edge's would leave streaks outside, so they fade before it.
vec4 ripples_at(vec2 point)
{
#if RIPPLES
    vec4 ripple = textureLod(ripples, point / size, 0.0);
    float detail = REACHES == 1 ? smoothstep(0.0, 1.0, inside_by(point)) : 1.0;
    return ripple * vec4(detail, detail, patch_share(point), detail);
#else
    return vec4(0.0);
#endif
}

// The bed's height as it was set, under any point.
float map_height(vec2 point)
{
    return has_map ? bilinear_uv(map, point * map_frame.xy + map_frame.zw).r : -floor_depth;
}

// What the depth would be with no patch. Past the map nothing is known, so there it is never dry.
float outer_depth(vec2 point)
{
#if BED && REACHES
    vec2 past = abs(point * map_frame.xy + map_frame.zw - 0.5) - 0.5;
    float beyond = max(past.x, past.y), depth = -map_height(point);
    return beyond > 0.0 ? mix(max(depth, 1e-3), floor_depth, smoothstep(0.0, 0.15, beyond)) : depth;
#else
    return floor_depth;
#endif
}

// It is negative on dry land.
float depth_within(vec2 point, float outer)
{
#if BED
    return mix(outer, textureLod(flow, point / size, 0.0).w, patch_share(point));
#else
    return floor_depth;
#endif
}

float depth_at(vec2 point)
{
    return depth_within(point, outer_depth(point));
}

// From 0 to 1.
float churn_at(vec2 point)
{
#if BED
    return patch_share(point) * textureLod(flow, point / size, 0.0).z;
#else
    return 0.0;
#endif
}

bool has_current()
{
    return BED == 1 || has_velocity;
}

vec2 current_at(vec2 point)
{
#if BED
    return patch_share(point) * textureLod(flow, point / size, 0.0).xy;
#else
    return has_velocity ? patch_share(point) * flow_at(velocity, point / size) : vec2(0.0);
#endif
}
