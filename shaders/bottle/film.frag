// Reads the vessel's inner faces above the liquid. Writes the film that drains down them, their
// faint reflection, and with an environment what they refract.
#include "bottle/liquid.glsl"

const int FILM_SIDE = 6;
const float SPATTER_HEIGHT = 0.4; // of a drop on the wall, over its radius

out vec4 target;

uniform vec4 film[FILM_SIDE * FILM_SIDE * FILM_SIDE / 4];
uniform bool is_back;
uniform float film_thickness, glass_thickness;

// How far a point is above the film's top edge.
float above_film(vec3 point)
{
    vec3 index = clamp(0.5 + 0.5 * point / half_size, 0.0, 0.9999) * float(FILM_SIDE - 1),
         share = fract(index);
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i & 1, i >> 1 & 1, i >> 2), at = ivec3(index) + corner;
        vec3 weights = mix(1.0 - share, share, vec3(corner));
        int node = (at.z * FILM_SIDE + at.y) * FILM_SIDE + at.x;
        sum += weights.x * weights.y * weights.z * film[node >> 2][node & 3];
    }
    return sum;
}

// It thickens downward as the root of the way from its edge (Jeffreys 1930), and gathers into legs.
float film_at(vec3 point, float level)
{
    vec3 place = point - liquid_up() * dot(point, liquid_up()) * 0.93;
    vec3 angles = place * mat3(TURBULENCE_WAVES[0], TURBULENCE_WAVES[1], TURBULENCE_WAVES[2]) *
                  (3.5 / surface_deviation);
    float legs = dot(sin(angles + 1.5 * sin(angles.yzx)), vec3(0.33));
    float wet = -above_film(point), drained = to_surface_frame(point).y + wet;
    wet += legs * min(0.5 * max(drained, 0.0), 0.7 * surface_deviation) - 0.05 * surface_deviation;
    return film_thickness * sqrt(clamp(wet / (3.0 * surface_deviation), 0.0, 1.0)) *
           (1.0 + 0.5 * legs) * smoothstep(0.0, 0.3 * surface_deviation, drained);
}

// The thickness of the drops that a shake has thrown on the wall.
float spatter_at(vec3 point)
{
    float size = 1.4 * bubble_cell, amount = max(foam, bubbles.x);
    vec3 place = point / size, own = hash(ivec2(floor(place.xz)) + 512 * int(floor(place.y)), seed);
    float radius = 0.42 * own.x * smoothstep(own.y, own.y + 0.4, amount);
    vec3 offset = fract(place) - 0.5 - 0.16 * (own.zxy - 0.5);
    return size * sqrt(max(radius * radius - dot(offset, offset), 0.0));
}

// What is seen through both walls of the empty part. Each turns the ray as a shell does: not at all
// face on, and ever more toward the outline.
vec3 through_walls(vec3 ray, vec3 inward)
{
    float radius = min(half_size.x, half_size.z), inner = length(cross(ray, inward));
    vec2 sines = inner * vec2(1.0, radius / (radius + glass_thickness));
    vec2 turns = asin(min(sines, 1.0)) - asin(sines / GLASS_INDEX);
    vec3 outward = normalize(ray * dot(ray, inward) - inward + 1e-6);
    return refracted_radiance(position, normalize(ray + 2.0 * (turns.x - turns.y) * outward), ray);
}

void main()
{
    find_site(position);
    vec3 ray = view_ray(position), normal = faceforward(normalize(wall_normal), ray, wall_normal);
    float level = height_above_surface(position), facing = -dot(normal, ray),
          centre_level = height_above_surface(centre_position),
          dry = antialiased_step(meniscus - level, centre_level);
    float thickness =
              film_at(centre_position, centre_level) + SPATTER_HEIGHT * spatter_at(centre_position),
          path = thickness / max(facing, 0.3);
    float edge = min(fwidth(thickness) / (length(fwidth(centre_position)) + 1e-9), 0.5) *
                 smoothstep(0.0, 2.0 * fwidth(thickness) + 1e-9, thickness);
    float windows = window_share(min(half_size.x, half_size.z));
    if (dry <= 0.0)
        discard;

    float cover = 1.0 - luminance(transmittance(absorption + turbidity + 20.0, path));
    if (is_flat) {
        target = to_target(vec4(body_color, 1.0) * 0.45 * smoothstep(0.03, 0.04, cover)) * dry;
        return;
    }
    vec4 color = vec4(body_color * (0.45 * diffuse_irradiance(liquid_up()) + glow), 1.0) *
                 min(2.4 * cover, 0.9);
    color.rgb += 0.5 * edge * top_color * diffuse_irradiance(liquid_up());
    if (glass_thickness > 0.0)
        color += vec4(reflected_radiance(reflect(ray, normal), windows), 1.0) * 0.45 *
                 fresnel(max(facing, 0.5), GLASS_INDEX);
    if (has_environment_map && has_background && is_back && glass_thickness > 0.0)
        color += vec4(through_walls(ray, normal), 1.0) * max(1.0 - color.a, 0.0);
    target = glaze_to_target(color) * dry;
}
