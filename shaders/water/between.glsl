// Reads a field from before a step and from after it. Writes it at a fraction of that step.
uniform sampler2D earlier, latest;
uniform vec2 shift; // cells by which the domain has moved since
uniform float fraction;

vec4 kernel(ivec2 cell)
{
    ivec2 old_cell = cell + ivec2(shift);
    vec4 now = texelFetch(latest, cell, 0);
    bool was_there = all(lessThan(uvec2(old_cell), uvec2(textureSize(earlier, 0))));
    return was_there ? mix(texelFetch(earlier, old_cell, 0), now, fraction) : now;
}
