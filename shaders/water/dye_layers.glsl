// Dye that hangs in the water, as the eye sees it.
#include "common/color.glsl"
#include "lighting/lights.glsl"
#include "water/tendrils.glsl"

const int DYE_LAYERS = 5;

// `behind` as seen through the dye, which is a few sheets along the ray. Thin dye keeps to the top
// ones, so dense dye seems to sink.
vec3 through_dye(vec3 behind, vec2 point, vec3 ray, float depth, vec3 irradiance)
{
    vec2 way = to_domain(ray) / max(-ray.y, 0.1), drift = way * min(dye_depth, depth);
    float here = dye_at(point).a;
    if (dye_tendrils > 0.0 && dye_depth > 0.0) {
        float deeper = dye_at(point + 0.2 * drift).a + dye_at(point + 0.45 * drift).a +
                       dye_at(point + 0.7 * drift).a;
        return here + deeper > 0.004 ? through_tendrils(behind, point, way, depth, irradiance)
                                     : behind;
    }

    // It is brighter on the side that faces the sun, and where the floor sends more light up into
    // it.
    float sunward = dye_at(point + 0.25 * dye_depth * to_domain(sun_direction)).a;
    vec3 light = irradiance * (0.55 + 0.8 * (here - sunward) / (0.6 + here + sunward)) +
                 2.4 * luminance(behind);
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
