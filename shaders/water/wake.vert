// Reads a list of splats, two texels each: the world's x and z from an anchor, and a radius; then
// the pressure and the churn at the middle. Puts a quad over each, in the domain.
#include "common/quad.glsl"

const float REACH = 2.6; // radii

out vec2 offset; // in radii
flat out vec2 peak;

uniform sampler2D splats;
uniform vec2 size, anchor;
uniform vec4 to_domain;

void main()
{
    int width = textureSize(splats, 0).x, index = 2 * quad_index();
    ivec2 texel = ivec2(index % width, index / width);
    vec4 place = texelFetch(splats, texel, 0);
    peak = texelFetch(splats, texel + ivec2(1, 0), 0).xy;
    offset = REACH * quad_corner();
    vec2 point = anchor + mat2(to_domain.xy, to_domain.zw) * place.xy + offset * place.z;
    gl_Position = vec4(2.0 * point / size - 1.0, 0.0, 1.0);
}
