// What is seen in the liquid, by following the refracted ray through it. Colours are premultiplied.
#include "bottle/froth.glsl"
#include "bottle/wall.glsl"

const float SUN_FOCUS = 0.28;
const float BUBBLE_HAZE = 3.0; // 1/m, from those too small to see

uniform vec3 top_color, rim_light, absorption;
uniform float turbidity, glow, rim_power, refractive_index;

// The light that a ray has gathered, and the share of what lies further on that still gets through.
struct Passage {
    vec3 gathered, passed;
};

// Light is scattered toward the eye from all along the way, and has itself come through some
// liquid.
void pass_through(inout Passage it, float path, vec3 light)
{
    float haze = turbidity + BUBBLE_HAZE * bubbles.x;
    vec3 extinction = absorption + haze + 1e-3, passed = transmittance(extinction, path);
    vec3 source =
        haze * light * sqrt(body_color) + glow * body_color * (0.25 / unit + extinction * 0.1);
    it.gathered += it.passed * source * (1.0 - passed) / extinction;
    it.passed *= passed;
}

void stop_at(inout Passage it, vec3 light, float share)
{
    it.gathered += it.passed * share * light;
    it.passed *= 1.0 - share;
}

// A bubble's rim mirrors the light above, and its middle is clear.
void meet_bubble(inout Passage it, vec4 bubble, vec3 light)
{
    float rim = smoothstep(0.45, 0.85, bubble.y);
    vec3 shine =
        (light + glow) * sqrt(body_color) * (0.75 + 1.6 * max(bubble.z, 0.0) + 0.4 * bubble.z);
    vec3 dimmed = transmittance(0.45 * absorption + turbidity, bubble.w);
    it.gathered += it.passed * bubble.x * (0.2 + 0.8 * rim) * shine * dimmed * 0.7;
    it.passed *= 1.0 - 0.6 * bubble.x * rim * exp(-turbidity * bubble.w);
}

vec4 flat_liquid(vec3 point, vec3 normal, vec3 ray, vec3 color, float pixel)
{
    vec4 bubble = nearest_bubble(
        point, ray, min(way_to_surface(point, ray, way_out(point, ray).w, -1.0), 2.0 * unit),
        pixel);
    float lit = smoothstep(-0.12, -0.1, dot(mat3(to_world) * normal, sun_direction));
    color *= (0.62 + 0.38 * lit) * (1.0 + glow);
    color += rim_light *
             smoothstep(0.28, 0.3, rim_falloff(min(abs(dot(normal, ray)), 0.999), rim_power));
    return vec4(mix(color, foam_color, bubble.x * (0.35 + 0.65 * step(0.6, bubble.y))), 1.0);
}

// From a point where a ray from the eye enters it.
vec4 seen_in_liquid(vec3 point, vec3 normal, vec3 straight, float pixel)
{
    vec3 ray = refract(straight, normal, 1.0 / refractive_index),
         light = diffuse_irradiance(normalize(normal + liquid_up() + 1e-4));
    Passage it = Passage(vec3(0.0), vec3(1.0));
    vec4 wall = way_out(point, ray);
    float path = way_to_surface(point, ray, wall.w, -1.0);
    meet_bubble(it, nearest_bubble(point, ray, path, pixel), light);

    // The liquid is a lens, and gathers the sun's light on the side away from it.
    float gathered = smoothstep(-0.25, 0.95, -dot(mat3(to_world) * normal, sun_direction)) *
                     min(path / unit, 1.0);
    it.gathered += SUN_FOCUS * gathered * gathered * sun_light *
                   transmittance(absorption + 0.5 * turbidity, 3.2 * unit);

    // From beneath, the surface is a mirror at all but steep angles.
    if (path < wall.w) {
        pass_through(it, path, light);
        point += path * ray;
        vec3 above = surface_normal(point), out_ray = refract(ray, -above, refractive_index);
        if (foam > 0.0)
            stop_at(it, foam_color * light * 0.5 * pow(foam_pattern(point, above, pixel).x, 3.0),
                    smoothstep(0.0, 0.35, foam));
        // A ray that leaves a hollow sideways has liquid ahead of it again.
        float upward = smoothstep(0.0, 0.5, dot(out_ray, liquid_up()));
        vec3 beyond = has_background
                          ? refracted_radiance(point, normalize(out_ray + 1e-6), straight)
                          : 0.5 * light;
        stop_at(it,
                mix(beyond * transmittance(absorption, 2.0 * unit),
                    environment_radiance(mat3(to_world) * out_ray), upward),
                smoothstep(0.0, 0.4, dot(out_ray, above)));
        stop_at(it, top_color * light * 0.5, 0.15);
        ray = reflect(ray, above);
        wall = way_out(point, ray);
        path = wall.w;
    }
    pass_through(it, path, light);

    // So is the wall, where the ray would have to bend too far.
    vec3 out_ray = refract(ray, -wall.xyz, refractive_index);
    float leaves = smoothstep(0.0, 0.35, dot(out_ray, wall.xyz));
    it.passed *= mix(transmittance(absorption, 1.5 * unit), vec3(1.0), leaves);
    out_ray = normalize(mix(reflect(ray, wall.xyz), out_ray, leaves) + 1e-6);
    if (has_background)
        return vec4(it.gathered +
                        it.passed * refracted_radiance(point + path * ray, out_ray, straight),
                    1.0);

    // Blending dims all colours alike, so the rest of the tint is taken from the surroundings.
    float least = min(it.passed.r, min(it.passed.g, it.passed.b));
    return vec4(it.gathered + (it.passed - least) * 0.35 * light, 1.0 - least);
}
