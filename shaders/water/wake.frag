// Adds a Gaussian to the hulls' field: their pressure on the surface, as a height of water, and how
// hard they churn it. The churn reaches further, so that it shows round the waterline.
const float REACH = 2.6; // radii, as in water/wake.vert

in vec2 offset;
flat in vec2 peak;
out vec4 target;

void main()
{
    float away = dot(offset, offset);
    target =
        vec4(min(peak, 100.0) * vec2(exp(-away), max(1.0 - away / (REACH * REACH), 0.0)), 0.0, 0.0);
}
