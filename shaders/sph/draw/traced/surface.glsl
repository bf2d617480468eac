// Reads the voxels, the first hits, the drops and the bubbles. Writes the lit liquid among the
// edges of the tank's glass, and its depth.
#ifdef GROUP_WIDTH
// NVIDIA would unroll the paths' loops, and the compute shader would then take 1.7 times as long.
// Other compilers ignore a pragma that they do not know.
#pragma optionNV(unroll none)
#endif
#include "sph/draw/foam.glsl"
#include "sph/draw/traced/beads.glsl"
#include "sph/draw/traced/paths.glsl"

const float ROUGHNESS = 0.012;
const float UNSEEN_BUBBLES = 0.3; // of the air in the liquid: the rest is drawn as balls
const float FORWARD_SHARE = 0.6;
const float MENISCUS_GLEAM = 0.55;
const float MOST_LACE = 0.5;
const float MENISCUS = 0.4; // the level on a wall, under which the liquid curves off it
const float CLEAR_MIDDLE = 0.75, GLINTS = 0.1;
const float WET_BAND = 2.0, WET_SHADE = 0.35; // spacings high, and the light that it takes
const int REFRACTED_SURFACES = 8, REFLECTED_SURFACES = 2;

uniform vec3 tank;
uniform sampler2D slopes;
uniform float motion_blur, least_lace;
uniform sampler2D drops; // see sph/draw/sprites/balls.glsl, as for the bubbles in `details`

// Of the mean ball in a pixel. In w is the roughness that its unseen curve amounts to.
vec4 ball_normal(vec3 sums, vec3 ray)
{
    vec2 across = sums.xy / sums.z;
    across /= max(length(across), 1.0);
    vec3 right = normalize(cross(ray, vec3(0.0, 1.0, 0.0)));
    return vec4(across.x * right + across.y * cross(right, ray) -
                    sqrt(max(1.0 - dot(across, across), 1e-3)) * ray,
                0.025 + 0.04 * (1.0 - min(sums.z, 1.0)));
}

// Its middle hardly turns a ray, which then sees what is near behind it.
float ball_cover(vec3 sums)
{
    float turns =
        max(smoothstep(0.3, 0.65, length(sums.xy) / sums.z), smoothstep(1.0, 4.0, sums.z));
    return min(sums.z, 1.0) * mix(1.0 - CLEAR_MIDDLE, 1.0, turns);
}

// The environment and the sun. What is below is near, and is in the picture.
vec3 around_ball(Site site, vec3 direction, float roughness)
{
    vec3 in_world = mat3(to_world) * direction, light = environment_radiance(in_world, roughness);
    if (has_background && in_world.y < -0.25)
        light = mix(light,
                    background_radiance(
                        uv_of((to_eye * vec4(site.point, 1.0)).xyz + 20.0 * spacing * direction)),
                    smoothstep(0.25, 0.4, -in_world.y));
    return light + refracted_sun(site, direction, roughness);
}

// What a ray sees through a ball, whose index is relative to what is around it.
vec3 through_ball(Site site, vec3 ray, vec4 normal, float index)
{
    vec3 inside = refract(ray, normal.xyz, 1.0 / index);
    float share = inside == vec3(0.0) ? 1.0
                  : index > 1.0       ? fresnel(-dot(ray, normal.xyz), index)
                                      : fresnel(-dot(inside, normal.xyz), 1.0 / index);
    // The ray leaves as it entered, mirrored in the middle of the chord.
    return mix(around_ball(site, -reflect(ray, inside), normal.w),
               around_ball(site, reflect(ray, normal.xyz), normal.w), 2.0 * share / (1.0 + share));
}

