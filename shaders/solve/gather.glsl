// Reads a field of a level. Writes, on the next coarser, the sum over each cell's children.
#include "solve/parents.glsl"

uniform sampler2D source;
// For anchors. The centre of a bigger cell is further from the solid, which acts as a resistance in
// series: 1/4 beside a flat wall, and ln 2 / 2 pi around a point.
uniform float resistance;

float gathered(ivec2 parent)
{
    float sum = 0.0;
    for (int way = 0; way < 5; way++) {
        vec4 children = children_by(parent, way);
        ivec2 texel = clamp(parent - PARENT_WAYS[way], ivec2(0), (cells - 1) >> 1);
        if (way == 0 || children != vec4(0.0))
            sum += dot(children, texelFetch(source, texel, 0));
    }
    return sum / (1.0 + resistance * abs(sum));
}

vec4 kernel(ivec2 texel)
{
    return PACKED(gathered, texel);
}
