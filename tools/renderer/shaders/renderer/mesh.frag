// Reads a material, the shadows and the caustics. Writes a surface lit by the sun and the sky. With
// WET, it may be under the water, which bends, gathers and filters the light on its way down.
#include "lighting/brdf.glsl"
#include "lighting/lights.glsl"
#include "lighting/medium.glsl"
#include "renderer/camera.glsl"
#include "renderer/shadow.glsl"

const vec3 GROUND_BOUNCE = vec3(0.3, 0.25, 0.19), POOL_BOUNCE = vec3(0.16, 0.4, 0.48);
const float DISPERSION = 0.0035; // how far red and blue part, for each metre of depth

centroid in vec3 position, vertex_normal, vertex_color;
in vec3 centre_position, centre_normal;
in vec2 uv;
out vec4 target;

uniform sampler2D material, occlusion, caustics;
uniform bool has_caustics;
uniform vec4 occlusion_area; // its middle and half its extent, in x and z
uniform vec3 sunbeam, fog_color, absorption;
uniform vec2 water_size;
uniform float gloss, translucency, fog_density, floor_depth, unit;

struct Light {
    vec3 direction, sun, sky, bounce;
};

float ambient_occlusion(vec3 normal)
{
    vec2 place =
        0.5 + 0.5 * (position.xz + normal.xz * 0.03 * unit - occlusion_area.xy) / occlusion_area.zw;
    vec2 half_texel = 0.5 / vec2(textureSize(occlusion, 0));
    vec2 around = 0.5 * (textureLod(occlusion, place + half_texel, 0.0).xy +
                         textureLod(occlusion, place - half_texel, 0.0).xy);
    vec2 above = max(around - position.y / unit, 0.0);
    vec2 hidden = vec2(0.5, 0.65) * above / (above + vec2(0.03, 0.16));
    return all(lessThan(abs(place - 0.5), vec2(0.49))) ? (1.0 - hidden.x) * (1.0 - hidden.y) : 1.0;
}

Light under_water(Light light, float depth)
{
    // From the pixel's centre, since the lookups take derivatives.
    float centre_depth = max(-centre_position.y, 0.0);
    vec3 entry = centre_position + sunbeam * centre_depth / sunbeam.y;
    vec2 place = vec2(entry.x, -entry.z) / water_size;
    vec2 parting = DISPERSION * centre_depth * vec2(sunbeam.x, -sunbeam.z) / water_size;
    // Nearer the surface the light has not yet gathered.
    float blur = 3.0 * max(1.0 - centre_depth / floor_depth, 0.0);
    vec3 gathered =
        vec3(texture(caustics, place + parting, blur).r, texture(caustics, place, blur).g,
             texture(caustics, place - parting, blur).b);
    vec3 overhead = textureLod(caustics, vec2(position.x, -position.z) / water_size, 5.0).rgb;

    vec3 sun = light.sun * transmittance(absorption, depth / sunbeam.y) *
               max(sun_direction.y, 0.0) / sunbeam.y;
    vec3 sky = light.sky * transmittance(absorption, 1.2 * depth);
    if (has_caustics) {
        sun *= gathered;
        sky *= 0.55 + 0.45 * min(overhead, 1.0);
    }
    return Light(sunbeam, sun, sky, POOL_BOUNCE * level_sun_irradiance());
}

void main()
{
    vec3 normal = normalize(vertex_normal), to_eye = eye_position() - position;
    float eye_distance = length(to_eye);
    to_eye /= eye_distance;
    if (translucency > 0.0 && dot(normal, to_eye) < 0.0)
        normal = -normal;
    vec4 surface = texture(material, uv, -0.5);
    vec3 albedo = surface.rgb * vertex_color;
    float shine = gloss * surface.a;
    vec3 unit_centre_normal = normalize(centre_normal);
    float spread = filtered_roughness(mix(0.45, 0.07, gloss), dFdx(unit_centre_normal),
                                      dFdy(unit_centre_normal));

    Light light =
        Light(sun_direction, sun_light, sky_light, GROUND_BOUNCE * level_sun_irradiance());
#if WET
    Light sunken = under_water(light, max(-position.y, 0.0));
    if (position.y < 0.0) {
        light = sunken;
        shine = 0.0;
    } else {
        // What is not glazed is darker where the ripples keep it wet.
        albedo *= 1.0 - 0.35 * (1.0 - gloss) * (1.0 - smoothstep(0.01, 0.022, position.y / unit));
        light.bounce = sunken.bounce;
    }
#endif
    float facing = dot(normal, light.direction);
    light.sun *= sun_visibility(position, facing < 0.0 ? -normal : normal);

    float openness = ambient_occlusion(normal);
    vec3 ambient = openness * hemisphere_irradiance(normal, light.bounce, light.sky);
    vec3 through = translucency * max(-facing, 0.0) * vec3(1.2, 1.25, 0.6);
    vec3 color = albedo * (ambient + light.sun * (max(facing, 0.0) + through));
    color +=
        shine *
        (light.sun *
             min(beckmann_specular(normal, to_eye, light.direction, spread, GLASS_INDEX), 6.0) +
         1.5 * ambient * fresnel(max(dot(normal, to_eye), 0.1), GLASS_INDEX));

    // The garden's own haze hides where the ground ends.
    float haze = max(distance(position.xz, occlusion_area.xy) / unit - 6.0, 0.0) / 45.0;
    target =
        vec4(apply_fog(color, fog_color, fog_density * eye_distance + haze * (0.4 + haze)), 1.0);
}
