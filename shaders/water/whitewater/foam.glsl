// Foam on the surface.
#include "water/whitewater/boil.glsl"

const float FOAM_TILES = 3.0; // to a tile of the second bumps
const float LACE_TILES = 0.9, CLUMP_TILES = 0.55, BUBBLE_TILES = 2.0, LUMP_TILES = 0.42; // likewise
const vec2 STRAND_TILES = vec2(0.45, 1.7); // likewise, along the current and across it
const vec2 RUSHING = vec2(0.5, 1.1);       // m/s between which foam is drawn out into strands
const float HEADINGS = 24.0, RIDGE_SLOPE = 4.0;
const float CHOP_TILES = 2.0, CHOP_SLOPE = 0.9; // to a tile of the lace; and in full foam
const float PATTERN_TEXELS = 256.0;

uniform mat4 world_to_clip;

struct Foam {
    float cover, brightness;
    float bubbles; // the share of the water under it that is milky
    vec2 slope;    // of its chop, and of the ridges on a falling sheet
};

// Noises about zero, from layers that scroll across each other: bubbles, the lumps that they make,
// and how far those face up. Froth has thickness, so these are laid on a plane that faces the eye,
// and not on the water, where they would be foreshortened.
vec3 lumps_at(vec3 position, float pixel_width)
{
    mat4 rows = transpose(world_to_clip);
    vec3 world = to_world(position.xy, position.z);
    vec2 place = bump_frame[1].z *
                 vec2(dot(world, normalize(rows[0].xyz)), 1.3 * dot(world, normalize(rows[1].xyz)));
    float phase = flow_frame.z, level = log2(pixel_width * bump_frame[1].z * PATTERN_TEXELS + 1e-6);
    float bubbles =
        textureLod(foam_pattern, BUBBLE_TILES * place + vec2(0.0, phase), level).r +
        textureLod(foam_pattern, 1.6 * BUBBLE_TILES * place.yx + vec2(phase), level + 0.7).r;
    vec2 uv = LUMP_TILES * place + vec2(0.05 * bubbles, phase);
    float lump = textureLod(foam_pattern, uv, level - 0.5).r,
          above = textureLod(foam_pattern, uv + vec2(0.0, 0.016), level - 0.5).r;
    return vec3(0.5 * bubbles - 0.5, lump - 0.5, lump - above);
}

// Noises about zero that are drawn out along the current and run with it: short strands, the ropes
// that they gather into, and long threads. A pattern that turned with the current would shear, so
// this blends two that lie along the nearest of some fixed headings. Height counts as way along it.
vec3 strands_at(vec3 position, vec2 current, float pixel_width)
{
    float turn = HEADINGS * (0.5 + atan(current.y, current.x + 1e-6) / 6.2831853);
    vec2 tiles = STRAND_TILES * bump_frame[1].z, scroll = vec2(flow_frame.z, 0.0);
    float level = log2(pixel_width * tiles.y * PATTERN_TEXELS + 1e-6) - 0.5;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 2; i++) {
        float heading = floor(turn) + float(i), angle = 6.2831853 * (heading / HEADINGS - 0.5);
        vec2 along = vec2(cos(angle), sin(angle));
        vec2 uv = tiles * vec2(dot(position.xy, along) - position.z,
                               dot(position.xy, vec2(-along.y, along.x)));
        vec4 broad = textureLod(foam_pattern, uv * vec2(0.6, 0.33) - scroll, level - 1.6);
        uv.y += 0.1 * broad.g;
        sum += sqrt(1.0 - abs(turn - heading)) *
               vec3(textureLod(foam_pattern, uv - scroll, level).a + 0.5 * broad.a - 0.75,
                    broad.g - 0.5,
                    textureLod(foam_pattern, uv * vec2(0.16, 0.6) - scroll, level - 0.7).a - 0.5);
    }
    return sum;
}

// The slope of the fine ripples that bursting bubbles leave.
vec2 chop_at(FlowMap flow_map, float tiles, float level)
{
    return flow_map.weight.x * (0.5 - textureLod(normal_map, flow_map.first * tiles, level).xy) +
           flow_map.weight.y * (0.5 - textureLod(normal_map, flow_map.second * tiles, level).xy);
}

// On a river or a lake: lace where foam drifts, and white water where `froth`, from 0 to 1, is
// high. That is a layer of bubbles, which hides more and grows brighter as it thickens.
Foam white_water(float amount, float froth, vec3 position, vec2 current, FlowMap flow_map,
                 vec2 across, vec2 up)
{
    float tiles = LACE_TILES * bump_frame[1].z, clumps = CLUMP_TILES * bump_frame[1].z;
    float pixel_width = length(across),
          level = log2(sqrt(pixel_width * length(up)) * tiles * PATTERN_TEXELS + 1e-6) - 0.5;
    vec2 needed = vec2(textureLod(foam_pattern, flow_map.first * tiles, level).b,
                       textureLod(foam_pattern, flow_map.second * tiles, level).b);
    float clump = dot(vec2(textureLod(foam_pattern, flow_map.first * clumps, 1.0).g,
                           textureLod(foam_pattern, flow_map.second * clumps, 1.0).g) -
                          0.5,
                      flow_map.weight);
    vec3 lumps = lumps_at(position, pixel_width), strands = vec3(0.0);
    float grain = 0.8 * lumps.x + 0.35 * lumps.y,
          haste = smoothstep(RUSHING.x, RUSHING.y, length(current));
    if (haste > 0.0)
        strands = strands_at(position, current, pixel_width);
    // A sheet has threads, which fray into strands and then lumps as it takes in air.
    float drawn = haste * (1.0 - 0.5 * smoothstep(0.3, 0.9, froth));
    grain = mix(grain, mix(strands.z, strands.x, smoothstep(0.1, 0.7, froth)), drawn);
    clump = mix(clump, strands.y, haste);

    float spread = 0.54 * pow(amount + 1e-9, 0.6) * (1.0 + 2.6 * clump + 1.0 * lumps.x);
    float lace =
        dot(smoothstep(needed, needed + 0.16, vec2(spread)), flow_map.weight * flow_map.weight);
    float depth = max(froth * (1.1 + 3.2 * clump + 4.0 * grain) - 0.22, 0.0);
    depth = 3.0 * depth * depth + (1.0 - 0.75 * haste) * lace * max(0.55 + 3.5 * lumps.x, 0.0) +
            0.15 * haste * pow(max(2.5 * strands.z + clump, 0.0), 2.0);
    float lit = 0.42 + 0.34 * depth / (1.5 + depth) + 1.4 * grain + 2.2 * (1.0 - drawn) * lumps.z;
    return Foam(
        1.0 - exp(-depth), clamp(lit, 0.2, 1.0),
        clamp(0.28 * (amount * amount + froth) * (0.6 + 2.5 * clump + 2.0 * lumps.y), 0.0, 0.8),
        CHOP_SLOPE * sqrt(amount) * (1.0 - haste) *
                chop_at(flow_map, CHOP_TILES * tiles, level + 1.0) +
            RIDGE_SLOPE * haste * strands.z * normalize(vec2(-current.y, current.x) + 1e-6));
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
    return Foam(0.85 * dot(cover, flow_map.weight * flow_map.weight), 1.0, 0.0, vec2(0.0));
#endif
    return Foam(0.0, 1.0, 0.0, vec2(0.0));
}
