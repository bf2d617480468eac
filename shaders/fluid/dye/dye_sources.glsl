// Reads the dye. Writes it with the mass fixer's correction, faded, and with SPLATS the splats
// added.
#include "fluid/dye/headroom.glsl"
#include "fluid/dye/pigment.glsl"
#include "fluid/dye/round_dye.glsl"
#include "fluid/splats.glsl"
#include "fluid/trace.glsl"

uniform sampler2D dye, limiter_headroom, mass_fixer;
uniform float fade, correction_weight;

// Whether a solid lies between a point, in metres, and the nearest point of a splat's path. A splat
// whose centre is inside a solid is not occluded on any side.
bool is_occluded(int index, vec2 position)
{
    vec2 offset = splat_offset(index, position), direction = splat_push[index].xy;
    float half_length = splat_place[index].w;
    vec2 start = position / cell_size;
    vec2 way =
        (direction * clamp(dot(offset, direction), -half_length, half_length) - offset) / cell_size;
    return trace_to_solid(start, way).hit &&
           !is_solid(ivec2(floor(start + clamp(way, -vec2(grid), vec2(grid)))));
}

vec4 kernel(ivec2 texel)
{
    vec4 value = texelFetch(dye, texel, 0);
#if CONSERVE
    value += correction_weight * texelFetch(mass_fixer, ivec2(0), 0) *
             decode_headroom(texelFetch(limiter_headroom, texel, 0), value);
#endif
    value *= fade * step(MIN_DYE, abs(value));

    vec2 position = dye_position(texel) * cell_size,
         spacing = vec2(grid) / vec2(dye_grid) * cell_size;
    for (int i = 0; SPLATS == 1 && i < splat_count; i++) {
        float weight = splat_weight(i, position, max(spacing.x, spacing.y));
        if (weight > 0.0 && (OBSTACLES == 0 || !is_occluded(i, position)))
            value += weight * (PIGMENT == 1 ? to_pigments(splat_dye[i]) : splat_dye[i]);
    }
    return is_solid(cell_of_dye(texel)) ? vec4(0.0) : round_dye(value);
}
