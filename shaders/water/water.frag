// Reads the surface, the dye and the host's two pictures. Writes the colour of the water: from
// above, or with UNDERSIDE from below.
#define PER_PIXEL
#include "lighting/output.glsl"
#include "lighting/sun_shadow.glsl"
#include "water/dye_layers.glsl"
#include "water/hulls.glsl"
#include "water/underside.glsl"
#include "water/whitewater/boil.glsl"
#include "water/whitewater/foam.glsl"

const int REFRACTIVE = 0, SIMPLE = 2;
const float MAX_GLINT = 30.0;
const float MAX_SPECULAR = 5.0, SPECULAR_KNEE = 40.0, GLOW_ROUGHNESS = 0.04;
const float FOAM_ALBEDO = 0.9;
const float CHURN_BUMPS = 3.0; // how much rougher broken water is
const float SHEET_GLEAM =
    2.5; // what the back and the folds of a falling sheet reflect, over its front
const float TRICKLE = 0.02;            // m^2/s
const float GUST_TILES = 0.3;          // to a tile of the longest wind waves
const float LANE_TILES = 0.11;         // to one of those
const vec2 LIGHT_AIR = vec2(3.0, 8.0); // rad/m: the peak wavenumbers between which lanes begin

in vec4 surface_point;
out vec4 target;

uniform vec4 eye; // w is 0 for a parallel projection
uniform vec3 tint, horizon_color, rim_light, fog_color;
uniform float shore_softness, rim_power, fog_density, highlight, roughness, meniscus;
uniform sampler2D mask;
uniform bool has_mask;
uniform bool has_sunlight; // it then takes the shadow map's sampler

// The light that comes up to the surface from within, and the depth that it came from.
Bottom from_within(vec3 position, vec3 normal, vec3 to_eye, vec3 irradiance, float depth)
{
    vec3 ray = refract(-to_eye, normal, 1.0 / refractive_index);
    Bottom within = Bottom(water_color * irradiance, depth);
    if (MODE == REFRACTIVE) {
        Bottom bottom = refracted_light(position, normal, to_eye, depth);
        float path = bottom.depth / max(-ray.y, 0.1);
        within = Bottom(through_water(bottom.light * tint, path, irradiance), bottom.depth);
    }
#if ABSORB
    within.light = through_dye(within.light, surface_point.xy, ray, within.depth, irradiance);
#endif
    return within;
}

// A small, hot core in a soft glow, as a lens or an eye sees the sun on water.
float sun_specular(vec3 normal, vec3 to_eye, float spread)
{
    float core = beckmann_specular(normal, to_eye, sun_direction, spread, refractive_index);
    float glow = beckmann_specular(normal, to_eye, sun_direction, 3.0 * spread + GLOW_ROUGHNESS,
                                   refractive_index);
    if (has_environment_map) // a renderer that has one has a bloom of its own, or does without
        return MAX_GLINT * core / (core + MAX_GLINT) + 0.01 * glow;
    return MAX_SPECULAR * core / (core + SPECULAR_KNEE) + 0.1 * glow;
}

bool is_left_out(vec2 point, float depth)
{
    bool is_masked = has_mask && inside_by(point) >= 0.0 && bilinear_uv(mask, point / size).r > 0.5;
    return depth <= 0.0 || is_masked ||
           is_in_hull(point.x * axes[0] + point.y * axes[1] + vec3(0.0, surface_point.z, 0.0));
}

// Patches where the wind ruffles the water more, or less: what scales the slopes of each cascade. A
// light air raises only waves that die at once, so it leaves whole lanes glassy.
vec3 gusts_at(vec2 point)
{
#if WIND
    vec2 uv = to_wind(point + followed) * wind_frames[0].z * GUST_TILES * vec2(0.5, 1.0);
    float gust = 0.06 + 1.8 * smoothstep(0.4, 0.68, textureLod(foam_pattern, uv, 1.0).g);
    float is_light = smoothstep(LIGHT_AIR.x, LIGHT_AIR.y, wind_frames[0].w);
    float lane =
        0.22 + 1.5 * smoothstep(0.46, 0.66, textureLod(foam_pattern, LANE_TILES * uv.yx, 1.0).g);
    return vec3(1.0, sqrt(gust), gust) * mix(1.0, lane, is_light);
#else
    return vec3(0.0);
#endif
}

struct Shading {
    vec2 point;
    vec3 position, normal, to_eye;
    float eye_distance, roughness, depth;
    vec3 sun, irradiance;
};

// From 1 against something that stands in the water and faces the eye, to 0 in the open.
float meniscus_at(Shading at)
{
    if (MODE != REFRACTIVE || meniscus <= 0.0)
        return 0.0;
    vec4 hit = seen_below(project(refraction_matrix[0], at.position));
    return hit.w > 0.0 ? exp(-distance(hit.xz, at.position.xz) / meniscus) : 0.0;
}

