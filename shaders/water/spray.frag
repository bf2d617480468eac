// Writes a droplet's streak, premultiplied.
#include "common/noise.glsl"
#include "lighting/output.glsl"

const vec2 SPECKS_ACROSS = vec2(6.0, 13.0); // a mist's radius: along its flight, and across that

in vec2 offset;
flat in vec3 streak;
flat in vec3 light;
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
        float speck = hash(ivec2(floor(place)), seed).x;
        // Specks that are smaller than a pixel would flicker.
        cover *= mix(0.3 + 4.9 * pow(speck + 1e-6, 6.0), 1.0, smoothstep(1.0, 2.0, blur));
    }
    cover = min(cover, 1.0);
    target = to_target(cover * vec4(light, 1.0));
}
