// Reads the smoothed depth, the thickness and the foam. Writes the lit surface, and its depth.
#include "lighting/environment.glsl"
#include "lighting/output.glsl"
#include "sph/draw/camera.glsl"
#include "sph/draw/extinction.glsl"

const float ROUGHNESS = 0.022, RIPPLE_SLOPE = 0.04;
const float SPARKLE_SCALE = 4.3; // still finer ripples, which only break up the sun's highlight
const float MAX_REFRACTION_PATH = 14.0; // spacings
const vec3 SLOW_COLOR = vec3(0.02, 0.16, 0.6);

in vec2 screen_uv;
out vec4 target;

uniform sampler2D depths, whitewater;
uniform mat4 to_world, to_tank;
uniform vec3 tank;
uniform float refractive_index, highlight, ripples, ripple_phase;
uniform bool as_particles;

float depth_at(ivec2 pixel)
{
    return texelFetch(depths, clamp(pixel, ivec2(0), pixels - 1), 0).x;
}

// Along one axis of the picture, from whichever sides are the same surface.
vec3 tangent(ivec2 pixel, ivec2 axis, float depth)
{
    vec2 steps = vec2(depth - depth_at(pixel - axis), depth_at(pixel + axis) - depth);
    float slope = abs(steps.x - steps.y) < 0.5 * spacing ? 0.5 * (steps.x + steps.y)
                  : abs(steps.x) < abs(steps.y)          ? steps.x
                                                         : steps.y;
    slope = abs(slope) > 8.0 * spacing ? 0.0 : slope;
    return point_at(vec2(pixel + axis) + 0.5, depth + slope) - point_at(vec2(pixel) + 0.5, depth);
}

// The depths at which a pixel's ray enters and leaves the tank, and the normal of the wall that it
// enters by.
vec2 through_tank(vec2 pixel, out vec3 wall)
{
    mat4 from_eye = to_tank * to_world;
    vec3 start = (from_eye * vec4(point_at(pixel, 0.0), 1.0)).xyz,
         ray = mat3(from_eye) * ray_through(pixel);
    vec3 side = 2.0 * step(0.0, ray) - 1.0, stride = 1.0 / max(abs(ray), 1e-9);
    vec3 middle = (0.5 * tank - start) * side * stride, enters = middle - 0.5 * tank * stride,
         leaves = middle + 0.5 * tank * stride;
    float entry = max(enters.x, max(enters.y, enters.z));
    wall = normalize(-side * step(entry, enters)) * mat3(from_eye);
    return vec2(entry, min(leaves.x, min(leaves.y, leaves.z)));
}

// Waves too short for the particles to resolve, as a slope in the world.
vec3 ripple_slope(vec3 position)
{
    vec3 slope = vec3(0.0), place = position / spacing;
    for (int i = 0; i < 7; i++) {
        vec2 heading = normalize(spiral(i, 7));
        vec3 wave = vec3(heading.x, 0.6 * heading.y * heading.x, heading.y);
        float angle = dot(wave, place) * (0.33 + 0.17 * float(i)) + float(3 + i) * ripple_phase;
        slope += wave * cos(angle);
        place += wave.zxy * (1.3 * sin(angle));
    }
    return RIPPLE_SLOPE * slope;
}

