// The cubic spline (Monaghan and Lattanzio 1985), as a particle's share of the density at rest. `q`
// is the distance over the support, which is two spacings.
const float SPLINE_SCALE = 0.3183099; // 1 / pi

// The spline is a weighted sum of these two terms, so they can be summed over neighbours first.
vec2 cubic_spline_terms(float q)
{
    vec2 left = clamp(vec2(1.0, 0.5) - q, 0.0, 1.0);
    return left * left * left;
}

float cubic_spline(vec2 terms)
{
    return SPLINE_SCALE * (2.0 * terms.x - 8.0 * terms.y);
}

// -dW/dq, held at its peak near the centre against the pairing instability (Thomas and Couchman
// 1992).
float cubic_spline_slope(float q)
{
    float outer = min(1.0 - q, 2.0 / 3.0), inner = clamp(2.0 * outer - 1.0, 0.0, 1.0);
    return 6.0 * SPLINE_SCALE * (outer * outer - inner * inner);
}

// A wall's contribution to the density at `gap` spacings, and minus its derivative: the kernel
// summed over the mirror image of the particle's own layer.
vec2 wall_density(float gap)
{
    float left = 1.0 - clamp(gap, 0.0, 1.0), cubed = left * left * left;
    return 16.0 * cubed * vec2(left * (0.25 - 0.2 * left), 1.0 - left);
}
