// Beads of liquid on the tank's glass, which splashes are taken to have left there.
#include "common/noise.glsl"
#include "sph/draw/glass.glsl"

uniform float condensation;

// Each cell of a grid on the pane may hold one. It is as sph/draw/sprites/balls.glsl gives a ball,
// with no w. `place` is across the pane and up it, in cells.
vec3 bead_in_cell(vec2 place, float pixel, float chance, int salt)
{
    vec3 own = hash(ivec2(floor(place)), salt);
    float radius = 0.06 + 0.2 * own.z * own.z;
    vec2 offset = (fract(place) - 0.5 - (own.xy - 0.5) * (1.0 - 3.0 * radius)) / radius;
    // A large one sags into a pear.
    offset *= vec2(1.0 + 0.25 * own.z * offset.y, 1.0 - 0.3 * own.z);
    offset += 0.08 * sin(2.5 * offset.yx + 20.0 * own.xy);
    float cover = clamp((1.0 - length(offset)) * radius / pixel + 0.5, 0.0, 1.0) *
                  min(radius / pixel, 1.0) * step(fract(91.7 * own.x + 57.3 * own.y), chance);
    return cover * vec3(0.95 * offset, 1.0);
}

// They lie in patches, in two sizes. `side` is negative on the far pane.
vec3 beads_on(vec2 pixel, float depth, vec3 normal, float side, float spacing)
{
    vec3 place = (eye_to_tank * vec4(point_at(pixel, depth), 1.0)).xyz, sums = vec3(0.0);
    vec2 on_pane = vec2(dot(place.xz, vec2(normal.z, -normal.x)), place.y) / spacing;
    vec2 waves = sin(on_pane * vec2(0.07, 0.05) + 1.7 * sin(on_pane.yx * 0.09) + side);
    float chance = condensation * smoothstep(-0.8, 1.8, waves.x + waves.y) * (1.0 - abs(normal.y));
    for (int i = 0; i < 2 && sums.z == 0.0; i++) {
        float cell = i == 0 ? 4.1 : 1.5;
        sums = bead_in_cell(on_pane / cell, 1.0 / (pixels_per_metre(depth) * spacing * cell),
                            0.6 * chance, 5 + i + 2 * int(side));
    }
    return sums;
}
