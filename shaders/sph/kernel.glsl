// The cubic spline (Monaghan and Lattanzio 1985), as a particle's share of the density at rest. `q`
// is the distance over the support, which is two spacings.
const float SPLINE_SCALE = 0.3183099; // 1 / pi

float cubic_spline(float q)
{
    float outer = max(1.0 - q, 0.0), inner = max(0.5 - q, 0.0);
    return SPLINE_SCALE * (2.0 * outer * outer * outer - 8.0 * inner * inner * inner);
}

// -dW/dq, held at its peak near the centre against the pairing instability (Thomas and Couchman
// 1992).
float cubic_spline_slope(float q)
{
    float outer = 1.0 - max(q, 1.0 / 3.0), inner = max(outer - 0.5, 0.0);
    return SPLINE_SCALE * (6.0 * outer * outer - 24.0 * inner * inner);
}

// A wall's contribution to the density at `gap` spacings, and minus its derivative: the kernel
// summed over the mirror image of the particle's own layer.
vec2 wall_density(float gap)
{
    float left = 1.0 - clamp(gap, 0.0, 1.0), cubed = left * left * left;
    return 16.0 * cubed * vec2(left * (0.25 - 0.2 * left), 1.0 - left);
}
