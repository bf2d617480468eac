// Reads a material. Writes a mesh that stands in or beside the water.
#include "renderer/outdoors.glsl"

centroid in vec3 vertex_normal, vertex_color;
in vec3 centre_normal;
in vec2 uv;
out vec4 target;

uniform sampler2D material, occlusion;
uniform vec4 occlusion_area; // its middle and half its extent, in x and z
uniform float gloss, translucency;
uniform mat4 model;
uniform bool is_hollow;

float ambient_occlusion(vec3 normal)
{
#if LAND
    return 1.0;
#else
    vec2 place =
        0.5 + 0.5 * (position.xz + normal.xz * 0.03 * unit - occlusion_area.xy) / occlusion_area.zw;
    vec2 half_texel = 0.5 / vec2(textureSize(occlusion, 0));
    vec2 around = 0.5 * (textureLod(occlusion, place + half_texel, 0.0).xy +
                         textureLod(occlusion, place - half_texel, 0.0).xy);
    vec2 above = max(around - position.y / unit, 0.0);
    vec2 hidden = vec2(0.5, 0.65) * above / (above + vec2(0.03, 0.16));
    return all(lessThan(abs(place - 0.5), vec2(0.49))) ? (1.0 - hidden.x) * (1.0 - hidden.y) : 1.0;
#endif
}

void main()
{
    vec3 normal = normalize(vertex_normal);
    if (translucency > 0.0 && dot(normal, eye_position() - position) < 0.0)
        normal = -normal;
    is_sheltered = is_hollow && dot(normal, model[3].xyz - position) > 0.0;
    vec4 texel = texture(material, uv, -0.5);
    vec3 unit_centre_normal = normalize(centre_normal);
    float roughness = filtered_roughness(mix(0.45, 0.07, gloss), dFdx(unit_centre_normal),
                                         dFdy(unit_centre_normal));
    target = opaque_color(
        outdoor_radiance(Surface(texel.rgb * vertex_color, normal, normal, gloss, gloss * texel.a,
                                 roughness, translucency, ambient_occlusion(normal), 0.0, 0.0)));
}
