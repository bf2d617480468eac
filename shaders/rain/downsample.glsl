// Reads the background. Writes it downsampled, in linear light.
#include "rain/background.glsl"

uniform vec2 target_size;

vec4 kernel(ivec2 texel)
{
    // A filtered lookup covers two texels each way.
    float ratio = float(textureSize(background, 0).x) * background_crop().x / target_size.x;
    int taps = has_background ? clamp(int(0.5 * ratio + 0.7), 1, 8) : 1;
    vec3 sum = vec3(0.0);
    for (int y = 0; y < taps; y++) {
        for (int x = 0; x < taps; x++)
            sum += background_at((vec2(texel) + (vec2(x, y) + 0.5) / float(taps)) / target_size);
    }
    return vec4(sum / float(taps * taps), 1.0);
}
