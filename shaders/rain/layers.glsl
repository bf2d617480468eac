// Layered rain: one tile of running drops, scrolled at several speeds, over one of still droplets.
#include "host/rain.glsl"
#include "rain/tile.glsl"

const float FINE_SCALE = 3.0, FINE_STRENGTH = 0.25; // of the distortion's second sample
const float DROPLET_TILES = 2.3;                    // to a tile of running drops

uniform sampler2D runs, droplets, distortion;
uniform vec4 layers[13]; // the offset, and tiles to a metre
uniform int layer_count;
uniform float tile_size;
uniform vec2
    bend; // metres of offset for a unit of normal_xy, and the size of the distortion's tile
uniform vec2 force;

vec3 normal_from(vec2 normal_xy)
{
    normal_xy /= max(length(normal_xy), 1.0);
    return vec3(normal_xy, sqrt(max(1.0 - dot(normal_xy, normal_xy), 0.0)));
}

// A tile's normal_xy and masks. Where it is magnified, the drops' edges are made sharp again.
vec4 read_tile(sampler2D tile, vec2 uv, float tiles_per_pixel)
{
    float footprint = tiles_per_pixel * float(textureSize(tile, 0).y);
    vec4 texel = textureLod(tile, uv, log2(footprint));
    float drop = clamp((texel.w - 0.5) / min(footprint, 1.0) + 0.5, 0.0, 1.0);
    return vec4(unpack_normal(texel.xy) * max(drop, min(8.0 * texel.z, 1.0)), texel.z, drop);
}

// The normal_xy, the trail mask and the drop mask. `pixel` is in metres.
vec4 layered_water(vec2 point, float pixel)
{
    vec2 shift =
        unpack_normal(textureLod(distortion, point / bend.y, 0.0).xy) +
        FINE_STRENGTH * unpack_normal(textureLod(distortion, FINE_SCALE * point / bend.y, 0.0).xy);
    vec2 bent = point + bend.x * shift;
    vec2 down = force.x == 0.0 ? vec2(0.0, -1.0) : normalize(force);
    mat2 to_pane = mat2(-down.y, down.x, -down);

    vec3 normal = vec3(0.0, 0.0, 1.0);
    vec2 masks = vec2(0.0);
    for (int i = 0; i < layer_count; i++) {
        vec4 layer = layers[i];
        vec4 water = read_tile(runs, bent * to_pane * layer.zw + layer.xy, pixel * layer.w);
        normal = tarn_rain_blend_normals(
            normal, normal_from(to_pane * vec2(sign(layer.z) * water.x, water.y)));
        masks = max(masks, water.zw);
    }

    float tiles = DROPLET_TILES / tile_size;
    vec4 still = read_tile(droplets, (point + 0.6 * bend.x * shift) * tiles, pixel * tiles);
    still *= (1.0 - smoothstep(0.05, 0.4, masks.x)) * (1.0 - masks.y);
    return vec4(tarn_rain_blend_normals(normal_from(still.xy), normal).xy, max(masks, still.zw));
}
