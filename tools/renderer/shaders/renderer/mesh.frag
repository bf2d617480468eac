// Reads a material. Writes a mesh that stands in or beside the water.
#include "renderer/outdoors.glsl"

centroid in vec3 vertex_normal, vertex_color;
in vec3 centre_normal;
in vec2 uv;
out vec4 target;

uniform sampler2D material, occlusion, clouds;
uniform vec4 occlusion_area; // its middle and half its extent, in x and z
uniform float gloss, translucency;
uniform mat4 model;
uniform bool is_hollow, is_weathered;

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

// Stains and unevenness that do not follow the texture, and so hide its tiling.
void weather(inout Surface surface)
{
    vec3 place = centre_position / unit;
    vec3 facing = abs(surface.normal);
    vec2 flat_place = facing.y > 0.6 ? place.xz : vec2(place.x + 0.7 * place.z, 0.6 * place.y);
    vec3 broad = texture(clouds, flat_place * mat2(0.21, 0.13, -0.13, 0.21)).rgb,
         fine = texture(clouds, 2.3 * flat_place + broad.xy).rgb,
         grit = texture(clouds, 11.0 * flat_place).rgb;
    float porous = 1.0 - gloss, grime = smoothstep(0.45, 0.7, 0.5 * (broad.z + fine.z));
    surface.albedo *= mix(
        vec3(1.0),
        exp2(1.3 * (broad.x + fine.x - 1.0) + 0.9 * (grit.x - 0.5) - grime * vec3(0.75, 0.75, 1.0)),
        porous * porous);
    surface.normal =
        normalize(surface.normal + porous * (0.45 * (fine - 0.5) + 0.6 * (grit.yzx - 0.5)));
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
    Surface surface = Surface(texel.rgb * vertex_color, normal, normal, gloss, gloss * texel.a,
                              roughness, translucency, ambient_occlusion(normal), 0.0, 0.0);
    if (has_environment_map && is_weathered)
        weather(surface);
    target = opaque_color(outdoor_radiance(surface));
}
