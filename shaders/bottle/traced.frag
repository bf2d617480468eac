// Reads the glass's outer faces. Writes the whole bottle, by following each ray through it.
#include "bottle/film.glsl"
#include "bottle/head.glsl"
#include "bottle/path.glsl"

const float SMOOTHEST = 0.012;
const float FAINTEST = 0.01;    // share of the light that is followed
const float BUBBLE_REACH = 5.0; // bubble cells

out vec4 target;

uniform float stopper_depth;
uniform int edge_rays;

// What a pixel's paths met that is costly to shade. Only the first of each is kept, and shaded
// after.
struct Encounter {
    vec3 point, direction, throughput;
    float extent;
};

const Encounter NOTHING = Encounter(vec3(0.0), vec3(0.0, 1.0, 0.0), vec3(0.0), -1.0);

Encounter in_liquid = NOTHING, on_foam = NOTHING;
mat2x3 wet_walls = mat2x3(0.0); // the first two, of which the later is first
int wet_wall_count = 0;
int entered = GLASS;

// The share of the light that foam stops at this boundary. `extent` is its dryness.
float meet_foam(Path before, Path after, Boundary boundary, vec3 throughput, float pixel)
{
    if (foam < 0.002 || max(before.medium, boundary.beyond) < AIR)
        return 0.0;
    float level = height_above_surface(after.point), cover, dryness;
    if (min(before.medium, boundary.beyond) == GLASS) {
        // Its top is ragged where it clings to the glass.
        float late = foam_pattern(after.point, boundary.normal, pixel).y,
              depth = foam_height * (0.85 + 0.3 * late),
              top = meniscus +
                    foam_height *
                        (0.42 + 0.08 * lumps(0.4 * to_surface_frame(after.point)).x - 0.3 * late);
        cover = smoothstep(-pixel, pixel + 0.15 * foam_height, top - level) *
                smoothstep(-1.05 * depth - pixel, -0.95 * depth, level) *
                smoothstep(0.0, 0.08, foam);
        dryness = smoothstep(-1.1, -0.2, level / (depth + 1e-9));
    } else {
        cover = smoothstep(0.0, 0.15,
                           foam_cover(after.point) -
                               foam_pattern(after.point, boundary.normal, pixel).y);
        dryness = before.medium == AIR ? 1.0 : 0.1;
    }
    if (cover > 0.0 && on_foam.extent < 0.0)
        on_foam = Encounter(after.point, boundary.normal, vec3(0.0), dryness);
    on_foam.throughput += cover * throughput;
    return cover;
}

// Returns the path as it leaves, or as it is when it has gone on long enough.
Path follow(Path path, inout RayState state, vec3 light, float pixel, float roughness)
{
    for (int i = 0; i < MAX_BOUNDARIES && path.medium != OUTSIDE; i++) {
        Boundary boundary = next_boundary(path);
        if (path.medium == LIQUID && in_liquid.extent < 0.0)
            in_liquid = Encounter(path.point, path.ray, state.throughput, boundary.distance);
        if (path.medium == LIQUID)
            integrate_medium(state, boundary.distance, light);
        else if (path.medium == GLASS)
            state.throughput *=
                transmittance(glass_absorption(), min(boundary.distance, 5.0 * glass_thickness));

        Path before = path;
        float reflected = cross_boundary(path, boundary);
        if (path.medium + before.medium == GLASS + AIR && wet_wall_count < 2) {
            wet_walls = mat2x3(path.point, wet_walls[0]);
            wet_wall_count++;
        }
        // What is reflected inside is taken to get out as it is, but for the liquid's colour.
        state.throughput *= 1.0 - meet_foam(before, path, boundary, state.throughput, pixel);
        if (reflected > FAINTEST)
            add_opaque_layer(
                state,
                environment_radiance(mat3(to_world) * reflect(before.ray, boundary.normal),
                                     2.0 * roughness) *
                    transmittance(absorption, max(in_liquid.extent, 0.0)),
                reflected);
        if (has_background && path.medium >= AIR && path.point.y > half_size.y - stopper_depth &&
            stopper_depth > 0.0)
            add_opaque_layer(
                state, 0.8 * background_at(to_clip * vec4(path.point * vec3(0.85, 1.0, 0.85), 1.0)),
                1.0);
        if (largest(state.throughput) < FAINTEST)
            break;
    }
    return path;
}

