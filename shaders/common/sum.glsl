// One stage of a sum over a grid: each texel adds up FAN x FAN terms. The order is fixed, so the
// result repeats. The terms of a texel lie a target's width apart, so neighbours read neighbours.
#ifndef FAN
#define FAN 8 // as in src/solve/sum.h
#endif

uniform ivec2 term_count, stride;

// The includer defines this.
vec4 term(ivec2 cell);

vec4 kernel(ivec2 texel)
{
    vec4 sum = vec4(0.0);
    for (int y = texel.y; y < term_count.y; y += stride.y) {
        // With no branch, all the reads of a row can be under way at once.
        for (int i = 0; i < FAN; i++) {
            int x = texel.x + i * stride.x;
            sum += term(ivec2(min(x, term_count.x - 1), y)) * float(x < term_count.x);
        }
    }
    return sum;
}
