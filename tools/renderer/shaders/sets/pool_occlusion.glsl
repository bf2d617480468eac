// Ambient occlusion round a pool, at the point that is being shaded, from sets/occlusion.glsl.
#include "renderer/outdoors.glsl"

uniform sampler2D occlusion;
uniform vec4 occlusion_area; // its middle and half its extent, in x and z

float pool_ambient_visibility(vec3 normal)
{
    vec2 place =
        0.5 + 0.5 * (position.xz + normal.xz * 0.03 * unit - occlusion_area.xy) / occlusion_area.zw;
    vec2 half_texel = 0.5 / vec2(textureSize(occlusion, 0));
    vec2 mean_height = 0.5 * (textureLod(occlusion, place + half_texel, 0.0).xy +
                              textureLod(occlusion, place - half_texel, 0.0).xy);
    vec2 above = max(mean_height - position.y / unit, 0.0);
    vec2 hidden = vec2(0.5, 0.65) * above / (above + vec2(0.03, 0.16));
    return all(lessThan(abs(place - 0.5), vec2(0.49))) ? (1.0 - hidden.x) * (1.0 - hidden.y) : 1.0;
}