vec3 topside_radiance(Shading at, vec4 ripple, Foam foam, float froth, float steep)
{
    // A slope that faces away would be hidden by the crest before it.
    vec3 to_eye = at.to_eye,
         normal = normalize(at.normal + to_eye * max(0.5 * to_eye.y - dot(at.normal, to_eye), 0.0));
    float climb = meniscus_at(at);
    normal = normalize(normal + climb * vec3(to_eye.x, 0.0, to_eye.z));
    float facing = clamp(dot(normal, to_eye), 0.0, 1.0);
    vec3 irradiance = at.irradiance + at.sun * lambert(normal, sun_direction);
    Bottom within = from_within(at.position, normal, to_eye, irradiance, at.depth);
    // Under foam the water is milky with bubbles.
    within.light = mix(within.light, 0.3 * irradiance * transmittance(absorption, 0.25),
                       foam.bubbles * (1.0 - exp(-8.0 * at.depth)));
    vec3 reflected = MODE == SIMPLE ? fog_radiance(-to_eye, horizon_color)
                                    : reflected_radiance(at.point, ripple.z, normal, to_eye,
                                                         at.eye_distance, at.roughness);

    reflected =
        mix(reflected, 0.55 * irradiance + 0.35 * at.irradiance,
            white_water_along(at.point, ripple.z, reflect(-to_eye, normal), at.eye_distance));
    vec3 color = mix(within.light, reflected,
                     min((1.0 + SHEET_GLEAM * steep) * fresnel(facing, refractive_index), 1.0));
    // A meniscus is a prism: dark at its foot, and at its lip bright with the sky.
    color = color * (1.0 - 0.6 * sqrt(climb)) + 0.8 * climb * climb * irradiance;
    color += rim_light * rim_falloff(facing, rim_power) *
             (has_environment_map ? luminance(sky_light) : 1.0);
    vec3 glints =
        highlight * (at.sun * sun_specular(normal, to_eye, at.roughness) +
                     point_specular(at.position, normal, to_eye, at.roughness, refractive_index));

    float sunlit = max(mix(dot(normal, sun_direction), 1.0, 0.35 * froth), 0.0);
    color = mix(color + glints,
                FOAM_ALBEDO * foam.brightness * (at.irradiance + at.sun * sunlit) + froth * glints,
                foam.cover);
    // Behind a fall the rock is as high as the water, so there its own depth says how thin it is.
    if (shore_softness > 0.0)
        color = mix(within.light, color,
                    smoothstep(0.0, shore_softness, mix(within.depth, at.depth, steep)));
#if ADD
    color += dye_at(at.point).rgb;
#endif
    return apply_fog(color, fog_radiance(-to_eye, fog_color), fog_density * at.eye_distance);
}

void main()
{
    Shading at;
    at.point = surface_point.xy;
    at.position = to_world(at.point, surface_point.z);
    at.to_eye = eye.xyz - at.position * eye.w;
    at.eye_distance = eye.w > 0.0 ? length(at.to_eye) : max(size.x, size.y);
    at.to_eye = normalize(at.to_eye);

    vec2 across = dFdx(at.point), up = dFdy(at.point);
    vec4 ripple = ripples_at(at.point);
    FlowMap flow_map = flow_map_at(at.point);
    float depth = depth_within(at.point, surface_point.w);
    // Far enough from the shore, no neighbour needs this pixel for a derivative.
    if (BED == 1 && depth < -3.0 * fwidth(depth))
        discard;
    vec3 wind = wind_slope(at.point, depth, gusts_at(at.point), across, up);
    at.depth = max(depth, 0.0);
    float churn = churn_at(at.point);
    at.normal = normal_of(ripple.xy + wind.xy +
                          (1.0 + CHURN_BUMPS * max(churn, float(BED) * sqrt(ripple.w))) *
                              bump_slope(flow_map, across, up));
    at.roughness =
        filtered_roughness(sqrt(roughness * roughness + wind.z), dFdx(at.normal), dFdy(at.normal));
    at.sun = sun_light * (has_sunlight ? bilinear_uv(sun_shadow, at.point / size).r
                                       : host_sun_visibility(at.position));
    at.irradiance = sky_light + point_irradiance(at.position, UP, 0.0);

    float steep = float(BED) * smoothstep(0.3, 1.2, length(ripple.xy));
    // A trickle down a rock takes in no air.
    ripple.w *= mix(1.0, smoothstep(0.0, TRICKLE, at.depth * length(current_at(at.point))), steep);
    // A fall is glassy at its lip, and whitens as it takes in air. A mound of foam is no fall.
    steep *= 1.0 - 0.8 * smoothstep(0.75, 1.0, ripple.w);
    float froth = churn * mix(0.75 * ripple.w * ripple.w, 0.05 + 0.6 * ripple.w, steep);
    if (BED == 1 && ripple.w > 0.05)
        froth = max(froth, (1.0 - 0.8 * steep) * sqrt(ripple.w) * smoothstep(0.05, 0.3, ripple.w) *
                               churn_upstream(at.point));
    // Thick foam stays white water while it moves fast, or while air is still rising from depth.
    froth = max(froth, (0.8 - 0.3 * steep) * float(BED) * pow(ripple.w + 1e-9, 4.0) *
                           max(smoothstep(0.5, 1.3, length(current_at(at.point))),
                               smoothstep(0.6, 1.4, at.depth)));
    // In deep water it is a hull that churns, and its bow wave breaks at once.
    froth = max(froth, 0.9 * sqrt(churn) * smoothstep(0.6, 1.4, at.depth));
    Foam foam = foam_at(ripple.w, froth, vec3(at.point + followed, surface_point.z),
                        current_at(at.point), flow_map, across, up);
    at.normal = normalize(at.normal + (normal_of(foam.slope) - UP));
    // Last, since the derivatives above need the neighbours.
    if (is_left_out(at.point, depth))
        discard;

#if UNDERSIDE
    vec3 irradiance = at.irradiance + at.sun * max(sun_direction.y, 0.0);
    vec3 color = underside_radiance(at.point, at.position, at.normal, at.to_eye, at.roughness,
                                    at.depth, irradiance);
    color = mix(color, 0.5 * irradiance, foam.cover);
#else
    vec3 color = topside_radiance(at, ripple, foam, froth, steep);
#endif
    target = to_target(vec4(color, 1.0));
}
