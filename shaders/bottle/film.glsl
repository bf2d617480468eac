// The liquid that a shake leaves on the wall.
#include "bottle/liquid.glsl"

const int FILM_SIDE = 6;
const float SPATTER_HEIGHT = 0.4; // of a drop on the wall, over its radius

uniform vec4 film[FILM_SIDE * FILM_SIDE * FILM_SIDE / 4];
uniform float film_thickness, spatter;

// How far a point is above the film's top edge.
float above_film(vec3 point)
{
    vec3 index = clamp(0.5 + 0.5 * point / half_size, 0.0, 0.9999) * float(FILM_SIDE - 1),
         fraction = fract(index);
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i & 1, i >> 1 & 1, i >> 2), at = ivec3(index) + corner;
        vec3 weights = mix(1.0 - fraction, fraction, vec3(corner));
        int node = (at.z * FILM_SIDE + at.y) * FILM_SIDE + at.x;
        sum += weights.x * weights.y * weights.z * film[node >> 2][node & 3];
    }
    return sum;
}

// It thickens downward as the root of the way from its edge (Jeffreys 1930), and gathers into legs.
float film_at(vec3 point, float level)
{
    vec3 place = point - liquid_up() * dot(point, liquid_up()) * 0.93;
    vec3 angles = place * mat3(TURBULENCE_WAVES) * (3.5 / surface_deviation);
    float legs = dot(sin(angles + 1.5 * sin(angles.yzx)), vec3(0.33));
    float wet = -above_film(point), drained = to_surface_frame(point).y + wet;
    wet += legs * min(0.5 * max(drained, 0.0), 0.7 * surface_deviation) - 0.05 * surface_deviation;
    return film_thickness * sqrt(clamp(wet / (3.0 * surface_deviation), 0.0, 1.0)) *
           (1.0 + 0.5 * legs) * smoothstep(0.0, 0.3 * surface_deviation, drained);
}

// The thickness of the drops that a shake has thrown on the wall.
float spatter_at(vec3 point)
{
    float size = 1.4 * bubble_cell;
    vec3 place = point / size, own = hash(ivec2(floor(place.xz)) + 512 * int(floor(place.y)), seed);
    float radius = 0.42 * own.x * smoothstep(own.y, own.y + 0.4, spatter);
    vec3 offset = fract(place) - 0.5 - 0.16 * (own.zxy - 0.5);
    return size * sqrt(max(radius * radius - dot(offset, offset), 0.0));
}
