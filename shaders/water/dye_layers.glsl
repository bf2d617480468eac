// Dye that hangs in the water, as the eye sees it.
#include "common/color.glsl"
#include "lighting/lights.glsl"
#include "water/dye.glsl"
#include "water/foam.glsl"

const int DYE_LAYERS = 5;

const int TENDRIL_LAYERS = 16;
const float TENDRIL_TILES = 0.55; // of the noise, to the depth of the dye

uniform float dye_depth, dye_tendrils;

// What is left at a depth, from 0 to 1, of the dye on the surface. It sinks in columns that thin to
// threads, and each drifts aside as it goes down.
vec4 sunken_dye(vec2 point, float down)
{
    vec2 uv = (point + followed) * TENDRIL_TILES / dye_depth + bump_frame[0].xy;
    vec2 sway = sin(6.2831853 * uv.yx * vec2(2.0, 3.0) + vec2(7.0, 5.0) * down);
    vec4 sheet = dye_at(point + 0.09 * dye_depth * down * sway);
    if (sheet.a < 0.01)
        return vec4(0.0);
    float column = textureLod(foam_pattern, uv + 0.035 * down * sway, 0.7).r;
    float reach =
        (1.0 - exp(-1.6 * sheet.a)) * mix(1.0, 0.04 + 3.2 * pow(column + 0.05, 4.0), dye_tendrils);
    return sheet * (1.0 + 3.0 * dye_tendrils * down) * smoothstep(-0.05, 0.08, reach - down);
}

// Marches through the dye from the front, so that each layer lies in the shade of those above it.
vec3 through_tendrils(vec3 behind, vec2 point, vec2 drift, vec3 light)
{
    vec3 scattered = vec3(0.0), passed = vec3(1.0);
    float jitter = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    for (int i = 0; i < TENDRIL_LAYERS; i++) {
        float share = (float(i) + 0.45 * jitter * min(float(i), 1.0)) / float(TENDRIL_LAYERS),
              down = share * sqrt(share);
        vec4 sheet = sunken_dye(point + drift * down, down) * (3.0 / float(TENDRIL_LAYERS));
        vec3 extinction = dye_absorption(sheet) + DYE_SCATTERING * sheet.a + 1e-6,
             through = exp(-extinction);
        scattered += passed * passed * 0.6 * light * exp(-2.5 * down) * DYE_SCATTERING * sheet.rgb /
                     extinction * (1.0 - through);
        passed *= through;
    }
    return scattered + passed * behind;
}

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
    if (dye_tendrils > 0.0) {
        float deeper = dye_at(point + 0.25 * drift).a + dye_at(point + 0.5 * drift).a +
                       dye_at(point + 0.8 * drift).a;
        return here + deeper > 0.004 ? through_tendrils(behind, point, drift, light) : behind;
    }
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
