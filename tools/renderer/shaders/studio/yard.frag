// Writes the tank's tiled floor, the stone that it stands on, and the sky.
#include "studio/floor.glsl"

const float TILE_REPEATS = 2.6; // along the tank's diagonal
const vec3 STONE_COLOR = vec3(0.075, 0.085, 0.11);

uniform sampler2D paving;
uniform mat4 to_tank;
uniform vec3 tank;

// How much of the tank's floor is in a ray's way, and the point of it there, in both frames.
float meet_tank_floor(vec3 origin, vec3 ray, out vec3 point, out vec2 place)
{
    vec3 start = (to_tank * vec4(origin, 1.0)).xyz, along = mat3(to_tank) * ray;
    float travel = -start.y / (abs(along.y) < 1e-6 ? 1e-6 : along.y);
    point = origin + travel * ray;
    place = start.xz + travel * along.xz;
    vec2 beyond = abs(place - 0.5 * tank.xz) - 0.5 * tank.xz;
    float edge = max(beyond.x, beyond.y),
          cover = clamp(0.5 - edge / (fwidth(edge) + 1e-9), 0.0, 1.0);
    return travel > 1e-3 * tank.x && edge < 0.02 * tank.x ? cover : 0.0;
}

void main()
{
    vec3 ray = eye_ray(), point = floor_point(ray), middle = 0.5 * (low + high), on_tiles;
    vec2 place;
    float size = length(tank.xz),
          tiled = meet_tank_floor(eye_to_world[3].xyz, ray, on_tiles, place);
    vec3 tiles = 0.36 * texture(floor_texture, place * TILE_REPEATS / (size * tile_scale)).rgb;
    vec3 albedo = mix(STONE_COLOR * texture(paving, point.xz / size).rgb, tiles, tiled);
    point = tiled > 0.5 ? on_tiles : point;
    bool is_sky = ray.y >= 0.0 && tiled <= 0.5;

    vec3 through = light_through(sunlight, to_sun, point, 0.0012);
    through *= 1.0 - (1.0 - tiled) * meet_tank_floor(point, sun_direction, on_tiles, place);
    vec3 color = albedo * (sun_light * max(sun_direction.y, 0.0) * through +
                           sky_light * (0.6 + 0.4 * sqrt(through)));
    float haze =
        1.0 - exp(-0.02 * pow(distance(point.xz, middle.xz) / distance(high.xz, low.xz), 2.0));
    target = vec4(
        mix(color, environment_radiance(vec3(ray.x, max(ray.y, 0.08), ray.z)), is_sky ? 1.0 : haze),
        1.0);
    gl_FragDepth = is_sky ? 1.0 : depth_of(point);
}
