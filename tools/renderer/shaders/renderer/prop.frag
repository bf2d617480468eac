// Reads the shadows. Writes a prop that belongs to a liquid: glossy paint, cork, or a tiled floor.
#include "common/noise.glsl"
#include "lighting/brdf.glsl"
#include "lighting/sky.glsl"
#include "renderer/camera.glsl"
#include "renderer/shadow.glsl"

const int GLOSSY = 1, TILED = 2; // values of PROP
const float CORK_GRAIN = 0.0022; // metres
const float TILE_REPEATS = 2.6;  // along the floor's diagonal
const float PAINT_ROUGHNESS = 0.2;

centroid in vec3 position, vertex_normal, vertex_color;
in vec3 object_position;
out vec4 target;

uniform mat4 model;
uniform sampler2D material;
uniform float gloss, tile_scale;

// Granules pressed together, with pits between some of them: a 3D Voronoi diagram.
float granular_cork(vec3 point)
{
    vec3 place = point / CORK_GRAIN * vec3(0.8, 1.2, 0.8), own = vec3(0.0);
    place += 0.3 * sin(2.1 * place.yzx + sin(3.3 * place.zxy));
    vec2 nearest = vec2(9.0);
    for (int i = 0; i < 8; i++) {
        ivec3 cell = ivec3(floor(place - 0.5)) + ivec3(i & 1, i >> 1 & 1, i >> 2);
        vec3 seed = hash(cell.xz, cell.y);
        float away = distance(place, vec3(cell) + 0.2 + 0.6 * seed);
        own = away < nearest.x ? fract(seed * 37.0) : own;
        nearest = vec2(min(nearest.x, away), min(nearest.y, max(nearest.x, away)));
    }
    return (0.72 + 0.45 * own.x) *
           (1.0 - 0.65 * own.y * own.y * (1.0 - smoothstep(0.0, 0.25, nearest.y - nearest.x))) *
           (own.z < 0.05 ? 0.45 : 1.0);
}

float cork_albedo(vec3 point)
{
    if (has_environment_map)
        return granular_cork(point);
    vec2 grain = point.xz + point.y * vec2(1.3, 0.9) + point.zx * vec2(0.4, -0.5);
    vec3 noise = fractal_noise(grain / (64.0 * CORK_GRAIN), 64.0, 2, 1);
    return (0.55 + 0.6 * noise.x) * (1.0 - 0.6 * smoothstep(0.62, 0.8, noise.y));
}

// It lies within its liquid's bounds, where the transmittance map cannot tell which of the two is
// nearer the sun, so only what is opaque shades it.
vec3 glossy_radiance(vec3 normal)
{
    vec3 to_eye = normalize(eye_position() - position);
    float visibility = opaque_visibility(position, normal);
    Site site = Site(position, visibility);
    vec3 irradiance =
        wrapped_diffuse(Site(position, 1.0), normal) -
        (1.0 - visibility) * (1.0 - DIFFUSE_WRAP) * sun_light * lambert(normal, sun_direction);
    vec3 specular = fresnel(dot(normal, to_eye), GLASS_INDEX) *
                        sky_radiance(reflect(-to_eye, normal), PAINT_ROUGHNESS) +
                    highlights(site, normal, to_eye, PAINT_ROUGHNESS, GLASS_INDEX, 1e4);
    return 0.75 * vertex_color * (gloss > 0.0 ? 1.0 : cork_albedo(object_position)) * irradiance +
           gloss * specular;
}

vec3 tile_radiance(vec3 normal)
{
    float diagonal = length(model[0] + model[2]);
    vec3 albedo =
        0.36 * texture(material, object_position.xz * TILE_REPEATS / (diagonal * tile_scale)).rgb;
    return albedo * (ground_irradiance(normal, sun_visibility(position, normal)) +
                     point_irradiance(position, normal, 0.0));
}

void main()
{
    vec3 normal = normalize(vertex_normal);
    target = vec4(PROP == TILED ? tile_radiance(normal) : glossy_radiance(normal), 1.0);
}