// Light that the liquid scatters toward the eye has come as far again to get there.
vec4 seen_through(Site site, vec3 point, vec3 ray, vec3 normal)
{
    vec4 layer = textureLod(thickness, screen_uv, 0.0);
    float path = clamp((depth_of_scene(screen_uv) + point.z) / spacing, 0.0, layer.a);
    vec3 bend = (refract(ray, normal, 1.0 / refractive_index) - ray) * spacing *
                MAX_REFRACTION_PATH * path / (path + MAX_REFRACTION_PATH);
    vec3 behind = point + ray * spacing * layer.a;
    vec2 uv = mirror_inside(pixel_of(behind + 1.5 * bend) / vec2(pixels));
    uv = depth_of_scene(uv) < -point.z ? screen_uv : uv;
    layer = mix(layer, textureLod(thickness, uv, 0.0), 0.5);

    vec3 passed = transmittance_of(layer), light = wrapped_diffuse(site, vec3(0.0, 1.0, 0.0));
    vec3 scattered = light * turbidity / (extinction_of(layer) + 1e-6) * (1.0 - passed) * 0.5 *
                     sqrt(passed + 0.1);
    if (has_background)
        return vec4(scattered + passed * decode_radiance(bilinear_uv(background, uv)), 1.0);
    float least = min(passed.r, min(passed.g, passed.b));
    return vec4(scattered + (passed - least) * 0.25 * light, 1.0 - least);
}

void main()
{
    ivec2 pixel = ivec2(screen_uv * vec2(pixels));
    float depth = depth_at(pixel);
    vec3 wall;
    vec2 span = as_particles ? vec2(-NO_DEPTH, NO_DEPTH) : through_tank(vec2(pixel) + 0.5, wall);
    if (depth == NO_DEPTH || max(depth, span.x) > span.y)
        discard;
    vec3 point = point_at(vec2(pixel) + 0.5, max(depth, span.x)),
         ray = normalize(ray_through(vec2(pixel) + 0.5));
    vec3 normal =
        normalize(cross(tangent(pixel, ivec2(1, 0), depth), tangent(pixel, ivec2(0, 1), depth)));
    normal = depth < span.x ? wall : faceforward(normal, ray, normal);
    vec3 facing = mat3(to_world) * normal, to_eye_in_world = mat3(to_world) * -ray;
    vec3 position = (to_world * vec4(point, 1.0)).xyz;
    Site site = Site(position, host_sun_visibility(position));
    gl_FragDepth = stored_depth(projection * vec4(point, 1.0));
    if (as_particles) {
        target = to_target(vec4(mix(SLOW_COLOR, vec3(0.9), texelFetch(whitewater, pixel, 0).x) *
                                    wrapped_diffuse(site, facing) * 0.7,
                                1.0));
        return;
    }

    float blur = 0.9 * spacing * abs(focal_pixels().y) / clip_w(depth), agitation = 0.0,
          outline = 0.0;
    for (int i = 0; i < 8; i++) {
        agitation +=
            textureLod(whitewater, screen_uv + blur * spiral(i, 8) / vec2(pixels), 0.0).x / 8.0;
        outline += depth_at(pixel + ivec2(round(1.3 * spiral(i, 8)))) == NO_DEPTH ? 0.16 : 0.0;
    }
    vec3 sparkle = vec3(0.0);
    if (depth >= span.x) {
        float rippling = ripples * min(8.0 * agitation, 1.0);
        facing = normalize(facing + rippling * ripple_slope(position));
        sparkle = rippling * smoothstep(1.5, 4.0, blur) * ripple_slope(SPARKLE_SCALE * position);
        normal = facing * mat3(to_world);
    }

    float reflected = fresnel(max(dot(normal, -ray), 0.12), refractive_index),
          foam = max(agitation - 0.125, 0.0) / 0.875;
    vec4 color =
        mix(seen_through(site, point, ray, normal),
            vec4(environment_radiance(reflect(-to_eye_in_world, facing), 0.5 * ROUGHNESS), 1.0),
            reflected);
    color.rgb += highlight * highlights(site, normalize(facing + sparkle), to_eye_in_world,
                                        ROUGHNESS, refractive_index, 6.0);
    vec3 froth = 0.55 * wrapped_diffuse(site, facing) *
                 mix(transmittance_of(vec4(0.0, 0.0, 0.0, 12.0)), vec3(1.0), foam * foam);
    color = mix(color, vec4(froth, 1.0), 0.65 * foam * sqrt(foam));
    target = glaze_to_target(color) * max(1.0 - outline, 0.0);
}
