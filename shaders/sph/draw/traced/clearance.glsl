// Writes each cell's distance from one that the surface crosses, in cells and by the maximum norm.
// The first pass reads the density and finds those cells; then one with SPREAD runs for each axis.
#include "sph/draw/traced/voxels.glsl"

const int MAX_CLEARANCE = 7;

uniform sampler2D density, clearances;
uniform ivec3 axis;

vec4 kernel(ivec2 texel)
{
    ivec3 cell = split_texel(texel, 1);
    float clearance = float(MAX_CLEARANCE + 1);
#if SPREAD
    for (int i = -MAX_CLEARANCE; i <= MAX_CLEARANCE; i++)
        clearance =
            min(clearance, max(fetch_tiled(clearances, cell + i * axis, 1).x, float(abs(i))));
#else
    vec4 low = vec4(1e4), high = vec4(0.0);
    for (int i = 0; i < 25; i++) {
        ivec3 at = cell * ivec3(4, 4, 1) + ivec3(i % 5, i / 5, 0);
        vec4 own = fetch_tiled(density, at, 4);
        float next = fetch_tiled(density, at + ivec3(0, 0, 1), 4).x;
        low = min(low, min(own, next));
        high = max(high, max(own, next));
    }
    if (any(lessThan(low, vec4(LEVEL))) && any(greaterThanEqual(high, vec4(LEVEL))))
        clearance = 0.0;
#endif
    return vec4(clearance);
}
