// Reads the swept dye. Writes the mean of each block of 2x2 texels: see veil_sweep.glsl.
uniform sampler2D swept;
uniform vec2 target_size;

vec4 kernel(ivec2 texel)
{
    return textureLod(swept, clamp(vec2(texel), vec2(1.0), target_size - 1.0) / target_size, 0.0);
}
