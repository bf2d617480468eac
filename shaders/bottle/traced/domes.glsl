// Bubbles that float, as domes of film that stand out of the surface.
#include "bottle/traced/head.glsl"

const float DOME_CELL = 0.62; // in bubble cells, for the smaller of two sizes
const int DOME_SAMPLES = 5;

// Each cell of a grid over the surface may hold one. Where the ray that met the surface at `place`
// went through one: the normal there, and the distance from its outline, in metres, or less than 0.
vec4 find_dome(vec3 place, vec3 ray, float size, float dome_density, int salt)
{
    vec2 jitter =
        0.35 * size * sqrt(plunge.w) * sin(place.zx / surface_deviation * 2.0 + phases.xy);
    vec3 hit = vec3(place.x + jitter.x, 0.0, place.z + jitter.y) / size;
    float reach = min(0.4 / max(-ray.y, 0.05), 2.2);
    for (int i = DOME_SAMPLES - 1; i >= 0; i--) {
        vec2 cell = floor(hit.xz - ray.xz * reach * float(i) / float(DOME_SAMPLES - 1));
        vec3 own = hash(ivec2(cell), seed + salt);
        float presence = clamp(4.0 * (dome_density - fourth_random(own)), 0.0, 1.0),
              radius = presence * (0.22 + 0.28 * own.y * own.y);
        vec3 centre = vec3(cell + 0.5 + (own.xz - 0.5) * (1.0 - 2.0 * radius), -0.15 * radius).xzy;
        vec3 miss = hit - centre - ray * dot(hit - centre, ray);
        float depth = radius * radius - dot(miss, miss);
        vec3 normal = (miss - ray * sqrt(max(depth, 0.0))) / (radius + 1e-6);
        if (depth > 0.0 && normal.y > 0.15)
            return vec4(normal * mat3(to_liquid),
                        size * min(radius - length(miss), radius * (normal.y - 0.15)));
    }
    return vec4(0.0, 0.0, 0.0, -1.0);
}

// A film mirrors the room twice, from its near side and from its far one. Toward its outline and
// its foot it is thick enough to scatter.
vec3 composite_domes(vec3 color, vec3 point, vec3 ray, float dome_density, float pixel)
{
    vec3 place = to_surface_frame(point), lit = diffuse_irradiance(liquid_up());
    for (int i = 0; i < 2 * int(dome_density > 0.01); i++) {
        float size = DOME_CELL * bubble_cell * (i == 0 ? 1.0 : 2.3);
        vec4 dome = find_dome(place, mat3(to_liquid) * ray, size,
                              dome_density * (i == 0 ? 1.0 : 0.4), 5 + i);
        if (dome.w < 0.0)
            continue;
        float facing = clamp(-dot(dome.xyz, ray), 0.0, 1.0), roughness = 0.02 + 1.2 * pixel / size,
              edge = 1.0 - smoothstep(0.0, 0.07 * size + pixel, dome.w);
        vec3 mirrored = mat3(to_world) * reflect(ray, dome.xyz),
             inward = mat3(to_world) * reflect(ray, dome.xyz + 2.0 * facing * ray);
        vec3 film =
            1.6 * fresnel(facing, refractive_index) *
                (environment_radiance(mirrored, roughness) +
                 0.7 * environment_radiance(inward, roughness)) +
            0.5 * min(specular_highlights(dome.xyz, ray, 0.04 + roughness, refractive_index), 4.0);
        vec3 seen =
            mix(color * mix(sqrt(body_color), vec3(0.85), 0.5),
                0.42 * foam_color * pow(max(body_color, 0.02), vec3(0.3)) * lit, 0.08 + 0.6 * edge);
        color = mix(color, seen + film, min(dome.w / pixel, 1.0));
    }
    return color;
}
