// Reads the anchors of a level. Writes the next coarser's.
#include "fluid/elliptic/level.glsl"

// The centre of a bigger cell is further from the solid, which acts as a resistance in series: 1/4
// beside a flat wall, and ln 2 / 2 pi around a point. This lies between.
const float SPREADING = 0.15;

uniform sampler2D anchors;

float anchor(ivec2 cell)
{
    bool exists = all(lessThan(2 * cell, cells));
    float sum = dot(texelFetch(anchors, min(cell, cells >> 1), 0), vec4(exists));
    return sum / (1.0 + SPREADING * sum);
}

vec4 kernel(ivec2 texel)
{
    return PACKED(anchor, texel);
}
