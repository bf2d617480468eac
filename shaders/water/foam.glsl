// Foam on the surface.
#include "water/surface.glsl"

const float FOAM_TILES = 3.0;   // to a tile of the second bumps
const float CLUMP_TILES = 0.45; // to a tile of the foam

uniform sampler2D foam_pattern;

// How much of the surface foam covers, and how bright it is. `froth`, from 0 to 1, gathers the lace
// into clumps of white water.
vec2 foam_at(float amount, float froth, FlowMap flow_map)
{
#if FOAM
    float tiles = FOAM_TILES * bump_frame[1].z;
    vec2 needed = vec2(texture(foam_pattern, flow_map.first * tiles).r,
                       texture(foam_pattern, flow_map.second * tiles).r);
    vec2 shares = flow_map.weight * flow_map.weight;
    float clump = 0.0;
#if BED
    clump = dot(vec2(texture(foam_pattern, flow_map.first * tiles * CLUMP_TILES).g,
                     texture(foam_pattern, flow_map.second * tiles * CLUMP_TILES).g) -
                    0.5,
                flow_map.weight);
    amount = max(amount, froth) * (1.0 + 2.2 * clump);
#endif
    vec2 cover = smoothstep(needed, needed + (BED == 1 ? 0.72 : 0.4) + 0.4 * froth,
                            vec2(0.62 * amount + 0.7 * froth));
    return vec2(0.85 * dot(cover, shares), 1.0 + froth * (1.2 * clump - 0.15));
#else
    return vec2(0.0);
#endif
}
