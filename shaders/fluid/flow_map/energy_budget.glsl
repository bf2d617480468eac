// Reads a step's velocities, and the stream function of its correction. Writes sums of energy: what
// the rough advection lost, what the correction would add, and what there is without it. The first
// is a product with a flow that has no divergence, so neither pressure nor forces count in it.
#define FAN 4
#include "common/sum.glsl"
#include "fluid/flow_map/stream.glsl"

uniform sampler2D velocity, old_velocity, prediction;

vec4 term(ivec2 texel)
{
    vec2 before = texelFetch(old_velocity, texel, 0).xy, after = texelFetch(velocity, texel, 0).xy,
         correction = vec2(stream_flow(texel, 0), stream_flow(texel, 1));
    return vec4(dot(0.5 * (before + after), before - texelFetch(prediction, texel, 0).xy),
                dot(after + 0.5 * correction, correction), 0.5 * dot(after, after), 0.0);
}
