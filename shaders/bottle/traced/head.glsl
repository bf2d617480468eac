// A head of foam, as packed bubbles.
#include "bottle/liquid.glsl"

const vec2 FOAM_CELLS = vec2(0.85, 0.3); // the two sizes, in bubble cells

// Bubbles of uneven size, pressed flat where they meet: a weighted Voronoi diagram. Returns in xyz
// the offset from the nearest centre, in its radii, and in w 0 at that centre and 1 at its wall.
vec4 packed_bubble(vec3 place, int salt, float radius_scale)
{
    vec3 nearest = vec3(9.0);
    float second = 99.0;
    for (int i = 0; i < 8; i++) {
        ivec3 cell = ivec3(floor(place - 0.5)) + ivec3(i & 1, i >> 1 & 1, i >> 2);
        vec3 own = hash(cell.xz + 512 * cell.y, seed + salt);
        float size = fourth_random(own);
        vec3 offset = (place - vec3(cell) - 0.25 - 0.5 * own) / (radius_scale * (0.4 + 0.4 * size));
        second = min(second, max(length(offset), length(nearest)));
        nearest = dot(offset, offset) < dot(nearest, nearest) ? offset : nearest;
    }
    return vec4(nearest, length(nearest) / min(second, 1.0));
}

// The head's lumps, as a tilt of its normal.
vec3 lumps(vec3 place)
{
    vec3 angles = place * mat3(TURBULENCE_WAVES) / (0.8 * bubble_cell);
    return sin(angles + 1.7 * sin(0.6 * angles.yzx)) * mat3(to_liquid);
}

// `dryness` is 0 at the head's foot. Bubbles gather in drifts, and are larger where it is wet.
vec3 head_radiance(vec3 point, vec3 normal, vec3 ray, float dryness, float pixel)
{
    vec3 place = to_surface_frame(point), tilt = lumps(place), shine = vec3(0.0);
    vec3 bumped = normalize(normal + 0.3 * tilt);
    // Bubbles stand out of the head, so from a low angle they do not foreshorten as it does.
    vec3 away = mat3(to_liquid) * (ray - normal * dot(ray, normal));
    place -= 0.68 * away * dot(away, place) * abs(dot(normal, liquid_up()));
    float brightness = 0.95 + 0.1 * tilt.y,
          coarse = smoothstep(-0.9, 0.7, 0.8 * tilt.x * tilt.z + 1.2 * (1.0 - dryness));
    for (int i = 0; i < 2; i++) {
        float size = FOAM_CELLS[1 - i] * bubble_cell,
              seen = 1.0 - smoothstep(0.25, 0.7, pixel / size);
        vec4 bubble = packed_bubble(place / size, i, i == 0 ? 1.35 : 0.3 + 0.9 * coarse);
        float inside = seen * (1.0 - smoothstep(0.93 - 2.0 * pixel / size, 1.0, bubble.w));
        vec3 offset = bubble.xyz * mat3(to_liquid), across = offset - normal * dot(offset, normal),
             dome = normalize(across + normal * sqrt(max(1.0 - bubble.w * bubble.w, 0.05)));
        // A bubble is a window on the smaller ones within, and its far wall catches the light.
        float lit = (i == 0 ? 0.68 : 0.16 + 0.42 * brightness) -
                    0.24 * dot(mat3(to_world) * across, sun_direction);
        brightness = mix(brightness, mix(lit, 1.05, pow(min(bubble.w, 1.0), 9.0)), inside);
        shine = mix(shine,
                    1.7 * fresnel(abs(dot(dome, ray)), refractive_index) *
                            environment_radiance(mat3(to_world) * reflect(ray, dome), 0.1) +
                        0.16 * site.sun * sun_light *
                            smoothstep(0.93, 0.99,
                                       dot(dome, normalize(sun_direction * mat3(to_world) - ray))),
                    inside);
    }
    vec3 color =
        foam_color * pow(max(body_color, 0.02),
                         vec3(0.4 * (1.0 - dryness) + 0.45 * max(1.0 - brightness, 0.0) + 0.06));
    return shine + color * brightness *
                       (0.34 * diffuse_irradiance(bumped) +
                        (0.1 + 0.1 * dryness) * diffuse_irradiance(liquid_up()) + 0.25 * glow);
}
