// Reads the sums of search_products.glsl. Writes the mix of z and the last move that leaves the
// least residual, and the answer with that move added: conjugate residuals. Conjugate gradients
// would diverge where an obstacle squeezes a sealed region, which has no exact solution.
const float LONGEST_STEP = 2.0;

uniform sampler2D products, solution, move, answer;
uniform bool first;

vec4 kernel(ivec2 texel, out vec4 new_answer)
{
    vec4 p = texelFetch(products, ivec2(0), 0);
    float overlap = !first && p.w > 1e-30 ? p.y / p.w : 0.0;
    float curvature = p.x - overlap * p.y;
    float distance = curvature > 1e-30 ? clamp(p.z / curvature, 0.0, LONGEST_STEP) : 0.0;

    vec4 new_move =
        distance * (texelFetch(solution, texel, 0) - overlap * texelFetch(move, texel, 0));
    new_answer = first ? new_move : texelFetch(answer, texel, 0) + new_move;
    return new_move;
}
