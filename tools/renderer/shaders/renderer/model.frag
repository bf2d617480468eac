// Reads the maps of a user's material. Writes a part of their mesh.
#include "renderer/surface.glsl"
#if POOL
#define WET 1
#include "renderer/outdoors.glsl"
#endif

const float MIN_ROUGHNESS = 0.02; // as a slope
const float CONTACT_REACH = 0.06; // of the scene's size
const vec3 TABLE_ALBEDO = vec3(0.24, 0.2, 0.16);

centroid in vec3 vertex_normal, vertex_color;
in vec2 uv;
out vec4 target;

uniform sampler2D color_map, emission_map, normal_map, metal_roughness_map, occlusion_map;
uniform bool has_normal_map, has_other_maps; // for emission, metal and roughness, or occlusion
uniform vec3 base_color, emission, low, high;
uniform vec2 roughness_metalness, overrides; // an override counts unless it is negative
uniform float cutoff;

// With no tangents in the mesh, they are found from how uv changes over the pixel.
vec3 apply_normal_map(vec3 normal, vec3 across, vec3 up)
{
    mat2x3 dual =
        mat2x3(cross(up, normal), cross(normal, across)) * sign(dot(cross(across, up), normal));
    mat2x3 axes = dual * transpose(mat2(dFdx(uv), dFdy(uv)));
    float scale = max(length(axes[0]), length(axes[1]));
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    if (!has_normal_map || scale <= 0.0)
        return normal;
    axes = mat2x3(normalize(axes[0] / scale + 1e-9), normalize(axes[1] / scale + 1e-9));
    return normalize(axes * bump.xy + normal * max(bump.z, 0.01));
}

void main()
{
    vec3 to_eye = normalize(eye_position() - position);
    vec3 across = normalize(dFdx(centre_position)), up = normalize(dFdy(centre_position));
    vec3 facet = normalize(cross(across, up) + 1e-9 * to_eye);
    facet = faceforward(facet, -to_eye, facet);
    // It is drawn from both sides, since a mesh may be open or wound any way.
    vec3 smooth_normal =
        dot(vertex_normal, vertex_normal) > 1e-6 ? normalize(vertex_normal) : facet;
    smooth_normal = faceforward(smooth_normal, -facet, smooth_normal);
    vec3 normal = apply_normal_map(smooth_normal, dFdx(centre_position), dFdy(centre_position));

    vec4 texel = texture(color_map, uv);
    vec3 color = emission, finish = vec3(roughness_metalness, 1.0); // and the occlusion
    if (has_other_maps) {
        color *= texture(emission_map, uv).rgb;
        finish *= vec3(texture(metal_roughness_map, uv).gb, texture(occlusion_map, uv).r);
    }
    finish.xy = mix(finish.xy, overrides, step(0.0, overrides));
    Surface surface = Surface(
        base_color * vertex_color * texel.rgb / max(texel.a, 1e-3), smooth_normal, normal,
        1.0 - finish.x, 1.0,
        filtered_roughness(max(finish.x * finish.x, MIN_ROUGHNESS), dFdx(normal), dFdy(normal)),
        0.0, finish.z, 0.0, finish.y);
#if POOL
    color += outdoor_radiance(surface);
#else
    float height = max(position.y - low.y, 0.0) / (CONTACT_REACH * distance(low, high));
    surface.ambient_visibility *= 1.0 - (0.45 - 0.45 * normal.y) * exp(-height);
    vec3 sky = sky_irradiance(normal, sky_light);
    color += surface_radiance(
        surface,
        Light(sun_direction, sun_light, sky,
              has_environment_map ? sky : TABLE_ALBEDO * (level_sun_irradiance() + sky)),
        to_eye);
#endif
    // Last, since the derivatives above need the neighbours.
    if (texel.a < cutoff)
        discard;
    target = vec4(color, 1.0);
}
