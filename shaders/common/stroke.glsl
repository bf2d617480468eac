// A Gaussian dragged along a straight path. Lengths are in radii, from the middle of the path.

vec2 along_and_across(vec2 offset, vec2 direction)
{
    return vec2(dot(offset, direction), dot(offset, vec2(-direction.y, direction.x)));
}

// Beyond four radii the Gaussian is under 2e-7.
bool is_out_of_reach(vec2 local, float half_length)
{
    return length(vec2(max(abs(local.x) - half_length, 0.0), local.y)) > 4.0;
}

// Abramowitz and Stegun 7.1.26, good to 1.5e-7.
vec2 error_function(vec2 x)
{
    vec2 t = 1.0 / (1.0 + 0.3275911 * abs(x));
    vec2 tail = 1.421413741 + t * (-1.453152027 + t * 1.061405429);
    return sign(x) * (1.0 - t * (0.254829592 + t * (-0.284496736 + t * tail)) * exp(-x * x));
}

// The integral along the path, scaled to be 1 on a long one. So the pieces of a path add up to the
// whole, with neither gaps nor beads.
float stroke_weight(vec2 local, float half_length)
{
    vec2 ends = error_function(abs(local.x) + vec2(half_length, -half_length));
    return exp(-local.y * local.y) * 0.5 * max(ends.x - ends.y, 0.0);
}
