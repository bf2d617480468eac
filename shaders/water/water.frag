// Reads the surface, the dye and the host's two pictures. Writes the colour of the water.
#define PER_PIXEL
#include "lighting/brdf.glsl"
#include "lighting/lights.glsl"
#include "lighting/medium.glsl"
#include "lighting/output.glsl"
#include "water/dye.glsl"
#include "water/hulls.glsl"
#include "water/scene.glsl"

const int REFRACTIVE = 0, SIMPLE = 2;
const int DYE_LAYERS = 5;
const float MAX_SPECULAR = 5.0, SPECULAR_KNEE = 40.0, GLOW_ROUGHNESS = 0.04;
const float FOAM_TILES = 3.0;   // to a tile of the second bumps
const float CLUMP_TILES = 0.45; // to a tile of the foam
const float FOAM_ALBEDO = 0.9;
const float GUST_TILES = 0.13; // to a tile of the longest wind waves

in vec3 surface_point;
out vec4 target;

uniform vec4 eye; // w is 0 for a parallel projection
uniform vec3 tint, absorption, water_color, horizon_color, rim_light, fog_color;
uniform float turbidity, shore_softness, rim_power, fog_density, highlight, roughness, dye_depth;
uniform sampler2D sunlight, mask, foam_pattern;
uniform bool has_sunlight, has_mask;

// `behind` as seen through the dye, which is a few sheets along the ray. Thin dye keeps to the top
// ones, so dense dye seems to sink.
vec3 through_dye(vec3 behind, vec2 point, vec3 ray, float depth, vec3 irradiance)
{
    // It is brighter on the side that faces the sun, and where the floor sends more light up into
    // it.
    float here = dye_at(point).a,
          sunward = dye_at(point + 0.25 * dye_depth * to_domain(sun_direction)).a;
    vec3 light = irradiance * (0.55 + 0.8 * (here - sunward) / (0.6 + here + sunward)) +
                 2.4 * luminance(behind);

    vec2 drift = to_domain(ray) / max(-ray.y, 0.1) * min(dye_depth, depth);
    for (int i = DYE_LAYERS - 1; i >= 0; i--) {
        float down = float(i) / float(DYE_LAYERS - 1);
        vec4 sheet = dye_at(point + drift * down * down);
        // And it shades itself, toward a deeper tone of its own colour.
        vec3 shade = exp(-0.15 * dye_absorption(sheet) - 0.4 * sheet.a);
        sheet *=
            (1.4 - 0.8 * down) / float(DYE_LAYERS) * smoothstep(-0.3, 0.01, sheet.a - 0.6 * down);
        vec3 extinction = dye_absorption(sheet) + DYE_SCATTERING * sheet.a + 1e-6;
        behind =
            mix(light * shade * DYE_SCATTERING * sheet.rgb / extinction, behind, exp(-extinction));
    }
    return behind;
}

// The light that comes up to the surface from within, and the depth that it came from.
Bottom from_within(vec3 position, vec3 normal, vec3 to_eye, vec3 irradiance, float depth)
{
    vec3 ray = refract(-to_eye, normal, 1.0 / refractive_index);
    Bottom within = Bottom(water_color * irradiance, depth);
    if (MODE == REFRACTIVE) {
        Bottom bottom = refracted_light(position, normal, to_eye, depth);
        float path = bottom.depth / max(-ray.y, 0.1);
        vec3 passed = bottom.light * tint * transmittance(absorption, path);
        within = Bottom(mix(within.light, passed, exp(-turbidity * path)), bottom.depth);
    }
#if ABSORB
    within.light = through_dye(within.light, surface_point.xy, ray, within.depth, irradiance);
#endif
    return within;
}

// How much of the surface foam covers, and how bright it is. `froth`, from 0 to 1, gathers the lace
// into clumps of white water.
vec2 foam_at(float amount, float froth, FlowMap flow_map)
{
#if FOAM
    float tiles = FOAM_TILES * bump_frame[1].z;
    vec2 needed = vec2(texture(foam_pattern, flow_map.first * tiles).r,
                       texture(foam_pattern, flow_map.second * tiles).r);
    vec2 shares = flow_map.weight * flow_map.weight;
    float clump = 0.0;
#if BED
    clump = dot(vec2(texture(foam_pattern, flow_map.first * tiles * CLUMP_TILES).g,
                     texture(foam_pattern, flow_map.second * tiles * CLUMP_TILES).g) -
                    0.5,
                flow_map.weight);
    amount = max(amount, froth) * (1.0 + 2.2 * clump);
#endif
    vec2 cover = smoothstep(needed, needed + (BED == 1 ? 0.6 : 0.4) + 0.4 * froth,
                            vec2(0.62 * amount + 0.7 * froth));
    return vec2(0.85 * dot(cover, shares), 1.0 + froth * (1.2 * clump - 0.15));
#else
    return vec2(0.0);
#endif
}

