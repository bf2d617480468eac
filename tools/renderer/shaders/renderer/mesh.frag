// Reads a material. Writes a mesh that stands in or beside the water: lit, or with DEFERRED
// as a surface for a bake to light.
#include "renderer/deferred.glsl"
#include "renderer/outdoors.glsl"
#include "sets/pool_occlusion.glsl"

const float CLOUD_TEXELS = 256.0;
const vec3 SALT = vec3(0.5, 0.47, 0.41), ALGAE = vec3(0.045, 0.05, 0.022);

centroid in vec3 vertex_normal, vertex_color;
in vec3 centre_normal;
in vec2 uv;
out vec4 target;

uniform sampler2D material, clouds;
uniform float gloss, translucency;
uniform mat4 model;
uniform bool is_hollow, is_weathered, may_be_wet;

// Stains and unevenness that do not follow the texture, and so hide its tiling.
void weather(inout Surface surface, float pixel_size)
{
    vec3 place = centre_position / unit;
    vec3 facing = abs(surface.normal);
    vec2 flat_place = facing.y > 0.6 ? place.xz : vec2(place.x + 0.7 * place.z, 0.6 * place.y);
    float level = log2(CLOUD_TEXELS * pixel_size / unit + 1e-9);
    vec3 broad = textureLod(clouds, flat_place * mat2(0.21, 0.13, -0.13, 0.21), level - 2.0).rgb,
         fine = textureLod(clouds, 2.3 * flat_place + broad.xy, level + 1.2).rgb,
         grit = textureLod(clouds, 11.0 * flat_place, level + 3.2).rgb;
    float porous = 1.0 - gloss, grime = smoothstep(0.45, 0.7, 0.5 * (broad.z + fine.z));
    surface.albedo *= mix(
        vec3(1.0),
        exp2(1.3 * (broad.x + fine.x - 1.0) + 0.9 * (grit.x - 0.5) - grime * vec3(0.75, 0.75, 1.0)),
        porous * porous);
    if (LAND == 0 && place.y > 0.0) {
        // Salt on vertical faces, algae at their foot, and limescale at the waterline.
        float upright = 1.0 - smoothstep(0.5, 0.8, facing.y),
              blotch = 0.65 * fine.y + 0.35 * grit.z;
        float scale = 1.0 - smoothstep(0.002, 0.007, abs(place.y - 0.011 - 0.02 * (fine.x - 0.5)));
        surface.albedo =
            mix(surface.albedo, SALT,
                upright * max(0.4 * porous * smoothstep(0.5, 0.7, blotch), 0.6 * scale * grit.y));
        surface.albedo = mix(surface.albedo, ALGAE,
                             0.75 * upright * porous *
                                 smoothstep(0.25, 0.6, 1.0 - blotch - 4.0 * abs(place.y - 0.04)));
    }
    surface.normal =
        normalize(surface.normal + porous * (0.45 * (fine - 0.5) + 0.6 * (grit.yzx - 0.5)));
}

// Grime and scuffs on what floats. They follow its own coordinates, and so move with it.
void scuff(inout Surface surface)
{
    vec3 broad = texture(clouds, 0.3 * uv).rgb,
         fine = texture(clouds, vec2(2.3, 0.9) * uv + broad.xy).rgb;
    float grime = smoothstep(0.42, 0.68, 0.6 * broad.z + 0.4 * fine.z);
    surface.albedo = mix(surface.albedo * exp2(-grime * vec3(0.55, 0.6, 0.8)), SALT,
                         0.25 * (1.0 - gloss) * smoothstep(0.58, 0.7, fine.x));
    surface.roughness += 0.15 * grime;
    surface.normal = normalize(surface.normal + 0.12 * (broad - 0.5));
}

void main()
{
    vec3 normal = normalize(vertex_normal);
    if (translucency > 0.0 && dot(normal, eye_position() - position) < 0.0)
        normal = -normal;
    is_always_dry = is_hollow && dot(normal, model[3].xyz - position) > 0.0;
    vec4 texel = texture(material, uv, -0.5);
    vec3 unit_centre_normal = normalize(centre_normal);
    float roughness = filtered_roughness(mix(0.45, 0.07, gloss), dFdx(unit_centre_normal),
                                         dFdy(unit_centre_normal));
    Surface surface = Surface(texel.rgb * vertex_color, normal, normal, gloss, gloss * texel.a,
                              roughness, translucency, 1.0, 0.0, 0.0);
    float pixel_size = sqrt(length(dFdx(centre_position)) * length(dFdy(centre_position)));
    // Glaze stays clean under water.
    if (has_environment_map && is_weathered && (position.y > 0.0 || gloss < 0.5))
        weather(surface, pixel_size);
#ifdef DEFERRED
    target = pack_surface(surface, may_be_wet ? WET_SURFACE : DRY_SURFACE);
#else
    if (WET == 1 && has_environment_map && !is_weathered)
        scuff(surface);
#if !LAND
    surface.ambient_visibility = pool_ambient_visibility(normal);
#endif
    target = vec4(outdoor_radiance(surface), 1.0);
#endif
}
