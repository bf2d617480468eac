// Foam on the surface.
#include "water/surface.glsl"

const float FOAM_TILES = 3.0; // to a tile of the second bumps
const float LACE_TILES = 0.9, CLUMP_TILES = 0.55, BUBBLE_TILES = 1.1; // likewise

uniform sampler2D foam_pattern;

struct Foam {
    float cover, brightness;
    float bubbles; // the share of the water under it that is milky
};

// Noise about zero, from two layers that scroll across each other. The flow map would stretch it,
// so it is fixed in the world; height shifts it, so that it does not streak down a fall.
float bubble_noise(vec3 position, float pixel_width)
{
    float tiles = BUBBLE_TILES * bump_frame[1].z, phase = flow_frame.z;
    vec2 uv = (position.xy + vec2(0.8, 0.6) * position.z) * tiles;
    float level = log2(pixel_width * tiles * float(textureSize(foam_pattern, 0).x) + 1e-6);
    float coarse = textureLod(foam_pattern, uv + vec2(0.0, phase), level).r;
    float fine = textureLod(foam_pattern, 1.6 * uv.yx + vec2(phase, 0.0), level + 0.7).r;
    return 0.5 * (coarse + fine) - 0.5;
}

// On a river or a lake: lace where foam drifts, and grainy white water where `froth`, from 0 to 1,
// is high.
Foam white_water(float amount, float froth, vec3 position, FlowMap flow_map, vec2 across, vec2 up)
{
    float tiles = LACE_TILES * bump_frame[1].z, clumps = CLUMP_TILES * bump_frame[1].z;
    vec4 first = textureGrad(foam_pattern, flow_map.first * tiles, across * tiles, up * tiles);
    vec4 second = textureGrad(foam_pattern, flow_map.second * tiles, across * tiles, up * tiles);
    float clump = dot(vec2(textureLod(foam_pattern, flow_map.first * clumps, 1.0).g,
                           textureLod(foam_pattern, flow_map.second * clumps, 1.0).g) -
                          0.5,
                      flow_map.weight);
    float grain = dot(vec2(first.a, second.a) - 0.5, flow_map.weight);

    float bubbles = bubble_noise(position, length(across));
    grain += 0.55 * bubbles;

    vec2 needed = vec2(first.b, second.b);
    float spread = 0.62 * amount * (1.0 + 2.6 * clump + 3.0 * bubbles);
    float lace =
        dot(smoothstep(needed, needed + 0.3, vec2(spread)), flow_map.weight * flow_map.weight);
    float white = smoothstep(0.27, 0.95, froth * (1.0 + 2.8 * clump + 4.5 * grain));
    return Foam(
        1.0 - (1.0 - clamp(lace * (0.62 + 2.0 * grain), 0.0, 1.0)) * (1.0 - 0.92 * white),
        max(0.6 + 1.9 * grain + 0.6 * clump, 0.25),
        clamp(0.5 * (amount * amount * amount + froth) * (0.6 + 2.2 * clump + grain), 0.0, 0.8));
}

Foam foam_at(float amount, float froth, vec3 position, FlowMap flow_map, vec2 across, vec2 up)
{
#if FOAM && BED
    if (amount + froth > 0.01)
        return white_water(amount, froth, position, flow_map, across, up);
#elif FOAM
    float tiles = FOAM_TILES * bump_frame[1].z;
    vec2 needed = vec2(texture(foam_pattern, flow_map.first * tiles).r,
                       texture(foam_pattern, flow_map.second * tiles).r);
    vec2 cover = smoothstep(needed, needed + 0.4, vec2(0.62 * amount));
    return Foam(0.85 * dot(cover, flow_map.weight * flow_map.weight), 1.0, 0.0);
#endif
    return Foam(0.0, 1.0, 0.0);
}
