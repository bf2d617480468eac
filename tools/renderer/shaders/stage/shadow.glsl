// Soft shadows: sharp where they touch what casts them, and wider with distance (Fernando 2005).
#include "common/filter.glsl"

const float SUN_WIDTH = 0.04;             // of penumbra for each metre of height
const vec2 PENUMBRA = vec2(0.004, 0.014); // the least and the most, in stage units
const int SHADOW_TAPS = 12;

uniform sampler2DShadow shadow_map;
uniform sampler2D shadow_depth;
uniform mat4 world_to_shadow;
uniform vec4 lit_area;
uniform vec3 beam_shear;
uniform float unit;

float sun_visibility(vec3 position, vec3 normal)
{
    // A wall is steep in the map, so it needs to be stepped further from.
    position += normal * unit * (0.002 + 0.007 * (1.0 - abs(normal.y)));
    position += beam_shear * max(-position.y, 0.0);
    vec3 place = 0.5 + 0.5 * (world_to_shadow * vec4(position, 1.0)).xyz;
    vec2 uv_per_metre = 0.5 / lit_area.zw;
    float metres_per_depth = -2.0 / world_to_shadow[1].z;

    float gap = 0.0, blockers = 1e-3;
    for (int i = 0; i < 4; i++) {
        float above =
            place.z - textureLod(shadow_depth,
                                 place.xy + spiral(i, 4) * PENUMBRA.y * unit * uv_per_metre, 0.0)
                          .r;
        gap += max(above, 0.0) * metres_per_depth;
        blockers += step(0.0, above);
    }
    float width = clamp(SUN_WIDTH * gap / blockers, PENUMBRA.x * unit, PENUMBRA.y * unit);
    place.z -= 1.5 * width * (1.0 - normal.y * normal.y) / metres_per_depth;

    float lit = 0.0;
    for (int i = 0; i < SHADOW_TAPS; i++)
        lit += textureLod(shadow_map,
                          vec3(place.xy + spiral(i, SHADOW_TAPS) * width * uv_per_metre, place.z),
                          0.0);
    return any(greaterThan(abs(place.xy - 0.5), vec2(0.49))) ? 1.0 : lit / float(SHADOW_TAPS);
}
