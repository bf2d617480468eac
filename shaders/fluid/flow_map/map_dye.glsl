// Reads the dye's flow map, the unmapped dye and the velocity. Writes both a step later. In the
// map:
//   xy  from each texel to where its fluid was when the cycle began, in texels
//   z   the fraction of the dye there that the map still carries; the rest has been unmapped
//   w   the most dye that was around it a step ago
// When a cycle begins, `unmapped` is all the dye.
#include "fluid/dye/round_dye.glsl"
#include "fluid/flow_map/runge_kutta.glsl"
#include "fluid/transport.glsl"

const int MAP = 0, UNMAPPED = 1, FIRST = 2;
// Dye is unmapped between these stretches. Past them a lookup would alias, and give threads that
// are too fine to outlive the cycle's end.
const vec2 STRETCH_LIMITS = vec2(1.15, 1.8);
const float MIN_MAPPED_FRACTION =
    0.001; // so that interpolation does not spread the map up to a solid

uniform sampler2D map, unmapped, first_dye, dye;
uniform float first_fade, unmapped_fade;
uniform bool restarts;

vec4 advected_at(ivec2 texel, int source)
{
    if (source == MAP)
        return texelFetch(map, wrap_or_clamp(texel, dye_grid), 0);
    return source == UNMAPPED ? dye_texel(unmapped, texel) : dye_texel(first_dye, texel);
}

vec2 traced_velocity(vec2 position)
{
    return velocity_at(position);
}

float stretch_at(ivec2 texel)
{
    vec2 here = advected_at(texel, MAP).xy;
    return largest_stretch(
        vec4(1.0, 0.0, 0.0, 1.0) +
        vec4(advected_at(texel + unit(0), MAP).xy, advected_at(texel + unit(1), MAP).xy) -
        here.xyxy);
}

float max_dye_around(ivec2 texel)
{
    return max(max(dye_texel(dye, texel).a, dye_texel(dye, texel + unit(0)).a),
               max(dye_texel(dye, texel + unit(1)).a, dye_texel(dye, texel + 1).a));
}

vec4 kernel(ivec2 texel, out vec4 new_unmapped)
{
    Departure from = find_departure(texel, trace_step(dye_position(texel)));
    float allowed = float(min(clearance_at(cell_of_dye(texel)), clearance_at(from.cell)) > 0.0);
    vec4 rest = unmapped_fade * transport(texel, from, UNMAPPED).value;
    ivec2 nearest = texel + ivec2(floor(from.offset));
    float maximum = max_dye_around(nearest);
    if (restarts) {
        new_unmapped = round_dye((1.0 - allowed) * rest);
        return vec4(from.offset, allowed, maximum);
    }

    vec3 before = transport(texel, from, MAP).value.xyz;
    vec2 origin = before.xy + from.offset;
    allowed *= 1.0 - smoothstep(STRETCH_LIMITS.x, STRETCH_LIMITS.y, stretch_at(nearest));
    float fraction = before.z < MIN_MAPPED_FRACTION ? 0.0 : before.z;
    if (fraction > allowed)
        rest += (fraction - allowed) * first_fade * advect(texel, origin, FIRST).value;
    new_unmapped = round_dye(rest * step(MIN_DYE, abs(rest)));
    return vec4(origin, min(fraction, allowed), maximum);
}
