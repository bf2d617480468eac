// Reads the swept dye. Writes the mean of each block of 2x2 texels: see veil_sweep.glsl.
uniform sampler2D swept;
uniform vec2 target_size;
uniform bool absorbs; // see veil_sheets.glsl

vec4 kernel(ivec2 texel)
{
    vec4 dye =
        textureLod(swept, clamp(vec2(texel), vec2(1.0), target_size - 1.0) / target_size, 0.0);
    return absorbs ? dye.a * vec4(exp(-dye.rgb / max(dye.a, 1e-9)), 1.0) : dye;
}
