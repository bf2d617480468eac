// Reads a level of the bloom pyramid. Writes it blurred and downsampled; or with UPSAMPLE,
// upsampled and mixed with the finer level.
const float SPREAD = 0.55; // the fraction of the coarser level

uniform sampler2D source, finer;
uniform vec2 target_size;

vec4 kernel(ivec2 texel)
{
    vec2 uv = (vec2(texel) + 0.5) / target_size, reach = 0.75 / vec2(textureSize(source, 0));
    vec4 blurred = vec4(0.0);
    for (int i = 0; i < 4; i++)
        blurred += 0.25 * textureLod(source, uv + reach * (2.0 * vec2(i & 1, i >> 1) - 1.0), 0.0);
#if UPSAMPLE
    return mix(texelFetch(finer, texel, 0), blurred, SPREAD);
#else
    return blurred;
#endif
}
