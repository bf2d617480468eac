// Adds a Gaussian to the hulls' field: their pressure on the surface, as a height of water, and how
// hard they churn it.
in vec2 offset;
flat in vec2 peak;
out vec4 target;

void main()
{
    target = vec4(min(peak, 100.0) * exp(-dot(offset, offset)), 0.0, 0.0);
}
