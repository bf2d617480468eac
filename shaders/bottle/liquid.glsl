// What is seen in the liquid, by following the refracted ray through it. Colours are premultiplied.
#include "bottle/froth.glsl"
#include "bottle/sdf.glsl"

const float SUN_FOCUS = 0.28;
const float BUBBLE_HAZE = 3.0; // 1/m, from those too small to see

uniform vec3 top_color, rim_light, absorption;
uniform float turbidity, glow, rim_power, refractive_index;

// The radiance accumulated along a ray, and the transmittance so far.
struct RayState {
    vec3 radiance, throughput;
};

// Beer-Lambert extinction, with single scattering and emission along the path.
void integrate_medium(inout RayState state, float path, vec3 light)
{
    float haze = turbidity + BUBBLE_HAZE * bubbles.x;
    vec3 extinction = absorption + haze + 1e-3, throughput = transmittance(extinction, path);
    vec3 source = haze * light * sqrt(body_color) +
                  glow * body_color * (0.25 / surface_deviation + extinction * 0.1);
    state.radiance += state.throughput * source * (1.0 - throughput) / extinction;
    state.throughput *= throughput;
}

void add_opaque_layer(inout RayState state, vec3 light, float fraction)
{
    state.radiance += state.throughput * fraction * light;
    state.throughput *= 1.0 - fraction;
}

// A bubble's rim mirrors the light above, and its middle is clear.
void add_bubble(inout RayState state, vec4 bubble, vec3 light)
{
    float rim = smoothstep(0.45, 0.85, bubble.y);
    vec3 shine =
        (light + glow) * sqrt(body_color) * (0.75 + 1.6 * max(bubble.z, 0.0) + 0.4 * bubble.z);
    vec3 dimmed = transmittance(0.45 * absorption + turbidity, bubble.w);
    state.radiance += state.throughput * bubble.x * (0.2 + 0.8 * rim) * shine * dimmed * 0.7;
    state.throughput *= 1.0 - 0.6 * bubble.x * rim * exp(-turbidity * bubble.w);
}

vec4 flat_liquid(vec3 point, vec3 normal, vec3 ray, vec3 color, float pixel)
{
    vec4 bubble =
        nearest_bubble(point, ray,
                       min(march_to_surface(point, ray, march_to_wall(point, ray).w, -1.0),
                           2.0 * surface_deviation),
                       pixel);
    float lit = smoothstep(-0.12, -0.1, dot(mat3(to_world) * normal, sun_direction));
    color *= (0.62 + 0.38 * lit) * (1.0 + glow);
    color += rim_light *
             smoothstep(0.28, 0.3, rim_falloff(min(abs(dot(normal, ray)), 0.999), rim_power));
    return vec4(mix(color, foam_color, bubble.x * (0.35 + 0.65 * step(0.6, bubble.y))), 1.0);
}

// `point` is where the view ray enters the liquid.
vec4 trace_liquid(vec3 point, vec3 normal, vec3 straight, float pixel)
{
    vec3 ray = refract(straight, normal, 1.0 / refractive_index),
         light = diffuse_irradiance(normalize(normal + liquid_up() + 1e-4));
    RayState state = RayState(vec3(0.0), vec3(1.0));
    vec4 wall = march_to_wall(point, ray);
    float path = march_to_surface(point, ray, wall.w, -1.0);
    add_bubble(state, nearest_bubble(point, ray, path, pixel), light);

    // The liquid is a lens, and gathers the sun's light on the side away from it. A clear one has
    // nothing to show it on, but needs the glow under a plain sky.
    float focus = smoothstep(-0.25, 0.95, -dot(mat3(to_world) * normal, sun_direction)) *
                  min(path / surface_deviation, 1.0);
    state.radiance += (has_environment_map ? 1.0 - exp(-turbidity * surface_deviation) : 1.0) *
                      SUN_FOCUS * focus * focus * site.sun * sun_light *
                      transmittance(absorption + 0.5 * turbidity, 3.2 * surface_deviation);

    // From beneath, the surface has total internal reflection at all but steep angles.
    if (path < wall.w) {
        integrate_medium(state, path, light);
        point += path * ray;
        vec3 above = surface_normal(point), out_ray = refract(ray, -above, refractive_index);
        if (foam > 0.0)
            add_opaque_layer(
                state, foam_color * light * 0.5 * pow(foam_pattern(point, above, pixel).x, 3.0),
                smoothstep(0.0, 0.35, foam));
        // A ray that leaves a hollow sideways has liquid ahead of it again.
        float upward = smoothstep(0.0, 0.5, dot(out_ray, liquid_up()));
        vec3 beyond = has_background ? refracted_radiance(point, normalize(out_ray + 1e-6),
                                                          straight, MIRROR_BLUR)
                                     : 0.5 * light;
        add_opaque_layer(state,
                         mix(beyond * transmittance(absorption, 2.0 * surface_deviation),
                             environment_radiance(mat3(to_world) * out_ray, MIRROR_BLUR), upward),
                         smoothstep(0.0, 0.4, dot(out_ray, above)));
        add_opaque_layer(state, top_color * light * 0.5, 0.15);
        ray = reflect(ray, above);
        wall = march_to_wall(point, ray);
        path = wall.w;
    }
    integrate_medium(state, path, light);

    // Total internal reflection at the wall.
    vec3 out_ray = refract(ray, -wall.xyz, refractive_index);
    float leaves = smoothstep(0.0, 0.35, dot(out_ray, wall.xyz));
    state.throughput *= mix(transmittance(absorption, 1.5 * surface_deviation), vec3(1.0), leaves);
    out_ray = normalize(mix(reflect(ray, wall.xyz), out_ray, leaves) + 1e-6);
    if (has_background)
        return vec4(state.radiance + state.throughput * refracted_radiance(point + path * ray,
                                                                           out_ray, straight,
                                                                           MIRROR_BLUR),
                    1.0);

    // Blending dims all colours alike, so the rest of the tint is taken from the surroundings.
    float minimum = smallest(state.throughput);
    return vec4(state.radiance + (state.throughput - minimum) * 0.35 * light, 1.0 - minimum);
}
