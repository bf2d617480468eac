// Reads the linear HDR picture, its bloom and its blur. Writes it exposed, tone-mapped and encoded
// for a screen.
#include "lighting/tone_map.glsl"

const float VIGNETTE = 0.22;

in vec2 screen_uv;
out vec4 target;

uniform sampler2D picture, bloom, defocused;
uniform float exposure, bloom_share, aperture;
uniform bool tone_map_enabled, is_filmic;

// An S in each channel, which keeps mid grey where it is. The channels are mixed a little first, so
// that a pure colour burns out to white, and parted again after.
vec3 filmic(vec3 color)
{
    const float CONTRAST = 1.4, GREY = 0.18, CROSSTALK = 0.1;
    color = pow(mix(color, vec3(luminance(color)), CROSSTALK) / GREY + 1e-9, vec3(CONTRAST));
    color /= color + 1.0 / GREY - 1.0;
    return clamp(mix(color, vec3(luminance(color)), -0.5 * CROSSTALK), 0.0, 1.0);
}

void main()
{
    vec3 color = textureLod(picture, screen_uv, 0.0).rgb;
    if (aperture > 0.0) {
        vec4 blurred = textureLod(defocused, screen_uv, 0.0);
        color = mix(color, blurred.rgb,
                    smoothstep(0.7, 2.0, blurred.a * float(textureSize(picture, 0).y)));
    }
    if (bloom_share > 0.0)
        color = mix(color, textureLod(bloom, screen_uv, 0.0).rgb, bloom_share);
    vec2 outward = screen_uv * 2.0 - 1.0;
    float corner = 0.5 * dot(outward, outward);
    color *= exposure * (1.0 - VIGNETTE * corner * corner);
    if (tone_map_enabled)
        color = is_filmic ? filmic(max(color, 0.0)) : tone_map(color);
    target = vec4(srgb_encode(color) + dither(gl_FragCoord.xy), 1.0);
}
