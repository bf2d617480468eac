// Reads the linear HDR picture, its bloom and its blur. Writes it exposed, tone-mapped and encoded
// for a screen.
#include "lighting/tone_map.glsl"
#include "renderer/fxaa.glsl"

const float VIGNETTE = 0.22;

in vec2 screen_uv;
out vec4 target;

uniform sampler2D picture, bloom, defocused, over_matte;
uniform float exposure, bloom_strength, aperture, matte;
uniform vec3 gains; // of the white balance
uniform bool tone_map_enabled, is_filmic, is_bare, fxaa_enabled, dither_enabled;

// An S in each channel, which keeps mid grey where it is. The channels are mixed a little first, so
// that a pure colour burns out to white, and parted again after.
vec3 filmic(vec3 color)
{
    const float CONTRAST = 1.4, GREY = 0.18, CROSSTALK = 0.1;
    color = pow(mix(color, vec3(luminance(color)), CROSSTALK) / GREY + 1e-9, vec3(CONTRAST));
    color /= color + 1.0 / GREY - 1.0;
    return clamp(mix(color, vec3(luminance(color)), -0.5 * CROSSTALK), 0.0, 1.0);
}

vec3 tone_mapped(vec3 color)
{
    return !tone_map_enabled ? color : is_filmic ? filmic(max(color, 0.0)) : tone_map(color);
}

// Triangulation matting (Smith and Blinn 1996), from one drawing over black and one over grey. It
// is done on encoded colours, since that is where a picture is composited. The tint that one alpha
// cannot represent goes into the colour, so that the result is exact over that grey.
vec4 triangulation_matte(vec3 over_black, vec3 over_grey)
{
    vec3 grey = srgb_encode(tone_mapped(vec3(matte))), color = srgb_encode(tone_mapped(over_grey));
    vec3 passed = (color - srgb_encode(tone_mapped(over_black))) / grey;
    float minimum = clamp(-largest(-passed), 0.0, 1.0);
    // Additive light, such as a caustic, needs some alpha to be visible.
    minimum = min(minimum, (1.0 - largest(color)) / (1.0 - grey.x));
    return vec4(max(color - minimum * grey, 0.0), 1.0 - minimum);
}

vec4 bare_color(vec2 uv)
{
    vec4 color = textureLod(picture, uv, 0.0) * vec4(vec3(exposure), 1.0);
    if (matte > 0.0)
        return triangulation_matte(color.rgb, exposure * textureLod(over_matte, uv, 0.0).rgb);
    return vec4(srgb_encode(mix(color.rgb, tone_mapped(color.rgb), min(color.a, 1.0))) +
                    float(dither_enabled) * dither(gl_FragCoord.xy),
                1.0);
}

void main()
{
    vec2 uv = fxaa_enabled ? fxaa_uv(picture, screen_uv) : screen_uv;
    if (is_bare) {
        target = bare_color(textureLod(picture, screen_uv, 0.0).a > 0.0 ? uv : screen_uv);
        return;
    }
    vec3 color = textureLod(picture, uv, 0.0).rgb;
    if (aperture > 0.0) {
        vec4 blurred = textureLod(defocused, screen_uv, 0.0);
        color = mix(color, blurred.rgb,
                    smoothstep(0.7, 2.0, blurred.a * float(textureSize(picture, 0).y)));
    }
    if (bloom_strength > 0.0)
        color = mix(color, textureLod(bloom, screen_uv, 0.0).rgb, bloom_strength);
    vec2 outward = screen_uv * 2.0 - 1.0;
    float corner = 0.5 * dot(outward, outward);
    color *= gains * exposure * (1.0 - VIGNETTE * corner * corner);
    target = vec4(srgb_encode(tone_mapped(color)) + float(dither_enabled) * dither(gl_FragCoord.xy),
                  1.0);
}
