// Reads the splats, and clears them. Writes the depth; and the low byte, the spray's cover, and the
// spray's depth as a share of the tank's, in two parts.
#include "sph/draw/camera.glsl"

layout(std430, binding = 4) restrict buffer nearest_block
{
    uint nearest[];
};
layout(std430, binding = 7) restrict buffer spray_block
{
    uvec2 spray[];
};

vec4 kernel(ivec2 pixel, out vec4 second)
{
    int at = pixel.y * pixels.x + pixel.x;
    uint key = nearest[at];
    uvec2 specks = spray[at];
    nearest[at] = 0u;
    spray[at] = uvec2(0u);
    second = vec4(float(key & 255u) / 255.0, min(float(specks.x) / 1024.0, 100.0),
                  float(specks.y >> 22u), float(specks.y >> 12u & 1023u));
    return vec4(depth_of_key(key));
}
