// Writes a tiled floor under the tank, stone around it, and the sky.
#include "studio/floor.glsl"

const float TILE_REPEATS = 2.6; // along the tank's diagonal
const vec3 STONE_COLOR = vec3(0.075, 0.085, 0.11);

uniform sampler2D paving;

void main()
{
    vec3 ray = eye_ray(), point = floor_point(ray), middle = 0.5 * (low + high);
    float size = distance(high.xz, low.xz);
    vec2 beyond = abs(point.xz - middle.xz) - (high.xz - middle.xz),
         uv = (point.xz - low.xz) / size;
    float edge = max(beyond.x, beyond.y),
          outside = clamp(0.5 + edge / (fwidth(edge) + 1e-9), 0.0, 1.0);
    vec3 tiles = 0.36 * texture(floor_texture, uv * TILE_REPEATS / tile_size).rgb;
    vec3 albedo = mix(tiles, STONE_COLOR * texture(paving, uv).rgb, outside);

    vec3 through = light_through(sunlight, to_sun, point, 0.0012);
    vec3 color = albedo * (sun_light * max(sun_direction.y, 0.0) * through +
                           sky_light * (0.6 + 0.4 * sqrt(through)));
    float haze = 1.0 - exp(-0.02 * pow(distance(point.xz, middle.xz) / size, 2.0));
    target = vec4(
        mix(color, far_light(vec3(ray.x, max(ray.y, 0.08), ray.z)), ray.y < 0.0 ? haze : 1.0), 1.0);
    gl_FragDepth = ray.y < 0.0 ? depth_of(point) : 1.0;
}
