// Reads the vessel's back faces. Where the ray to one has gone down through the surface, writes the
// surface at that point, with its own normal and depth.
#include "bottle/liquid.glsl"
#include "common/depth.glsl"

const float TOP_TINT = 0.1; // of the top's own colour, over what is seen through it

out vec4 target;

vec4 shade_surface(vec3 point, vec3 ray, float pixel)
{
    find_site(point);
    vec4 wall = sample_sdf(point);
    vec3 normal = surface_normal(point);
    float climb = meniscus > 0.0 ? exp(min(wall.w, 0.0) / (1.5 * meniscus)) : 0.0;
    normal = normalize(normal - 0.9 * climb * (wall.xyz - normal * dot(wall.xyz, normal)));
    normal = bend_toward_eye(normal, ray, 0.03);

    vec4 color = vec4(top_color * (1.0 + glow), 1.0);
    if (!is_flat) {
        color = trace_liquid(point, normal, ray, pixel);
        color = mix(color, vec4(top_color * (0.6 * diffuse_irradiance(normal) + 0.5 * glow), 1.0),
                    TOP_TINT + 0.3 * climb);
        color = mix(color,
                    vec4(reflected_radiance(reflect(ray, normal), 0.4 * (1.0 - climb)) *
                             mix(top_color, vec3(1.0), 0.5),
                         1.0),
                    0.8 * fresnel(-dot(normal, ray), refractive_index));
        color.rgb += (1.0 - climb) * specular_highlights(normal, ray, 0.07, refractive_index);
    }
    if (foam > 0.0) {
        // The last of it clings to the wall.
        vec2 pattern = foam_pattern(point, normal, pixel);
        float cover = 1.25 * foam +
                      0.55 * sqrt(foam) * exp(min(wall.w, 0.0) / (0.35 * surface_deviation)) -
                      (is_flat ? 0.5 : pattern.y);
        color = mix(color, vec4(foam_light(normal, pattern.x) + 0.25 * glow * body_color, 1.0),
                    smoothstep(0.0, is_flat ? 0.02 : 0.4, cover));
    }
    return color;
}

void main()
{
    vec3 ray = view_ray(position);
    float level = height_above_surface(position), pixel = pixel_width(ray);
    float centre_level = height_above_surface(centre_position);
    float coverage = antialiased_step(level - meniscus, centre_level);
    if (to_surface_frame(position).y > wave_amplitude + meniscus + pixel &&
        dot(ray, liquid_up()) <= 0.0)
        discard;

    float span = march_to_wall(position, -ray).w;
    vec3 entry = position - span * ray;
    float depth_at_entry = -height_above_surface(entry);
    if (depth_at_entry > 0.25 * cell_size)
        discard; // the front faces hide it
    float along = depth_at_entry > 0.0 ? 0.0 : march_to_surface(entry, ray, span, 1.0);
    coverage = along < span && depth_at_entry <= 0.0 ? 1.0 : coverage;
    if (coverage <= 0.0)
        discard;

    // The traced wall is not quite the mesh, so the point is kept from standing in front of that.
    vec3 point = entry + along * ray;
    gl_FragDepth =
        stored_depth(to_clip * vec4(entry + min(max(along, cell_size), span) * ray, 1.0));
    target = glaze_to_target(shade_surface(point, ray, pixel)) * coverage;
}
