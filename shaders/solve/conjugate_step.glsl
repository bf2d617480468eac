// Reads the sums of conjugate_products.glsl. Writes the combination of z and the last step that
// minimises the residual, and the result with that step added: conjugate residuals. Conjugate
// gradients would diverge where an obstacle compresses a sealed region, which has no exact
// solution.
const float MAX_STEP_LENGTH = 2.0;

uniform sampler2D products, solution, last_step, result;
uniform bool first;

vec4 kernel(ivec2 texel, out vec4 new_result)
{
    vec4 p = texelFetch(products, ivec2(0), 0);
    float overlap = !first && p.w > 1e-30 ? p.y / p.w : 0.0;
    float curvature = p.x - overlap * p.y;
    float distance = curvature > 1e-30 ? clamp(p.z / curvature, 0.0, MAX_STEP_LENGTH) : 0.0;

    vec4 new_step =
        distance * (texelFetch(solution, texel, 0) - overlap * texelFetch(last_step, texel, 0));
    new_result = first ? new_step : texelFetch(result, texel, 0) + new_step;
    return new_step;
}
