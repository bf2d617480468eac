// Reads the linear HDR picture. Writes it exposed, tone-mapped and encoded for a screen.
#include "lighting/tone_map.glsl"

const float VIGNETTE = 0.22;

in vec2 screen_uv;
out vec4 target;

uniform sampler2D picture;
uniform float exposure;
uniform bool tone_map_enabled;

void main()
{
    vec2 outward = screen_uv * 2.0 - 1.0;
    float corner = 0.5 * dot(outward, outward);
    vec3 color =
        textureLod(picture, screen_uv, 0.0).rgb * exposure * (1.0 - VIGNETTE * corner * corner);
    target = vec4(srgb_encode(tone_map_enabled ? tone_map(color) : color) + dither(gl_FragCoord.xy),
                  1.0);
}