// A small, hot core in a soft glow, as a lens or an eye sees the sun on water.
float sun_specular(vec3 normal, vec3 to_eye, float spread)
{
    float core = beckmann_specular(normal, to_eye, sun_direction, spread, refractive_index);
    float glow = beckmann_specular(normal, to_eye, sun_direction, 3.0 * spread + GLOW_ROUGHNESS,
                                   refractive_index);
    return MAX_SPECULAR * core / (core + SPECULAR_KNEE) + 0.1 * glow;
}

bool is_left_out(vec2 point, float depth)
{
    bool is_masked = has_mask && inside_by(point) >= 0.0 && bilinear_uv(mask, point / size).r > 0.5;
    return depth <= 0.0 || is_masked ||
           is_in_hull(point.x * axes[0] + point.y * axes[1] + vec3(0.0, surface_point.z, 0.0));
}

// Patches where the wind ruffles the water more, or less.
float gust_at(vec2 point)
{
#if WIND
    vec2 uv = to_wind(point + followed) * wind_frames[0].z * GUST_TILES * vec2(0.5, 1.0);
    return 0.25 + 1.5 * smoothstep(0.3, 0.7, texture(foam_pattern, uv).g);
#else
    return 0.0;
#endif
}

void main()
{
    vec2 point = surface_point.xy, across = dFdx(point), up = dFdy(point);
    vec3 position = to_world(point, surface_point.z);
    vec3 to_eye = eye.xyz - position * eye.w;
    float eye_distance = eye.w > 0.0 ? length(to_eye) : max(size.x, size.y);
    to_eye = normalize(to_eye);

    vec4 ripple = ripples_at(point);
    FlowMap flow_map = flow_map_at(point);
    float depth = depth_at(point);
    vec3 wind = wind_slope(point, depth, gust_at(point), across, up);
    vec3 normal = normal_of(ripple.xy + wind.xy + bump_slope(flow_map, across, up));
    float spread =
        filtered_roughness(sqrt(roughness * roughness + wind.z), dFdx(normal), dFdy(normal));
    // A slope that faces away would be hidden by the crest before it.
    normal = normalize(normal + to_eye * max(0.5 * to_eye.y - dot(normal, to_eye), 0.0));
    float facing = clamp(dot(normal, to_eye), 0.0, 1.0);

    vec3 sun = sun_light * (has_sunlight ? bilinear_uv(sunlight, point / size).r : 1.0);
    vec3 irradiance = sky_light + sun * lambert(normal, sun_direction);
    Bottom within = from_within(position, normal, to_eye, irradiance, max(depth, 0.0));
    vec3 reflected = MODE == SIMPLE
                         ? horizon_color
                         : reflected_radiance(point, ripple.z, normal, to_eye, eye_distance);

    vec3 color = mix(within.light, reflected, fresnel(facing, refractive_index));
    color += rim_light * rim_falloff(facing, rim_power);
    color += sun * highlight * sun_specular(normal, to_eye, spread);

    // Behind a fall the rock is as high as the water, so there its own depth says how thin it is.
    float steep = float(BED) * smoothstep(0.3, 0.9, length(ripple.xy));
    float thickness = mix(within.depth, depth, steep);
    float froth = churn_at(point) * mix(0.6 * ripple.w, 1.0, steep);
    vec2 foam = foam_at(ripple.w, froth, flow_map);
    float sunlit = max(mix(dot(normal, sun_direction), 1.0, 0.35 * froth), 0.0);
    color = mix(color, FOAM_ALBEDO * foam.y * (sky_light + sun * sunlit), foam.x);
    if (shore_softness > 0.0)
        color = mix(within.light, color, smoothstep(0.0, shore_softness, thickness));
#if ADD
    color += dye_at(point).rgb;
#endif
    color = apply_fog(color, fog_color, fog_density * eye_distance);
    // Last, since the derivatives above need the neighbours.
    if (is_left_out(point, depth))
        discard;
    target = to_target(vec4(color, 1.0));
}
