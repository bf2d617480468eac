// The fine shape of the surface at a point of the domain, in metres: bumps from two samples of the
// normal map, which the current carries.
#include "water/wind.glsl"

uniform vec2 followed; // how far the domain has moved over the patterns
uniform sampler2D normal_map;
uniform vec4 bump_frame[2]; // the scroll, and tiles per metre
uniform vec3 flow_frame;    // the period; the most that a phase moves, in tiles; and the phase now
uniform float bump_strength;

// Flow mapping (Vlachos 2010): a pattern is advected in two phases, each of which resets while the
// other shows. The squares of their weights sum to 1, so the bumps' amplitude stays constant.
struct FlowMap {
    vec2 first, second; // where to look, in metres
    vec2 weight;
};

FlowMap flow_map_at(vec2 point)
{
    if (FLOW == 0 || !has_current())
        return FlowMap(point + followed, point + followed, vec2(1.0, 0.0));

    vec2 travel = current_at(point) * flow_frame.x;
    point += followed;
    travel /= 1.0 + length(travel) * bump_frame[1].z / (2.0 * flow_frame.y);
    // The phase varies in space, to hide the reset.
    vec2 tiles = point * bump_frame[0].z;
    float phase = flow_frame.z + 0.3 * sin(4.1 * tiles.x + 1.7 * tiles.y) +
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
    if (FLOW == 1 && has_current())
        slope += flow_map.weight.y * (bump_sample(flow_map.second, bump_frame[0], across, up) +
                                      bump_sample(flow_map.second, bump_frame[1], across, up));
    return bump_strength * slope;
#else
    return vec2(0.0);
#endif
}
