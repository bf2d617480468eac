// The hits of a traced path that are costly to shade: foam, bubbles, and the film on the walls.
// Only the first of each is kept, and shaded after the path has ended.
#include "bottle/film.glsl"
#include "bottle/traced/domes.glsl"
#include "bottle/traced/path.glsl"

const float RAFT = 0.3;         // so little foam is only bubbles afloat
const float BUBBLE_REACH = 5.0; // bubble cells

uniform bool has_film; // whether any of the wall is wet

struct DeferredHit {
    vec3 point, direction, throughput;
    float extent;
};

const DeferredHit NO_HIT = DeferredHit(vec3(0.0), vec3(0.0, 1.0, 0.0), vec3(0.0), -1.0);

DeferredHit liquid_hit = NO_HIT, foam_hit = NO_HIT, surface_hit = NO_HIT;
mat2x3 wet_walls = mat2x3(0.0); // the first two, of which the later is first
int wet_wall_count = 0;

// The fraction of the light that foam stops at this boundary. `extent` is its dryness.
float record_foam(Path before, Path after, Boundary boundary, vec3 throughput, float pixel)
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
                smoothstep(0.1, 0.25, foam);
        dryness = smoothstep(-1.1, -0.2, level / (depth + 1e-9));
    } else {
        cover = smoothstep(0.0, 0.15,
                           foam_cover(after.point) - RAFT -
                               foam_pattern(after.point, boundary.normal, pixel).y);
        dryness = before.medium == AIR ? 1.0 : 0.1;
    }
    if (cover > 0.0 && foam_hit.extent < 0.0)
        foam_hit = DeferredHit(after.point, boundary.normal, vec3(0.0), dryness);
    foam_hit.throughput += cover * throughput;
    return cover;
}

// Records a step of a path. Returns the fraction of its light that continues.
float record_hits(Path before, Path after, Boundary boundary, vec3 throughput, float pixel)
{
    if (after.medium + before.medium == GLASS + AIR && wet_wall_count < 2 && has_film) {
        wet_walls = mat2x3(after.point, wet_walls[0]);
        wet_wall_count++;
    }
    if (before.medium == AIR && boundary.beyond == LIQUID && surface_hit.extent < 0.0)
        surface_hit = DeferredHit(after.point, before.ray, throughput, 0.0);
    return 1.0 - record_foam(before, after, boundary, throughput, pixel);
}

// The film on the walls, and the drops that a shake has thrown there, as a filter.
vec3 film_transmittance()
{
    float thickness = 0.0;
    for (int i = 0; i < wet_wall_count; i++) {
        vec3 wall = i == 0 ? wet_walls[0] : wet_walls[1];
        thickness += film_at(wall, 0.0) + 0.3 * SPATTER_HEIGHT * spatter_at(wall);
    }
    return transmittance(8.0 * (absorption + turbidity) + 60.0, thickness);
}

// From 0 to 1: how thickly bubbles float. They come up round a jet, and gather at the wall in
// rafts.
float dome_density_at(vec3 point)
{
    vec3 place = to_surface_frame(point);
    float from_jet = distance(place.xz, plunge.xz) / surface_deviation,
          from_wall = -faces_at(point).distances.x / surface_deviation,
          rafts = smoothstep(-0.5, 0.7, lumps(0.2 * place).x);
    return min(0.5 * plunge.w * exp(-4.0 * (from_jet - 1.3) * (from_jet - 1.3)) +
                   sqrt(max(foam, 0.25 * bubbles.x)) * rafts *
                       (0.3 + foam + 4.0 * exp(-3.0 * from_wall)),
               1.2 - 0.4 * smoothstep(0.2, 0.6, foam));
}

const float FROTH_CELL = 0.7; // in bubble cells

// The fine air that a jet drives in pales the liquid where it comes up, in a ragged ring.
vec3 add_jet_froth(vec3 color, vec3 point, vec3 normal, float pixel)
{
    if (plunge.w <= 0.0)
        return color;
    vec3 place = to_surface_frame(point);
    float from_jet = distance(place.xz, plunge.xz) / surface_deviation + 0.2 * lumps(0.5 * place).x;
    float thickness = plunge.w * exp(-3.5 * (from_jet - 0.45) * (from_jet - 0.45));
    if (thickness < 0.05)
        return color;
    // Bubbles are dark in their middles, and pale where they meet. Height keeps them round on a
    // slope.
    float size = FROTH_CELL * bubble_cell;
    vec2 nearest = cell_noise(vec2(place.x, 0.4 * place.z - place.y) / (64.0 * size), 64.0, seed);
    float wall = mix(1.0 - smoothstep(0.0, 0.4, nearest.y - nearest.x), 0.45,
                     smoothstep(0.3, 0.9, pixel / size));
    return color + smoothstep(0.2, 0.9, thickness) * (0.1 + 0.6 * wall) *
                       mix(sqrt(body_color), vec3(1.0), 0.15) * foam_light(normal, 0.8);
}

// The air of a glug is a diverging lens, with little liquid left before or behind it. Its rim is a
// mirror, for the dark liquid round it.
vec3 composite_air_pocket(vec3 color, float pixel)
{
    vec4 pocket = nearest_air_pocket(liquid_hit.point, liquid_hit.direction, pixel);
    if (pocket.x <= 0.0)
        return color;
    vec3 seen = environment_radiance(
        mat3(to_world) * normalize(liquid_hit.direction + 0.9 * pocket.z * liquid_up()), 0.02);
    return mix(color,
               liquid_hit.throughput * seen *
                   transmittance(absorption + turbidity,
                                 0.3 * pocket.w + 0.004 + 0.006 * pocket.y * pocket.y),
               pocket.x * (1.0 - 0.85 * smoothstep(0.72, 0.85, pocket.y)));
}

vec3 shade_deferred_hits(vec3 color, vec3 ray, vec3 light, float pixel, int rays)
{
    if (liquid_hit.extent > 0.0) {
        RayState bubble = RayState(vec3(0.0), vec3(1.0));
        add_bubble(bubble,
                   nearest_small_bubble(liquid_hit.point, liquid_hit.direction,
                                        min(liquid_hit.extent, BUBBLE_REACH * bubble_cell), pixel),
                   0.6 * light);
        color = color * bubble.throughput + liquid_hit.throughput * bubble.radiance;
        color = composite_air_pocket(color, pixel);
    }
    if (foam_hit.extent >= 0.0)
        color += foam_hit.throughput / float(rays) *
                 head_radiance(foam_hit.point, foam_hit.direction, ray, foam_hit.extent, pixel);
    if (surface_hit.extent == 0.0 && foam + bubbles.x + plunge.w > 0.0) {
        // Domes are found on a plane, and a slope would draw them out.
        vec3 normal = surface_normal(surface_hit.point);
        float level = smoothstep(0.86, 0.96, dot(normal, liquid_up()));
        color = composite_domes(add_jet_froth(color, surface_hit.point, normal, pixel),
                                surface_hit.point, surface_hit.direction,
                                dome_density_at(surface_hit.point) * (plunge.w > 0.0 ? level : 1.0),
                                pixel);
    }
    return color * film_transmittance();
}