// They are seen through the surface, so it shifts them. Where they are too small or too many for
// their normals to show, they are white.
vec3 with_bubbles(vec3 color, Site site, vec3 point, vec3 ray, vec3 bend, vec3 extinction)
{
    vec2 uv = uv_of(point + spacing * bend);
    vec4 sums = textureLod(details, uv, 0.0);
    float cloud = CLOUD_DENSITY * textureLod(air, uv, 0.0).x;
    cloud *= UNSEEN_BUBBLES * smoothstep(0.0, 2.5, cloud); // a thin one is only its bubbles
    float toward_sun = max(dot(ray, mat3(to_eye) * sun_direction), 0.0), sun = site.sun;
    site.sun *=
        mix(0.15, 1.0, whitewater_shadow(uv, -point.z)) * (1.0 + 3.0 * toward_sun * toward_sun);
    // Bubbles scatter mostly forward, so a cloud keeps some of the light behind it.
    vec3 behind = FORWARD_SHARE * color, white = cloud_radiance(site);
    color = mix(behind + white * transmittance(extinction, 9.0 * spacing), color, exp(-cloud));
    if (sums.z < 0.01)
        return color;
    float path = spacing * (4.0 + 64.0 * sums.w / sums.z);
    white *= 1.3 + 2.0 * dot(sums.xy, (mat3(to_eye) * sun_direction).xy) / sums.z;
    site.sun = 0.08 * sun; // the surface has spread it
    float shown = 0.96 * smoothstep(0.15, 0.6, length(sums.xy) / sums.z);
    vec3 bubble = mix(
        white, through_ball(site, ray, ball_normal(sums.xyz, ray), 1.0 / refractive_index), shown);
    return mix(color, (1.0 - shown) * behind + bubble * transmittance(extinction, path),
               min(sums.z, 0.95));
}

Site site_at(vec3 point)
{
    vec3 position = (to_world * vec4(point, 1.0)).xyz;
    return Site(position, host_sun_visibility(position));
}

// The reflected path, and then the refracted one.
vec3 surface_radiance(Site site, vec3 point, vec3 ray, vec4 normal, vec3 extinction)
{
    vec3 glow = 0.5 * wrapped_diffuse(site, vec3(0.0, 1.0, 0.0)) * turbidity / (extinction + 1e-6);
    float share = fresnel(-dot(normal.xyz, ray), refractive_index);
    vec3 sum = vec3(0.0);
    for (float side = -1.0; side < 2.0; side += 2.0) {
        bool enters = side > 0.0;
        Path path = Path(point - side * 0.05 * voxel_size * normal.xyz,
                         enters ? refract(ray, normal.xyz, 1.0 / refractive_index)
                                : reflect(ray, normal.xyz),
                         vec3(enters ? 1.0 - share : share), side, 0.5 * normal.w);
        vec3 light = follow(path,
                            enters         ? REFRACTED_SURFACES
                            : share > 0.06 ? REFLECTED_SURFACES
                                           : 0,
                            site, extinction, glow);
        sum += enters && has_whitewater
                   ? with_bubbles(light, site, point, ray, path.direction - ray, extinction)
                   : light;
    }
    return sum;
}

vec3 with_rings(vec3 normal, vec2 pixel)
{
    float level = smoothstep(0.5, 0.9, (mat3(eye_to_tank) * normal).y);
    return normalize(normal + level * texelFetch(slopes, ivec2(pixel), 0).xyz * mat3(eye_to_tank));
}

// A solid is dark for a little way above the liquid, where waves have wet it.
Layer wet_band(vec2 pixel)
{
    float depth = depth_of_scene(pixel / vec2(pixels));
    vec3 voxel = voxel_at(point_at(pixel, min(depth, 1e6)));
    if (voxel != clamp(voxel, vec3(MARGIN + 0.5), voxel_of(tank)))
        return NO_LAYER;
    vec3 below = voxel - vec3(0.0, WET_BAND * spacing / voxel_size, 0.0);
    vec2 wets =
        smoothstep(0.05 - LEVEL, 0.4, vec2(level_at(below), level_at(0.5 * (voxel + below))));
    float wet = 0.5 * (wets.x + wets.y);
    if (wet == 0.0)
        return NO_LAYER;
    return Layer(vec4(0.0, 0.0, 0.0, WET_SHADE * wet), depth - 0.5 * spacing);
}

// The meniscus on a pane curves through every slope, finer than the voxels, so a line of it mirrors
// whatever is bright above. `flush` runs from 0 to 1 across it.
vec3 meniscus_radiance(Site site, float flush)
{
    vec3 wavers = sin(site.point / spacing * vec3(0.23, 0.41, 0.23) +
                      2.0 * sin(0.37 * site.point.yzx / spacing));
    float line = smoothstep(0.25, 0.5, flush) * (1.0 - smoothstep(0.55, 0.85, flush));
    return highlight * MENISCUS_GLEAM * line * (0.6 + 0.2 * (wavers.x + wavers.y + wavers.z)) *
           cloud_radiance(site);
}

