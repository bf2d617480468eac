// One stage of a sum over a grid: each texel adds up a few terms. The order is fixed, so the
// result repeats. The terms of a texel lie a target's width apart, so neighbours read neighbours.
uniform ivec2 term_count, stride;

// The includer defines this.
vec4 term(ivec2 cell);

vec4 kernel(ivec2 texel)
{
    vec4 sum = vec4(0.0);
    for (int y = texel.y; y < term_count.y; y += stride.y) {
        vec4 row = vec4(0.0);
        for (int x = texel.x; x < term_count.x; x += stride.x)
            row += term(ivec2(x, y));
        sum += row;
    }
    return sum;
}
