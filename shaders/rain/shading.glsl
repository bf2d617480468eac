// Shading of wet glass: refraction, mist and specular highlights. `normal_xy` is the x and y of the
// water's normal, and `uv` is the position in the picture. Colours are premultiplied.
#include "lighting/output.glsl"
#include "rain/background.glsl"
#include "rain/placement.glsl"

const float DROP_GAIN = 1.2;      // a drop clears the mist, so it transmits more light
const float MIST_GLOW = 0.006;    // ambient light that the mist scatters
const float AMBIENT_LIGHT = 0.03; // focused by a drop, so that it shows on black
const float TRAIL_SHIFT = 0.09;   // of the picture, for a unit of normal_xy
// Merged drops keep the lamps that they show sharper and brighter.
const float FOOTPRINT = MERGED == 1 ? 0.75 : 0.9, HIGHLIGHT_COMPRESSION = MERGED == 1 ? 0.06 : 0.25,
            BACKGROUND_MIX = MERGED == 1 ? 0.35 : 0.3;
const vec3 SPECULAR_COLOR = vec3(1.0, 0.97, 0.92);

uniform sampler2D sharp, blurred, haze;
uniform float blur, mist, lens, edge, highlight;
uniform vec3 sun_direction;
uniform bool transparent;
uniform vec2 viewport_corner;
uniform vec4 pane_axes; // as the picture shows them

// A window shows what is behind it in the picture, wherever that puts it.
vec2 picture_uv(vec2 uv)
{
    return is_window ? (gl_FragCoord.xy - viewport_corner) / viewport_size : uv;
}

// From the pane's axes, in the picture's shorter sides.
vec2 to_picture(vec2 offset)
{
    return mat2(pane_axes.xy, pane_axes.zw) * offset *
           (min(viewport_size.x, viewport_size.y) / viewport_size);
}

vec3 defocused_background(vec2 uv)
{
    // A blur of less than a texel of the downsampled copy is mixed from the background itself.
    vec2 texels = vec2(textureSize(blurred, 0));
    float fraction = min(0.7 * blur * min(texels.x, texels.y), 1.0);
    vec3 light = bicubic_uv(blurred, uv).rgb;
    return fraction < 1.0 ? mix(background_at(uv), light, fraction) : light;
}

// `mist_density` is from 0 to 1, and `grain` is the normal_xy of the mist's droplets.
vec4 shade_pane(vec2 uv, vec2 normal_xy, float mist_density, vec2 grain)
{
    mist_density = min(mist_density * mist, 1.0);
    float shade = edge * min(dot(normal_xy, normal_xy), 0.5) + 0.3 * normal_xy.y +
                  0.9 * normal_xy.x * normalize(sun_direction + 1e-9).x;
    if (transparent)
        return vec4(vec3(0.2 * mist_density * (1.0 - grain.y)),
                    0.3 * mist_density + max(shade, 0.0));
    vec3 light = defocused_background(mirror_inside(uv - to_picture(TRAIL_SHIFT * normal_xy))) *
                 (1.0 - shade);
    vec3 scattered = textureLod(haze, uv - to_picture(0.2 * grain), 0.0).rgb;
    scattered += MIST_GLOW + 0.22 * luminance(scattered) * (1.0 - grain.y);
    return vec4(mix(light, scattered, mist_density * (1.6 - 0.65 * mist_density)), 1.0);
}

// `pixel` is the change in `normal_xy` across one pixel.
vec4 shade_drop(vec2 uv, vec2 normal_xy, float pixel)
{
    float steep = length(normal_xy);
    vec3 normal = vec3(normal_xy, sqrt(max(1.0 - steep * steep, 1e-4)));
    vec3 light = normalize(sun_direction + vec3(0.0, 0.0, 1e-9));
    float facing = dot(normal_xy, light.xy);

    // Total internal reflection darkens the edge, most on the side that faces the light.
    float soft = 0.09 + 0.3 * pixel, limit = 0.8 - 0.11 * facing;
    float dark = edge * smoothstep(limit - soft, limit + soft, steep);
    float spread = 0.012 + 0.2 * pixel * pixel;
    vec3 miss = normal - normalize(light + vec3(0.0, 0.0, 1.0 + 1e-6));
    float specular = highlight * 0.014 / spread * exp(-dot(miss, miss) / spread);
    if (transparent && !has_background) {
        float gathered = min(specular + 0.3 * max(-facing, 0.0) * (1.0 - dark), 1.0);
        return vec4(SPECULAR_COLOR * gathered, mix(0.06 + 0.7 * dark, 1.0, gathered));
    }

    // A drop is a wide-angle lens: it shows an inverted image, nearly the same wherever it is.
    vec2 bent = to_picture(lens * normal_xy / (0.45 + 0.55 * normal.z));
    vec2 seen = mirror_inside(mix(uv, vec2(0.5), 0.45 * min(2.0 * lens, 1.0)) - bent);
    vec2 texels = vec2(textureSize(sharp, 0));
    float level = log2(max(FOOTPRINT * lens * pixel * min(texels.x, texels.y), 1.0));
    vec3 view = textureLod(sharp, seen, level).rgb;
    view /= 1.0 + HIGHLIGHT_COMPRESSION * max(largest(view) - 1.0, 0.0);
    vec3 around = textureLod(haze, uv, 0.0).rgb,
         behind = textureLod(blurred, uv - 0.12 * bent, 0.0).rgb;
    view = mix(view, min(behind, 2.0), BACKGROUND_MIX) * DROP_GAIN * (1.0 - 0.55 * facing);
    view += highlight * AMBIENT_LIGHT * max(-facing, 0.0);
    return vec4(view * (1.0 - dark) + SPECULAR_COLOR * specular * (0.55 + 1.5 * luminance(around)),
                1.0);
}