Layer liquid_layer(vec2 pixel, vec3 ray)
{
    float depth = depth_at(ivec2(pixel));
    if (depth == NO_DEPTH)
        return NO_LAYER;
    vec2 uv = pixel / vec2(pixels);
    vec3 point = point_at(pixel, depth);
    Crossing wall, leaves;
    cross_voxels(point_at(pixel, 0.0), ray_through(pixel), wall, leaves);
    bool is_on_wall = depth < wall.along + 0.01 * spacing;
    float flush = is_on_wall ? smoothstep(0.0, MENISCUS, level_at(voxel_at(point))) : 0.0;
    vec4 normal = flush < 1.0 ? surface_normal(point) : vec4(0.0);
    normal.xyz = is_on_wall ? normalize(mix(normal.xyz, wall.normal * mat3(eye_to_tank), flush))
                            : with_ripples(with_rings(normal.xyz, pixel), point);
    normal.xyz = normalize(normal.xyz - ray * max(dot(normal.xyz, ray) + 0.02, 0.0));
    // A highlight is widened by the turn of the normal in the pixel, so that it cannot be a speck.
    normal.w = min(ROUGHNESS + 0.6 * normal.w / pixels_per_metre(depth), 0.3);

    Site site = site_at(point);
    vec3 facing = mat3(to_world) * normal.xyz;
    vec3 color =
        surface_radiance(site, point, ray, normal, extinction_of(textureLod(thickness, uv, 0.0)));
    color += highlight *
             highlights(site, facing, mat3(to_world) * -ray, normal.w, refractive_index, 20.0);
    if (is_on_wall)
        color += meniscus_radiance(site, flush);
    if (has_whitewater && !is_on_wall) {
        // The cloud under it says that it is of many particles.
        float foam =
            min(foam_and_agitation(voxel_at(point)).x, 0.4 * sqrt(textureLod(air, uv, 0.0).x));
        // The bubbles show through it, and give it its grain.
        color = mix(color, foam_radiance(site, facing),
                    MOST_LACE * lace(uv, max(foam - least_lace, 0.0) / (1.0 - least_lace)));
    }
    return Layer(vec4(color, 1.0), depth);
}

Layer ball_layer(vec2 pixel, vec3 ray, vec3 sums, float depth)
{
    if (sums.z < 0.01)
        return NO_LAYER;
    Site site = site_at(point_at(pixel, depth));
    // What is fine or fast shows the mean of its glints.
    vec3 color =
        through_ball(site, ray, ball_normal(sums, ray), refractive_index) +
        highlight * site.sun * luminance(sun_light) * GLINTS * motion_blur * max(1.0 - sums.z, 0.0);
    // A crowd of drops scatters light many times, and is white.
    color = mix(color, 1.2 * cloud_radiance(site), 0.55 * smoothstep(1.0, 3.0, sums.z));
    color *=
        transmittance(extinction_of(textureLod(thickness, pixel / vec2(pixels), 0.0)), spacing);
    return Layer(vec4(color, 1.0) * ball_cover(sums), depth);
}

// The drops in the air, or else the beads on the glass. Each drop is in front of the scene and the
// liquid, so their mean is kept in front of `nearest`.
Layer drop_layer(vec2 pixel, vec3 ray, float nearest)
{
    vec4 sums = texelFetch(drops, ivec2(pixel), 0);
    sums.w = min(depth_span.x + 0.5 * depth_span.y + length(tank) * sums.w / max(sums.z, 1e-3),
                 nearest - 0.5 * spacing);
    Pane near, far;
    find_panes(pixel, near, far);
    for (float side = 1.0; side > -2.0 && glass * condensation > 0.0 && sums.z < 0.01;
         side -= 2.0) {
        Pane pane = near;
        if (side < 0.0)
            pane = far;
        float depth = side < 0.0 ? pane.from : pane.to;
        if (is_met(pane) && near.to + glass < far.from && depth + 0.5 * spacing < nearest)
            sums = vec4(beads_on(pixel, depth, pane.normal, side, spacing), depth);
    }
    return ball_layer(pixel, ray, sums.xyz, sums.w);
}

vec4 kernel(ivec2 pixel, out vec4 depth)
{
    vec2 centre = vec2(pixel) + 0.5;
    vec3 ray = normalize(ray_through(centre));
    Layer all = liquid_layer(centre, ray);
    float nearest = min(all.depth, depth_of_scene(centre / vec2(pixels)));
    if (all.depth == NO_DEPTH)
        all = over(wet_band(centre), pane_edge(centre, false));
    all = over(pane_edge(centre, true), over(drop_layer(centre, ray, nearest), all));
    depth = vec4(all.depth);
    return all.color;
}
