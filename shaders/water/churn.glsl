// What a current does to the surface: it churns up foam, and its vortices make dimples.
const vec2 CHURN = vec2(4.0, 30.0); // m/s^2: speed times strain at which foam starts, and is full
const float FOAM_RATE = 5.0;        // 1/s, at full churn
// Fractions of the domain's shorter side. Without a limit, fast stirring would empty the pool.
const float VORTEX_RADIUS = 0.02, MAX_DIMPLE_DEPTH = 0.005;

float strain_churn(vec2 velocity, float strain)
{
    return smoothstep(CHURN.x, CHURN.y, length(velocity) * strain);
}

float gradient_churn(vec2 velocity, mat2 gradient)
{
    return strain_churn(velocity,
                        length(vec2(gradient[0].x - gradient[1].y, gradient[0].y + gradient[1].x)));
}

// A vortex of radius R that turns at w has a dimple (w R)^2 / 2g deep, and where the flow only
// turns, w^2 is the determinant of its gradient. The height is negative.
float dimple_height(mat2 gradient, vec2 size)
{
    float side = min(size.x, size.y), radius = VORTEX_RADIUS * side;
    float depth = max(determinant(gradient), 0.0) * radius * radius / (2.0 * 9.81);
    return -depth / (1.0 + depth / (MAX_DIMPLE_DEPTH * side));
}
