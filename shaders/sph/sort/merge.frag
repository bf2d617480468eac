// Reads cells and indices that are sorted within runs. Writes each pair of runs merged, stably.
// Each entry searches for how many before it come from the first run (Odeh et al. 2012).
#include "common/array_pass.glsl"

out vec4 target;

uniform sampler2D order;
uniform int bound, run;

vec4 entry(int index)
{
    return texelFetch(order, texel_of(uint(index)), 0);
}

void main()
{
    int index = min(int(thread_index()), bound - 1);
    int first = index & -2 * run, second = min(first + run, bound), end = min(second + run, bound);

    // With the first run used up to `split`, the second is used up to `mirror - split`. Particles
    // move little between sorts, so the search gallops from the split that changes nothing.
    int mirror = index + second, low = max(first, mirror - end), high = min(index, second);
    for (int stride = 1; low < high; stride = min(4 * stride, run)) {
        int split = max(high - stride, (low + high) / 2);
        bool takes_more = entry(split).x <= entry(mirror - split - 1).x;
        low = takes_more ? split + 1 : low;
        high = takes_more ? high : split;
    }
    vec4 left = entry(low), right = entry(min(mirror - low, end - 1));
    target = low < second && (mirror - low >= end || left.x <= right.x) ? left : right;
}
