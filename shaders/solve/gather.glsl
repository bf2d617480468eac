// Reads a field of a level. Writes, on the next coarser, the sum over each cell's children.
#include "solve/parents.glsl"

uniform sampler2D source;
// For anchors. The centre of a bigger cell is further from the solid, which acts as a resistance in
// series: 1/4 beside a flat wall, and ln 2 / 2 pi around a point.
uniform float resistance;

float gathered(ivec2 parent)
{
    float sum = 0.0;
    for (int way = 0; way < 5; way++)
        sum += dot(
            children_by(parent, way),
            texelFetch(source, clamp(parent - PARENT_WAYS[way], ivec2(0), (cells - 1) >> 1), 0));
    return sum / (1.0 + resistance * abs(sum));
}

vec4 kernel(ivec2 texel)
{
    return PACKED(gathered, texel);
}
