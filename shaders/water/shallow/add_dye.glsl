// Reads the dye and the state. Writes the dye with a dab added where there is water.
#include "water/shallow/grid.glsl"

uniform sampler2D tracer;
uniform vec3 place; // the centre, and 1 / radius
uniform vec4 color;

vec4 kernel(ivec2 cell)
{
    vec2 offset = ((vec2(cell) + 0.5) * cell_size - place.xy) * place.z;
    float spread = dot(offset, offset);
    bool is_hit = spread < 16.0 && depth_of(texelFetch(state, cell, 0)) > dry_depth();
    return texelFetch(tracer, cell, 0) + (is_hit ? exp(-spread) * color : vec4(0.0));
}
