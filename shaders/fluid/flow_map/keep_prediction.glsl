// Reads the velocity after a step's rough advection. Writes it, and its curl times the cell size.
#include "fluid/velocity.glsl"

vec4 kernel(ivec2 texel)
{
    return vec4(texelFetch(velocity, texel, 0).xy, curl_of(texel), 0.0);
}
