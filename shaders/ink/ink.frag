// Reads the dye and its bloom. Writes the picture: glowing ink, ink on paper, or paint.
#define MACCORMACK 1 // its limited cubic also magnifies well: sharp, and with no ringing
#include "common/advect.glsl"
#include "common/constants.glsl"
#include "common/noise.glsl"
#include "ink/dye.glsl"
#include "ink/frame.glsl"
#include "ink/tank.glsl"

const int GLOW = 0, PAPER = 1;
const vec3 TO_LIGHT = vec3(-0.45, 0.55, 0.7036);
const float FAINT_INK = 0.12, MIN_SHADOWED_INK = 0.003;
const float CORE_WHITE = 0.07;
const int SHADOW_STEPS = 6;
const float SHADOW_LENGTH = 0.045; // of the domain's shorter side
const float RELIEF_HEIGHT = 0.012; // of full dye, as a fraction of the domain's shorter side

uniform sampler2D bloom_image;
uniform float relief, bloom, grain, core_brightness, chroma, gloss, self_shadow, backlight;

vec4 advected_at(ivec2 texel, int unused)
{
    return fetch_clamped(source, texel);
}

vec4 ink_at(vec2 uv)
{
    vec2 texels = vec2(textureSize(source, 0)), footprint = span * texels / viewport_size;
    if (max(footprint.x, footprint.y) > 1.25)
        return dye_to_ink(minified(source, uv, span));
    return dye_to_ink(advect(ivec2(0), uv * texels - 0.5, 0).value);
}

float height_at(vec2 uv)
{
    vec4 ink = dye_to_ink(bilinear_uv(source, uv));
    float amount = STYLE == PAPER ? ink.a : 0.5 * ink.a + luminance(ink.rgb);
    return sqrt(amount / (1.0 + amount) + 0.004);
}

// A studio, as a wet surface mirrors it: a soft box toward the light, and a faint strip opposite.
float studio_light(vec3 normal)
{
    vec2 turned = normal.xy * mat2(-0.6, 0.8, 0.8, 0.6);
    vec2 box = 1.0 - smoothstep(vec2(0.07, 0.16), vec2(0.15, 0.3), abs(turned - vec2(0.4, 0.0)));
    return 4.0 * box.x * box.y + smoothstep(0.45, 0.7, -turned.x);
}

// The fraction of the light that gets past the ink that lies toward it, as through smoke.
float shadow_transmittance(vec2 uv)
{
    vec2 reach = SHADOW_LENGTH * min(size.x, size.y) / size * normalize(TO_LIGHT.xy);
    float jitter = fract(dot(gl_FragCoord.xy, R2_STEP)), crossed = 0.0, own = height_at(uv);
    for (int i = 0; i < SHADOW_STEPS; i++) {
        float along = (float(i) + jitter) / float(SHADOW_STEPS);
        crossed += height_at(uv + reach * along * along) - 0.55 * own;
    }
    return exp(self_shadow * (0.45 - 3.0 * crossed / float(SHADOW_STEPS)));
}

// The diffuse factor, which is 1 where the ink is level, and the specular term.
vec2 relief_light(vec2 uv)
{
#if RELIEF
    vec2 delta = max(1.0 / vec2(textureSize(source, 0)), span / viewport_size);
    vec2 rise = vec2(height_at(uv + vec2(delta.x, 0.0)) - height_at(uv - vec2(delta.x, 0.0)),
                     height_at(uv + vec2(0.0, delta.y)) - height_at(uv - vec2(0.0, delta.y)));
    vec2 slope = relief * RELIEF_HEIGHT * min(size.x, size.y) * rise / (delta * size);
    vec3 normal = normalize(vec3(-slope, 1.0));
    float sheen = pow(max(dot(normal, normalize(TO_LIGHT + vec3(0.0, 0.0, 1.0))), 0.0), 60.0);
    return vec2(max(dot(normal, TO_LIGHT) / TO_LIGHT.z, 0.15),
                max(sheen - 0.01, 0.0) +
                    gloss * studio_light(normal) / (1.0 + 6.0 * length(fwidth(normal))));
#else
    return vec2(1.0, 0.0);
#endif
}

vec4 glow(vec4 ink, vec2 light, vec2 uv)
{
    // Fade faint dye, which sRGB encoding would show as a wide grey fog.
    ink *= ink.a / (ink.a + FAINT_INK);
    float peak = largest(ink.rgb), grey = chroma * smallest(ink.rgb);
    ink.rgb = (ink.rgb - 0.99 * grey) * (grey > 0.0 ? peak / (peak - 0.99 * grey) : 1.0);
    ink.rgb += core_brightness * peak * (ink.rgb + CORE_WHITE * peak * min(peak, 3.0));
    vec3 emitted = ink.rgb * light.x + 0.25 * light.y * min(largest(ink.rgb), 1.0);
#if BLOOM
    emitted += bloom * bicubic_uv(bloom_image, uv).rgb * within_domain();
#endif
    if (tone_map_enabled)
        emitted = tone_map(emitted);
    if (transparent)
        return vec4(emitted, min(largest(srgb_encode(emitted)), 1.0));
    // Screened over the background, which is thus unchanged where there is no ink.
    return vec4(emitted + backdrop().rgb * max(1.0 - emitted, 0.0), 1.0);
}

// Beer-Lambert absorption. At an amount of 1 the transmittance is the dye's colour.
vec4 paper(vec4 ink, vec2 light, vec2 uv)
{
    vec3 fibres = vec3(0.0);
    if (grain > 0.0)
        fibres = grain * (fractal_noise(uv * size / min(size.x, size.y), 170.0, 2, 0) - 0.5);
    vec3 color = clamp(ink.rgb / max(ink.a, 1e-9), 0.01, 0.98);
    vec3 transmittance = pow(color, vec3(ink.a * (1.0 + 0.5 * fibres.x) / light.x));
    float coverage = 1.0 - smallest(transmittance);
    if (transparent)
        return vec4(transmittance - (1.0 - coverage), coverage);
    if (backlight > 0.0) {
        vec2 extent = size / min(size.x, size.y);
        transmittance *=
            mix(vec3(1.0), tank_light((uv - 0.5) * extent, span.y * extent.y / viewport_size.y),
                backlight);
    }
    return vec4(backdrop().rgb * transmittance * (1.0 + 0.09 * fibres.y), 1.0);
}

vec4 paint(vec4 ink, vec2 light)
{
    ink /= max(ink.a, 1.0);
    return vec4(ink.rgb * light.x + 0.15 * light.y * ink.a, ink.a) + backdrop() * (1.0 - ink.a);
}

void main()
{
    vec2 uv = domain_uv(), light = relief_light(uv);
    vec4 ink = ink_at(uv) * within_domain();
    if (self_shadow > 0.0 && ink.a > MIN_SHADOWED_INK)
        light.x *= shadow_transmittance(uv);
    if (STYLE == GLOW)
        write_pixel(glow(ink, light, uv), 0.0, vec3(0.0));
    else if (STYLE == PAPER)
        write_pixel(paper(ink, light, uv), 0.0, vec3(1.0));
    else
        write_pixel(paint(ink, light));
}
