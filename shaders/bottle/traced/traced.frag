// Reads the glass's outer faces. Writes the whole bottle, by tracing each ray through it. Without
// FROTH it leaves out foam, bubbles and the film, which makes a much smaller program.
#include "bottle/traced/deferred.glsl"
#include "bottle/traced/patina.glsl"

const float MIN_ROUGHNESS = 0.012;
const float COLD_REACH = 0.035;    // metres, above the liquid
const float MIN_THROUGHPUT = 0.01; // below which a path ends

in vec2 sunlit;
out vec4 target;

uniform float cork_depth;
uniform int edge_rays;

// Returns the path as it leaves, or as it is after the last boundary allowed.
Path trace_path(Path path, inout RayState state, vec3 light, float pixel, float roughness)
{
    vec3 tint = vec3(1.0);
    for (int i = 0; i < MAX_BOUNDARIES && path.medium != OUTSIDE; i++) {
        Boundary boundary = next_boundary(path);
        if (path.medium == LIQUID && liquid_hit.extent < 0.0)
            liquid_hit = DeferredHit(path.point, path.ray, state.throughput, boundary.distance);
        if (path.medium == LIQUID) {
            integrate_medium(state, boundary.distance, light);
            tint = transmittance(absorption, liquid_hit.extent);
        } else if (path.medium == GLASS) {
            state.throughput *=
                transmittance(glass_absorption(), min(boundary.distance, 5.0 * glass_thickness));
        }

        Path before = path;
        float reflected = cross_boundary(path, boundary);
#if FROTH
        state.throughput *= record_hits(before, path, boundary, state.throughput, pixel);
#endif
        // What is reflected inside is taken to get out as it is, but for the liquid's colour.
        if (reflected > MIN_THROUGHPUT)
            add_opaque_layer(
                state,
                tint * environment_radiance(mat3(to_world) * reflect(before.ray, boundary.normal),
                                            roughness),
                reflected);
        if (has_background && path.medium >= AIR && path.point.y > half_size.y - cork_depth &&
            cork_depth > 0.0)
            add_opaque_layer(
                state, 0.8 * background_at(to_clip * vec4(path.point * vec3(0.85, 1.0, 0.85), 1.0)),
                1.0);
        if (largest(state.throughput) < MIN_THROUGHPUT)
            break;
    }
    return path;
}

// The radiance of a finished path, tone-mapped so that one bright ray cannot dominate a pixel.
vec3 path_radiance(Path path, RayState state, vec3 ray, float roughness)
{
    vec3 color = state.radiance;
    if (largest(state.throughput) >= MIN_THROUGHPUT)
        color += state.throughput * (path.medium == OUTSIDE ? 1.0 : 0.4) *
                 (has_background ? refracted_radiance(path.point, path.ray, ray, roughness)
                                 : environment_radiance(mat3(to_world) * path.ray, roughness));
    return color / (1.0 + largest(color));
}

// Paths diverge most through the outline, the corners, the base and the meniscus.
bool needs_supersampling(vec3 normal, vec3 ray, float roughness, float pixel)
{
    return -dot(normal, ray) < 0.42 || roughness > 0.08 ||
           position.y < 0.5 * glass_thickness - half_size.y ||
           abs(height_above_surface(position) - 0.3 * meniscus) < meniscus + 2.0 * pixel;
}

// The edge of a base mirrors the shadow under it, which neither the background nor the environment
// has.
float contact_shadow()
{
    float height = position.y + half_size.y + glass_thickness + base_thickness;
    return base_thickness > 0.0 ? mix(0.08, 1.0, smoothstep(0.3, 1.5, height / glass_thickness))
                                : 1.0;
}

// The meniscus is a curved prism, which gathers light from overhead into a line. That is finer than
// the traced surface.
vec3 meniscus_light(vec3 light, float pixel)
{
    float width = max(0.12 * meniscus, 0.6 * pixel),
          from_line = (height_above_surface(position) - 0.55 * meniscus) / width;
    return 0.05 * meniscus / width * exp(-from_line * from_line) * light * sqrt(sqrt(body_color));
}

void main()
{
    vec3 normal = normalize(wall_normal), ray = view_ray(position),
         unit_centre_normal = normalize(centre_normal);
    mat2x3 moves = mat2x3(dFdx(centre_position), dFdy(centre_position)),
           turns = mat2x3(dFdx(unit_centre_normal), dFdy(unit_centre_normal));
    float pixel = pixel_width(ray),
          roughness = filtered_roughness(MIN_ROUGHNESS, turns[0], turns[1]);
    // The mirror at the very outline is narrower than a pixel, and would be a dotted line.
    float min_cosine = min(1.5 * fwidth(dot(unit_centre_normal, ray)), 0.5);
    float windows = window_weight(min(half_size.x, half_size.z));
    site = Site((to_world * vec4(position, 1.0)).xyz, sunlit.x);
    vec3 light = diffuse_irradiance(normalize(normal + liquid_up() + 1e-4)), sum = vec3(0.0);

    int entered = entry_medium(position, normal),
        rays =
            edge_rays > 1 && entered == GLASS && needs_supersampling(normal, ray, roughness, pixel)
                ? edge_rays
                : 1;
    Patina patina = Patina(vec3(0.0), 0.0, 0.0);
    if (entered == GLASS)
        patina =
            patina_at(position, normal,
                      1.0 - smoothstep(0.0, COLD_REACH, height_above_surface(position)), pixel);
    Path path;
    RayState state;
    for (int i = 0; i < rays; i++) {
        vec2 offset = float(rays > 1) * 0.5 * spiral(i, rays);
        start_path(path, position + moves * offset, normalize(ray - 0.3 * patina.tilt), entered);
        state = RayState(vec3(0.0), vec3(1.0));
        path = trace_path(path, state, light, pixel, roughness);
        if (i + 1 < rays)
            sum += path_radiance(path, state, ray, roughness);
    }
    // Where neighbours' paths leave far apart, each sees a wide cone, or the glass would sparkle.
    float spread = min(0.35 * length(fwidth(path.ray)), 0.5);
    sum = (sum + path_radiance(path, state, ray, max(roughness, spread))) / float(rays);
    vec3 within = sum / (1.0 - min(largest(sum), 0.999));
#if FROTH
    within = shade_deferred_hits(within, ray, light, pixel, rays);
#endif

    site.sun = sunlit.y;
    if (entered == GLASS)
        within += meniscus_light(light, pixel);
    within = mix(within * (1.0 - 0.7 * patina.rim), 0.6 * light, min(patina.haze, 1.0));
    normal = front_facing(normal + patina.tilt, ray);
    if (entered != AIR)
        within = mix(within,
                     reflected_radiance(reflect(ray, normal), windows, roughness - MIN_ROUGHNESS),
                     fresnel(max(-dot(normal, ray), min_cosine), GLASS_INDEX)) +
                 specular_highlights(normal, ray, roughness, GLASS_INDEX);
    target = to_target(vec4(within * contact_shadow(), 1.0));
}
