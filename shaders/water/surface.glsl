// The shape of the surface at a point of the domain, in metres: ripples, and bumps from two samples
// of the normal map.
#include "common/flow.glsl"

// A pattern is advected by at most this share of a tile, or fast water would stretch it.
const float MAX_FLOW_OFFSET = 0.09;

uniform vec2 size;
uniform vec3 origin;
uniform vec3 axes[2];  // the domain's x and y, in the world
uniform vec2 followed; // how far the domain has moved over the patterns
uniform sampler2D ripples, normal_map, velocity;
uniform vec4 bump_frame[2]; // the scroll, tiles per metre, and the flow's period
uniform float bump_strength, flow_phase;
uniform bool has_velocity;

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

// Slopes, height and foam.
vec4 ripples_at(vec2 point)
{
#if RIPPLES
    return textureLod(ripples, point / size, 0.0);
#else
    return vec4(0.0);
#endif
}

// Flow mapping (Vlachos 2010): a pattern is advected in two phases, each of which resets while the
// other shows. The squares of their weights sum to 1, so the bumps' amplitude stays constant.
struct FlowMap {
    vec2 first, second; // where to look, in metres
    vec2 weight;
};

FlowMap flow_map_at(vec2 point)
{
    vec2 uv = point / size;
    point += followed;
    if (FLOW == 0 || !has_velocity)
        return FlowMap(point, point, vec2(1.0, 0.0));

    vec2 travel = flow_at(velocity, uv) * bump_frame[0].w;
    travel /= 1.0 + length(travel) * bump_frame[1].z / (2.0 * MAX_FLOW_OFFSET);
    // The phase varies in space, to hide the reset.
    vec2 tiles = point * bump_frame[0].z;
    float phase = flow_phase + 0.3 * sin(4.1 * tiles.x + 1.7 * tiles.y) +
                  0.3 * sin(3.3 * tiles.y - 1.3 * tiles.x);
    vec2 age = fract(phase + vec2(0.0, 0.5));
    return FlowMap(point - travel * (age.x - 0.5),
                   point - travel * (age.y - 0.5) + vec2(0.37, 0.59) / bump_frame[0].z,
                   sin(3.1415927 * age));
}

// `across` and `up` span the area to average over. Where those are the pixel's own, the GPU finds
// them far faster by itself.
vec4 pattern_at(sampler2D pattern, vec2 uv, vec2 across, vec2 up)
{
#ifdef PER_PIXEL
    return texture(pattern, uv);
#else
    return textureGrad(pattern, uv, across, up);
#endif
}

// Lengths are in metres.
vec2 bump_sample(vec2 point, vec4 frame, vec2 across, vec2 up)
{
    vec3 normal =
        pattern_at(normal_map, point * frame.z + frame.xy, across * frame.z, up * frame.z).xyz *
            2.0 -
        1.0;
    return -normal.xy / max(normal.z, 0.2);
}

vec2 bump_slope(FlowMap flow_map, vec2 across, vec2 up)
{
#if BUMPS
    vec2 slope = flow_map.weight.x * (bump_sample(flow_map.first, bump_frame[0], across, up) +
                                      bump_sample(flow_map.first, bump_frame[1], across, up));
    if (FLOW == 1 && has_velocity)
        slope += flow_map.weight.y * (bump_sample(flow_map.second, bump_frame[0], across, up) +
                                      bump_sample(flow_map.second, bump_frame[1], across, up));
    return bump_strength * slope;
#else
    return vec2(0.0);
#endif
}
