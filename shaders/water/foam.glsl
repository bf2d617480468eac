// Foam on the surface.
#include "water/surface.glsl"

const float FOAM_TILES = 3.0; // to a tile of the second bumps
const float LACE_TILES = 0.9, CLUMP_TILES = 0.55, BUBBLE_TILES = 1.1; // likewise
const vec2 STRAND_TILES = vec2(0.4, 1.9); // likewise, along the current and across it
const vec2 RUSHING = vec2(0.5, 1.1);      // m/s between which foam is drawn out into strands
const float HEADINGS = 24.0;
const float PATTERN_TEXELS = 256.0;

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
    float level = log2(pixel_width * tiles * PATTERN_TEXELS + 1e-6);
    float coarse = textureLod(foam_pattern, uv + vec2(0.0, phase), level).r;
    float fine = textureLod(foam_pattern, 1.6 * uv.yx + vec2(phase, 0.0), level + 0.7).r;
    return 0.5 * (coarse + fine) - 0.5;
}

// Noises about zero that are drawn out along the current and run with it: fine strands, and the
// ropes that they gather into. A pattern that turned with the current would shear, so this blends
// two that lie along the nearest of some fixed headings. Height counts as way along it.
vec2 strands_at(vec3 position, vec2 current, float pixel_width)
{
    float turn = HEADINGS * (0.5 + atan(current.y, current.x + 1e-6) / 6.2831853);
    vec2 tiles = STRAND_TILES * bump_frame[1].z, sum = vec2(0.0);
    float level = log2(pixel_width * tiles.y * PATTERN_TEXELS + 1e-6) - 0.5;
    for (int i = 0; i < 2; i++) {
        float heading = floor(turn) + float(i), angle = 6.2831853 * (heading / HEADINGS - 0.5);
        vec2 along = vec2(cos(angle), sin(angle));
        vec2 uv =
            vec2(dot(position.xy, along) - position.z, dot(position.xy, vec2(-along.y, along.x))) *
                tiles -
            vec2(flow_frame.z, 0.0);
        vec4 broad = textureLod(foam_pattern, uv * vec2(1.0, 0.33), level - 1.6);
        uv.y += 0.12 * broad.g;
        sum += sqrt(1.0 - abs(turn - heading)) *
               vec2(textureLod(foam_pattern, uv, level).a + 0.5 * broad.a - 0.75, broad.g - 0.5);
    }
    return sum;
}

// On a river or a lake: lace where foam drifts, and white water where `froth`, from 0 to 1, is
// high. That is a layer of bubbles, which hides more and grows brighter as it thickens.
Foam white_water(float amount, float froth, vec3 position, vec2 current, FlowMap flow_map,
                 vec2 across, vec2 up)
{
    float tiles = LACE_TILES * bump_frame[1].z, clumps = CLUMP_TILES * bump_frame[1].z;
    float pixel_width = length(across),
          level = log2(sqrt(pixel_width * length(up)) * tiles * PATTERN_TEXELS + 1e-6) - 0.5;
    vec4 first = textureLod(foam_pattern, flow_map.first * tiles, level),
         second = textureLod(foam_pattern, flow_map.second * tiles, level);
    float clump = dot(vec2(textureLod(foam_pattern, flow_map.first * clumps, 1.0).g,
                           textureLod(foam_pattern, flow_map.second * clumps, 1.0).g) -
                          0.5,
                      flow_map.weight);
    float bubbles = bubble_noise(position, pixel_width);
    float grain = dot(vec2(first.a, second.a) - 0.5, flow_map.weight) + 0.55 * bubbles;
    // Strands break up as they take in air.
    float haste = smoothstep(RUSHING.x, RUSHING.y, length(current));
    if (haste > 0.0) {
        vec2 strands = strands_at(position, current, pixel_width);
        grain =
            mix(grain, (1.0 - 0.3 * amount) * strands.x + (0.15 + 0.6 * amount) * bubbles, haste);
        clump = mix(clump, strands.y, haste);
    }

    vec2 needed = vec2(first.b, second.b);
    float spread = 0.55 * amount * (1.0 + 2.6 * clump + 3.0 * bubbles);
    float lace =
        dot(smoothstep(needed, needed + 0.3, vec2(spread)), flow_map.weight * flow_map.weight);
    float depth = max(froth * (1.0 + 2.8 * clump + 3.2 * grain) - 0.14, 0.0);
    depth = 2.6 * depth * depth + (1.0 - 0.8 * haste) * lace * max(0.55 + 4.0 * grain, 0.0);
    return Foam(
        1.0 - exp(-depth), max(0.48 + 0.5 * depth / (1.5 + depth) + 0.9 * grain, 0.25),
        clamp(0.45 * (amount * amount * amount + froth) * (0.6 + 2.2 * clump + grain), 0.0, 0.8));
}

Foam foam_at(float amount, float froth, vec3 position, vec2 current, FlowMap flow_map, vec2 across,
             vec2 up)
{
#if FOAM && BED
    if (amount + froth > 0.01)
        return white_water(amount, froth, position, current, flow_map, across, up);
#elif FOAM
    float tiles = FOAM_TILES * bump_frame[1].z;
    vec2 needed = vec2(texture(foam_pattern, flow_map.first * tiles).r,
                       texture(foam_pattern, flow_map.second * tiles).r);
    vec2 cover = smoothstep(needed, needed + 0.4, vec2(0.62 * amount));
    return Foam(0.85 * dot(cover, flow_map.weight * flow_map.weight), 1.0, 0.0);
#endif
    return Foam(0.0, 1.0, 0.0);
}
