// A head of foam, as packed bubbles.
#include "bottle/froth.glsl"

const vec2 FOAM_CELLS = vec2(0.62, 0.2); // the two sizes, in bubble cells

// The way from the middle of the nearest bubble, over its radius.
vec3 packed_bubble(vec3 place, int salt)
{
    vec3 nearest = vec3(9.0);
    for (int i = 0; i < 8; i++) {
        ivec3 cell = ivec3(floor(place - 0.5)) + ivec3(i & 1, i >> 1 & 1, i >> 2);
        vec3 own = hash(cell.xz + 512 * cell.y, seed + salt);
        float size = fract(91.7 * own.x + 57.3 * own.z);
        vec3 offset = (place - vec3(cell) - 0.25 - 0.5 * own) / (0.25 + 0.48 * size * size);
        nearest = dot(offset, offset) < dot(nearest, nearest) ? offset : nearest;
    }
    return nearest;
}

// `dryness` is 0 at the head's foot.
vec3 head_radiance(vec3 point, vec3 normal, vec3 ray, float dryness, float pixel)
{
    float brightness = 1.0, glint = 0.0;
    vec3 bumped = normal;
    for (int i = 0; i < 2; i++) {
        float size = FOAM_CELLS[1 - i] * bubble_cell,
              seen = 1.0 - smoothstep(0.25, 0.7, pixel / size);
        vec3 offset = packed_bubble(to_surface_frame(point) / size, i) * mat3(to_liquid);
        float inside = seen * (1.0 - smoothstep(0.85 - 2.0 * pixel / size, 1.0, length(offset)));
        vec3 dome = normalize(offset - normal * dot(offset, normal) +
                              normal * sqrt(max(1.0 - dot(offset, offset), 0.05)));
        // A bubble is a window on the shade within, and its rim is pale.
        brightness =
            mix(brightness, mix(0.62 - 0.17 * float(i), 1.05, pow(min(length(offset), 1.0), 4.0)),
                inside);
        glint =
            mix(glint,
                smoothstep(0.9, 0.98, dot(dome, normalize(sun_direction * mat3(to_world) - ray))),
                inside);
        bumped = normalize(mix(bumped, dome, 0.4 * inside));
    }
    vec3 color =
        foam_color * pow(max(body_color, 0.02),
                         vec3(0.7 * (1.0 - dryness) + 0.55 * max(1.0 - brightness, 0.0) + 0.04));
    return color * brightness *
               (0.3 * diffuse_irradiance(bumped) + 0.42 * diffuse_irradiance(liquid_up()) +
                0.25 * glow) +
           0.45 * glint * site.sun * sun_light;
}
