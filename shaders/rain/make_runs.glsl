// Writes the tile of running drops: a few, each with its trail and the beads that it has shed.
#define RUNS_ONCE
#include "common/noise.glsl"
#include "rain/outline.glsl"
#include "rain/tile.glsl"

const int RUNS = 4;
const float BEAD_SPACING = 0.022;

uniform float texels;

// Lays a drop over `water`. Its normal reaches a little past its edge, for filtering.
vec4 with_drop(vec4 water, vec2 offset, float radius, ivec2 seed, float tail)
{
    if (length(offset) > radius * (1.6 + tail) + 2.0 / texels)
        return water;
    Outline outline =
        outline_of(hash(seed, 0), hash(seed, 1), hash(seed, 2), radius / 0.02, vec2(0.0, tail));
    vec3 surface = surface_of(outline, offset / radius);
    float inside = surface.z * radius * texels;
    return vec4(inside > -1.5 ? surface.xy : water.xy, water.z,
                max(water.w, clamp(inside + 0.5, 0.0, 1.0)));
}

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels;
    int run = int(uv.x * float(RUNS));
    vec3 own = hash(ivec2(run, 0), 7);
    float radius = 0.011 + 0.008 * own.x, reach = 0.35 + 0.4 * own.y;
    vec2 offset = vec2(uv.x - (float(run) + 0.25 + 0.5 * own.z) / float(RUNS),
                       fract(uv.y - 0.38 * float(run) + 0.05) - 0.05);

    float left = offset.y > 0.0 ? max(1.0 - offset.y / reach, 0.0) : 0.0;
    float across = offset.x / (radius * (0.3 + 0.45 * left));
    float ridge = left * left * (1.0 - smoothstep(0.8, 1.0, abs(across)));
    vec4 water = vec4(0.5 * across * ridge, 0.0,
                      left * (1.0 - smoothstep(0.7, 1.1, abs(offset.x) / radius)), 0.0);

    int bead = int(floor(offset.y / BEAD_SPACING));
    vec3 random = hash(ivec2(run, bead), 8);
    float shrunk = 1.0 - float(bead) * BEAD_SPACING / reach;
    if (bead > 1 && random.x < 0.5 && shrunk > 0.15) {
        vec2 centre = vec2(0.3 * radius * (random.z - 0.5),
                           (float(bead) + 0.3 + 0.3 * random.z) * BEAD_SPACING);
        water = with_drop(water, offset - centre, radius * (0.12 + 0.2 * random.y) * sqrt(shrunk),
                          ivec2(run, bead), 0.4);
    }
    water = with_drop(water, offset, radius, ivec2(run, -1), 0.6 + 0.7 * own.z);
    return vec4(pack_normal(water.xy), water.zw);
}
