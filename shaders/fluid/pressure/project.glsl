// subtract_gradient.glsl and pressure.glsl in one pass, for compute shaders, whose two targets may
// differ in size.
#include "fluid/pressure/new_pressure.glsl"
#include "fluid/pressure/subtract_gradient.glsl"

vec4 kernel(ivec2 texel, out vec4 second)
{
    second = vec4(new_pressure(min(texel, grid - 1)));
    return kernel(texel);
}
