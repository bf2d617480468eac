// Writes the height whose slope drives the flow. In shallow water that is the head. With dispersion
// it is a sum of the head and its four smoothings, which stands for tanh(kh) / kh.
#include "water/shallow/head.glsl"

uniform sampler2D coefficients, smoothed, smoothed_before, guess;
uniform vec4 shares;
// An inexact solve lags, and a lag feeds the waves. So the drive runs ahead, by these fractions of
// the change over the last substep, and of the change from the guess. The second spares slow waves.
uniform vec2 lead;

vec4 kernel(ivec2 cell)
{
#if DISPERSIVE
    vec4 equation = texelFetch(coefficients, cell, 0), chi = texelFetch(smoothed, cell, 0);
    vec4 change = lead.x * (chi - texelFetch(smoothed_before, cell, 0)) +
                  lead.y * (chi - texelFetch(guess, cell, 0));
    float depth_in_cells = sqrt(cell_size.x * cell_size.y) / max(equation.x, 1e-20);
    vec4 ahead = chi + smoothstep(0.05, 0.3, depth_in_cells) * change;
    return vec4(equation.w + sign(equation.x) * dot(shares, ahead - equation.w));
#else
    return vec4(head_at(cell, texelFetch(state, cell, 0)));
#endif
}
