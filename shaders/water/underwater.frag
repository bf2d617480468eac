// Reads the surface, the caustics and the scene's depth. Where a pixel's ray starts under water,
// writes what the water does along it: first what to multiply the target by, and then what to add.
#include "lighting/output.glsl"
#include "water/medium.glsl"
#include "water/scene.glsl"

const int STEPS = 48;
const float FORWARD = 0.55;   // Henyey and Greenstein's g, for the sun's light
const float MENISCUS = 3.0;   // pixels
const float SHAFT_BLUR = 2.0; // the least, in mipmap levels of the caustics

in vec4 near_point, far_point;
out vec4 target;

uniform sampler2D caustics;
uniform bool has_caustics, multiplies;

vec2 point_of(vec3 position)
{
    return to_domain(position - origin);
}

float level_at(vec3 position)
{
    vec2 point = point_of(position);
    return origin.y + ripples_at(point).z + wind_height(point, depth_at(point), 1e-6);
}

// To the scene, the surface, or the domain's edge.
float path_from(vec3 start, vec3 ray)
{
    float path = REACHES == 1 ? 1e4 : length(size) + floor_depth;
    vec4 hit = seen_below(project(refraction_matrix[0], start + ray * floor_depth));
    if (hit.w > 0.0)
        path = min(path, distance(hit.xyz, start));
    else if (!has_refraction_depth && ray.y < 0.0)
        path = min(path, max(start.y - origin.y + floor_depth, 0.0) / -ray.y);
    if (ray.y <= 0.0)
        return path;
    float rise = level_at(start) - start.y;
    rise = mix(rise, level_at(start + ray * rise / max(ray.y, 0.05)) - start.y,
               smoothstep(0.1, 0.5, ray.y));
    return min(path, max(rise, 0.0) / ray.y);
}

// The sun's light is gathered into shafts, which are the caustics seen from the side. The samples
// are spaced so that each stands for as much of the scattered light.
vec3 scattered_in(vec3 start, vec3 ray, float path, float level)
{
    vec3 beam = refract(-sun_direction, UP, 1.0 / refractive_index);
    float phase = (1.0 - FORWARD * FORWARD) /
                  pow(1.0 + FORWARD * FORWARD + 2.0 * FORWARD * dot(ray, beam), 1.5);
    vec3 sun = level_sun_irradiance() * mix(1.0, phase, 0.5), sum = vec3(0.0);
    float whole = 1.0 - exp(-turbidity * path);
    // Each sample is as wide as the gap to the next, so that they need no jitter.
    vec2 stride =
        (point_of(start + ray - beam * ray.y / min(beam.y, -0.1)) - point_of(start)) / size;
    float first_gap = length(stride * vec2(textureSize(caustics, 0))) * whole /
                      ((turbidity + 1e-9) * float(STEPS));
    for (int i = 0; i < STEPS; i++) {
        float left = 1.0 - 0.999 * whole * (float(i) + 0.5) / float(STEPS);
        float along = -log(left) / (turbidity + 1e-9);
        float blur = max(log2(first_gap / left + 1e-9), SHAFT_BLUR);
        vec3 position = start + along * ray;
        float depth = max(level - position.y, 0.0);
        vec2 uv = point_of(position + beam * depth / min(beam.y, -0.1)) / size;
        vec3 shaft = has_caustics && uv == clamp(uv, 0.0, 1.0) ? textureLod(caustics, uv, blur).rgb
                                                               : vec3(1.0);
        sum += (sky_light + sun * shaft * shaft) * transmittance(absorption, 0.5 * depth);
    }
    return water_color * whole * sum / float(STEPS);
}

void main()
{
    vec3 start = near_point.xyz / near_point.w,
         ray = normalize(far_point.xyz / far_point.w - start);
    vec2 point = point_of(start);
    float level = level_at(start), under = (level - start.y) / (fwidth(start.y) + 1e-9);
    bool is_wet = depth_at(point) > 0.0 && (REACHES == 1 || inside_by(point) >= 0.0);
    if (!is_wet || under < -MENISCUS)
        discard;

    float cover = clamp(under + 0.5, 0.0, 1.0), path = path_from(start, ray);
    if (multiplies) {
        float meniscus = 0.6 * (1.0 - smoothstep(0.0, MENISCUS, abs(under)));
        target = filter_to_target(
            mix(vec3(1.0), transmittance(absorption + turbidity, path), cover) * (1.0 - meniscus));
    } else {
        float opacity = 1.0 - exp(-turbidity * path);
        target =
            vec4(to_target(vec4(scattered_in(start, ray, path, level), opacity)).rgb * cover, 0.0);
    }
}
