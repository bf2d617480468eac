// Reads a field at the cells' centres. Writes it into a host's framebuffer.
#include "fluid/domain.glsl"

uniform sampler2D field;
out vec4 target;

void main()
{
    ivec2 cell = ivec2(gl_FragCoord.xy);
    target = is_solid(cell) ? vec4(0.0) : texelFetch(field, cell, 0);
}
