// Reads the nearest splats, and clears their buffer. Writes the depth and the agitation.
#include "sph/draw/camera.glsl"

#if BUFFERS
layout(std430, binding = 4) restrict buffer splats_block
{
    uint splats[];
};
#else
uniform sampler2D splats;
#endif

vec4 kernel(ivec2 pixel, out vec4 agitation)
{
#if BUFFERS
    int at = pixel.y * pixels.x + pixel.x;
    uint key = splats[at];
    splats[at] = 0u;
    agitation = vec4(float(key & 255u) / 255.0);
    return vec4(depth_of_key(key));
#else
    vec2 nearest = texelFetch(splats, pixel, 0).xy;
    agitation = vec4(max(nearest.y - 1.0, 0.0));
    return vec4(nearest.y > 0.0 ? nearest.x : NO_DEPTH);
#endif
}
