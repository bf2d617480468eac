// Writes a normal map that tiles: a sum of sine waves, each with a whole number of crests to the
// tile.
#define RUNS_ONCE
#include "common/noise.glsl"

const int WAVES = 72;
const vec2 CRESTS = vec2(3.0, 17.0); // to the tile, of the longest wave and of the shortest
const float SLOPE = 0.3;             // root mean square

uniform float texels;

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / texels, slope = vec2(0.0);
    float power = 0.0;
    for (int i = 0; i < WAVES; i++) {
        vec3 random = hash(ivec2(i, 0), 1);
        float fraction = (float(i) + 0.5) / float(WAVES), heading = 2.3999632 * float(i) + random.x;
        vec2 crests =
            round(CRESTS.x * pow(CRESTS.y / CRESTS.x, fraction) * vec2(cos(heading), sin(heading)));
        float steepness = 0.25 + sin(3.1415927 * fraction);
        slope += steepness * normalize(crests) * cos(6.2831853 * fract(dot(crests, uv) + random.y));
        power += 0.5 * steepness * steepness;
    }
    return vec4(0.5 + 0.5 * normalize(vec3(-slope * SLOPE / sqrt(power), 1.0)), 1.0);
}
