// Reads the high water and the surface. Writes the high water, which sinks until it meets that.
uniform sampler2D high_water, surface;
uniform float fall;
uniform vec2 shift; // the cells by which the domain has moved

vec4 kernel(ivec2 cell)
{
    ivec2 old = cell + ivec2(shift);
    float level = texelFetch(surface, cell, 0).z;
    bool is_known = old == clamp(old, ivec2(0), textureSize(surface, 0) - 1);
    return vec4(is_known ? max(texelFetch(high_water, old, 0).x - fall, level) : level);
}