// The film on the walls, and the drops that a shake has thrown there, as a filter.
vec3 film_transmittance()
{
    float thickness = 0.0;
    for (int i = 0; i < wet_wall_count; i++) {
        vec3 wall = i == 0 ? wet_walls[0] : wet_walls[1];
        thickness += film_at(wall, 0.0) + SPATTER_HEIGHT * spatter_at(wall);
    }
    return transmittance(8.0 * (absorption + turbidity) + 60.0, thickness);
}

// The light that comes out along `ray`, where that meets the glass, but for what it encounters.
vec3 traced_radiance(vec3 point, vec3 normal, vec3 ray, vec3 light, float pixel, float roughness)
{
    Path path = Path(point, ray, OUTSIDE);
    cross_boundary(path, Boundary(0.0, normal, entered));
    RayState state = RayState(vec3(0.0), vec3(1.0));
    path = follow(path, state, light, pixel, roughness);
    vec3 beyond = has_background ? refracted_radiance(path.point, path.ray, ray, roughness)
                                 : environment_radiance(mat3(to_world) * path.ray, roughness);
    return state.radiance + state.throughput * beyond * (path.medium == OUTSIDE ? 1.0 : 0.4);
}

vec3 with_encounters(vec3 color, vec3 ray, vec3 light, float pixel, int rays)
{
    if (in_liquid.extent > 0.0) {
        RayState bubble = RayState(vec3(0.0), vec3(1.0));
        add_bubble(bubble,
                   nearest_bubble(in_liquid.point, in_liquid.direction,
                                  min(in_liquid.extent, BUBBLE_REACH * bubble_cell), pixel),
                   0.6 * light);
        color = color * bubble.throughput + in_liquid.throughput * bubble.radiance;
    }
    if (on_foam.extent >= 0.0)
        color += on_foam.throughput / float(rays) *
                 head_radiance(on_foam.point, on_foam.direction, ray, on_foam.extent, pixel);
    return color * film_transmittance();
}

// Light that is scattered inside has come by every way in, so a shadow's edge does not show there.
float sun_within()
{
    float sum = 0.0;
    for (int i = 0; i < 3; i++)
        sum += host_sun_visibility(
            (to_world * vec4(vec3(spiral(i, 3), 0.3 * float(i) - 0.6).xzy * half_size, 1.0)).xyz);
    return sum / 3.0;
}

void main()
{
    vec3 normal = normalize(wall_normal), ray = view_ray(position),
         unit_centre_normal = normalize(centre_normal);
    mat2x3 moves = mat2x3(dFdx(centre_position), dFdy(centre_position)),
           turns = mat2x3(dFdx(unit_centre_normal), dFdy(unit_centre_normal));
    float pixel = pixel_width(ray), roughness = filtered_roughness(SMOOTHEST, turns[0], turns[1]);
    entered = entered_at(position);
    float windows = window_share(min(half_size.x, half_size.z));
    site = Site((to_world * vec4(position, 1.0)).xyz, sun_within());
    vec3 light = diffuse_irradiance(normalize(normal + liquid_up() + 1e-4));

    // Paths part fastest through the outline, the corners and the base, so those get more of them.
    bool is_busy = -dot(normal, ray) < 0.42 || roughness > 0.08 ||
                   position.y < 0.5 * glass_thickness - half_size.y;
    int rays = is_busy ? edge_rays : 1;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < rays; i++) {
        vec2 offset = float(rays > 1) * 0.5 * spiral(i, rays);
        vec3 color =
            traced_radiance(position + moves * offset, facing(normal + turns * offset, ray), ray,
                            light, pixel, roughness);
        // Averaged as it will be seen, so that one bright ray does not take the pixel.
        sum += color / (1.0 + largest(color)) / float(rays);
    }
    vec3 within = with_encounters(sum / (1.0 - min(largest(sum), 0.999)), ray, light, pixel, rays);

    find_site(position);
    normal = facing(normal, ray);
    if (entered == AIR) {
        target = to_target(vec4(within, 1.0));
        return;
    }
    target = to_target(vec4(mix(within, reflected_radiance(reflect(ray, normal), windows),
                                fresnel(-dot(normal, ray), GLASS_INDEX)) +
                                highlights_on(normal, ray, roughness, GLASS_INDEX),
                            1.0));
}
