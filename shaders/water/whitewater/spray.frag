// Writes a droplet's streak, premultiplied.
#include "common/noise.glsl"
#include "lighting/output.glsl"

const vec2 SPECKS_ACROSS = vec2(6.0, 13.0); // a mist's radius: along its flight, and across that

in vec2 offset;
flat in vec3 streak, sun, ambient;
flat in int seed;
out vec4 target;

void main()
{
    float blur = SPECKS_ACROSS.y * fwidth(offset.y);
    float from_axis = length(vec2(max(abs(offset.x) - streak.x, 0.0), offset.y));
    float cover =
        0.75 * streak.y * pow(1.0 - smoothstep(streak.z, 1.0, from_axis), 3.0 - 4.0 * streak.z);
    if (streak.z == 0.0) {
        vec2 place = offset * SPECKS_ACROSS;
        vec3 speck = hash(ivec2(floor(place)), seed);
        // Specks that are smaller than a pixel would flicker.
        cover *= mix(
            0.6 + 16.0 * pow(speck.x + 1e-6, 6.0) *
                      (1.0 - smoothstep(0.1, 0.35, length(fract(place) - 0.25 - 0.5 * speck.yz))),
            1.0, smoothstep(1.0, 2.0, blur));
    }
    cover = min(cover, 1.0);
    target = to_target(cover * vec4(ambient + 0.6 * sun, 1.0));
}
