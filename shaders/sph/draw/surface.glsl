// Reads the smoothed depth, the thickness and the whitewater. Writes the lit surface among the
// edges of the tank's glass, and its depth.
#include "sph/draw/foam.glsl"
#include "sph/draw/glass.glsl"
#include "sph/draw/trace.glsl"

const float ROUGHNESS = 0.015;
const float CLOUD_DEPTH = 0.3;     // of the liquid's thickness, that the light of bubbles crosses
const float MENISCUS = 1.5;        // spacings of depth, over which it climbs the glass
const float WATERLINE_SHADE = 0.7; // of the light, that the meniscus turns away from the eye
const vec3 SLOW_COLOR = vec3(0.02, 0.16, 0.6);

uniform float highlight;
uniform bool as_particles;

vec2 screen_uv;

// Light that the liquid scatters toward the eye has come as far again to get there.
vec4 seen_through(Site site, vec3 point, vec3 ray, vec3 normal, float loose, float spread)
{
    vec4 layer = textureLod(thickness, screen_uv, 0.0);
    vec3 extinction = extinction_of(layer), light = wrapped_diffuse(site, vec3(0.0, 1.0, 0.0));
    vec4 behind = has_background ? trace(point, ray, normal, extinction, loose, spread)
                                 : vec4(0.0, 0.0, 0.0, spacing * layer.a);
    vec3 passed = transmittance(extinction, behind.w);
    vec3 scattered =
        light * turbidity / (extinction + 1e-6) * (1.0 - passed) * 0.5 * sqrt(passed + 0.1);
    if (has_background)
        return vec4(scattered + behind.rgb, 1.0);
    float least = min(passed.r, min(passed.g, passed.b));
    return vec4(scattered + (passed - least) * 0.25 * light, 1.0 - least);
}

// Clouds of bubbles in the liquid, which tints them, and single ones. They are seen through the
// surface, so it shifts them.
vec4 with_bubbles(vec4 color, Site site, vec3 point, vec3 bend)
{
    vec2 uv = uv_of(point + 2.0 * spacing * bend);
    vec4 liquid = textureLod(thickness, screen_uv, 0.0);
    float single = textureLod(details, uv, 0.0).z, path = spacing * (3.0 + CLOUD_DEPTH * liquid.a);
    vec3 light = cloud_radiance(site) * transmittance(extinction_of(liquid), path);
    color = mix(vec4(0.7 * light, 1.0), color, exp(-CLOUD_DENSITY * textureLod(air, uv, 0.0).x));
    return mix(vec4(1.1 * light, 1.0), color, exp(-single));
}

// The mean agitation within a spacing; the share of the pixel that is outside the outline; and how
// surely it is of a drop or a thread, which has empty space on most sides.
vec3 surroundings_of(ivec2 pixel, float depth)
{
    float scale = spacing * pixels_per_metre(depth);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 8; i++) {
        vec2 offset = spiral(i, 8);
        sum +=
            vec3(textureLod(agitations, screen_uv + 0.9 * scale * offset / vec2(pixels), 0.0).x,
                 depth_at(pixel + ivec2(round(1.3 * offset))) == NO_DEPTH,
                 depth_at(pixel + ivec2(2.0 * scale * normalize(offset))) > depth + 12.0 * spacing);
    }
    return vec3(sum.x / 8.0, 0.1 * sum.y, smoothstep(3.5, 5.5, sum.z));
}

Layer liquid_layer(ivec2 pixel)
{
    vec2 centre = vec2(pixel) + 0.5;
    float depth = depth_at(pixel);
    Crossing wall, leaves;
    cross_box(walls_low, walls_high, point_at(centre, 0.0), ray_through(centre), wall, leaves);
    if (depth >= min(depth_of_scene(screen_uv) + spacing, NO_DEPTH) ||
        (!as_particles && max(depth, wall.along) > leaves.along))
        return NO_LAYER;
    bool is_on_wall = !as_particles && depth < wall.along;
    vec3 point = point_at(centre, is_on_wall ? wall.along : depth),
         ray = normalize(ray_through(centre));
    vec4 normal = is_on_wall ? vec4(wall.normal * mat3(eye_to_tank), 0.0) : normal_at(pixel, depth);
    vec3 position = (to_world * vec4(point, 1.0)).xyz;
    Site site = Site(position, host_sun_visibility(position));
    if (as_particles)
        return Layer(vec4(mix(SLOW_COLOR, vec3(0.9), texelFetch(agitations, pixel, 0).x) *
                              wrapped_diffuse(site, mat3(to_world) * normal.xyz) * 0.7,
                          1.0),
                     depth);

    vec3 around = surroundings_of(pixel, depth);
    float waterline = 0.0;
    if (!is_on_wall) {
        float climb =
            glass > 0.0 ? max(1.0 - (depth - wall.along) / (MENISCUS * spacing), 0.0) : 0.0;
        waterline =
            smoothstep(0.0, 0.4, climb) * smoothstep(0.6, 0.9, (mat3(eye_to_tank) * normal.xyz).y);
        normal.xyz = normalize(rippled(normal.xyz, point, around.x) -
                               climb * wall.normal * mat3(eye_to_tank));
    }
    normal.xyz = normalize(normal.xyz - ray * max(dot(normal.xyz, ray) + 0.05, 0.0));
    vec3 facing = mat3(to_world) * normal.xyz;
    // A highlight is widened by the turn of the normal in the pixel, so that it cannot be a speck.
    float roughness = min(ROUGHNESS + 0.6 * normal.w, 0.3);
    vec4 color =
        seen_through(site, point, ray, normal.xyz, is_on_wall ? 0.0 : around.z, 0.5 * roughness);
    color.rgb *= 1.0 - WATERLINE_SHADE * waterline;
    Site shaded = Site(position, site.sun * whitewater_shadow(screen_uv, depth));
    if (has_whitewater)
        color = with_bubbles(color, shaded, point,
                             refract(ray, normal.xyz, 1.0 / refractive_index) - ray);

    color = mix(color,
                vec4(radiance_along(point, reflect(ray, normal.xyz), 0.5 * roughness, true), 1.0),
                fresnel(dot(normal.xyz, -ray), refractive_index));
    color.rgb += highlight *
                 highlights(site, facing, mat3(to_world) * -ray, roughness, refractive_index, 8.0);
    if (has_whitewater && !is_on_wall)
        color = mix(color, vec4(foam_radiance(shaded, facing), 1.0),
                    lace(screen_uv, foam_of(around.x)));
    return Layer(color * (1.0 - around.y), -point.z);
}

vec4 kernel(ivec2 pixel, out vec4 depth)
{
    vec2 centre = vec2(pixel) + 0.5;
    screen_uv = centre / vec2(pixels);
    Layer all = liquid_layer(pixel);
    if (all.depth == NO_DEPTH)
        all = pane_edge(centre, false);
    all = over(pane_edge(centre, true), all);
    depth = vec4(all.depth);
    return all.color;
}
