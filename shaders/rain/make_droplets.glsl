// Writes the tile of still droplets: three sizes, each scattered over a grid, and none touching a
// larger one.
#define RUNS_ONCE
#include "common/noise.glsl"
#include "rain/outline.glsl"
#include "rain/tile.glsl"

const vec3 CELLS = vec3(7.0, 19.0, 43.0), DENSITIES = vec3(0.6, 0.6, 0.55);

uniform float texels;

// The centre and the radius of the droplet in the cell that holds `uv`. The radius may be 0.
vec3 droplet_near(vec2 uv, int level)
{
    vec2 cell = floor(uv * CELLS[level]);
    vec3 place = hash(ivec2(cell), level), random = hash(ivec2(cell), level + 3);
    float radius = random.x < DENSITIES[level]
                       ? 0.05 + 0.025 * float(level) + 0.2 * place.z * place.z * place.z
                       : 0.0;
    return vec3(cell + 0.5 + (place.xy - 0.5) * (1.0 - 3.0 * radius), radius) / CELLS[level];
}

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels;
    for (int level = 0; level < 3; level++) {
        vec3 droplet = droplet_near(uv, level);
        bool is_present = distance(uv, droplet.xy) < 1.5 * droplet.z;
        for (int fast_max = 0; fast_max < level && is_present; fast_max++) {
            vec3 other = droplet_near(droplet.xy, fast_max);
            is_present = distance(other.xy, droplet.xy) > 1.5 * other.z + droplet.z;
        }
        if (is_present) {
            ivec2 seed = ivec2(droplet.xy * texels);
            Outline outline = outline_of(hash(seed, 6), hash(seed, 7), hash(seed, 8),
                                         30.0 * droplet.z, vec2(0.0, 5.0 * droplet.z));
            vec3 surface = surface_of(outline, (uv - droplet.xy) / droplet.z);
            float inside = surface.z * droplet.z * texels;
            if (inside > -1.5)
                return vec4(pack_normal(surface.xy), 0.0, clamp(inside + 0.5, 0.0, 1.0));
        }
    }
    return vec4(pack_normal(vec2(0.0)), 0.0, 0.0);
}
