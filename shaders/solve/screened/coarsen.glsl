// Reads a level's equations. Writes the next coarser level's right side, which sums the residuals,
// and its coefficients. On all but the finest level x is zero so far.
#include "solve/screened/operator.glsl"

vec4 kernel(ivec2 parent, out vec4 coarse_coefficients)
{
    ivec2 first = parent * ratio, last = min(first + ratio, cells) - 1;
    vec4 sum = vec4(0.0);
    vec3 summed = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 child = first + ivec2(i & 1, i >> 1), cell = min(child, last);
        float exists = float(child == cell);
        summed += exists * texelFetch(coefficients, cell, 0).xyz * vec3(1.0, equal(cell, last));
#if FINEST
        sum += exists * equation_at(cell).residual;
#else
        sum += exists * texelFetch(right_side, cell, 0);
#endif
    }
    // A lone cell on a periodic axis is not its own neighbour.
    coarse_coefficients =
        vec4(summed.x, summed.yz * vec2(greaterThan(cells, ratio)) / vec2(ratio), 0.0);
    return sum;
}
