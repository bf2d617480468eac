// One stage of a sum over a grid: each texel adds up FAN x FAN terms. The order is fixed, so the
// result repeats. The terms of a texel lie a target's width apart, so neighbours read neighbours.
const int FAN = 4; // as in src/common/sum.c

uniform ivec2 term_count, stride;

// The includer defines this.
vec4 term(ivec2 cell);

vec4 kernel(ivec2 texel)
{
    vec4 sum = vec4(0.0);
    for (int i = 0; i < FAN * FAN; i++) {
        // With no branch, all the reads can be under way at once.
        ivec2 cell = texel + stride * ivec2(i % FAN, i / FAN);
        sum += term(min(cell, term_count - 1)) * float(all(lessThan(cell, term_count)));
    }
    return sum;
}
