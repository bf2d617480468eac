// Writes the user's picture, or an even grey, darkened by the shadows on a level ground. Alpha is
// 0, which keeps the tone map off it.
#include "sets/ground.glsl"

const float AMBIENT_FLOOR = 0.25; // a picture has light of its own, which no shadow takes away

uniform sampler2D background;
uniform bool has_background;
uniform float matte, exposure;

// The share of its light that the ground still gets.
vec3 shadow_at(vec3 point)
{
    vec3 sun = level_sun_irradiance(), sky = sky_irradiance(UP, sky_light) + 1e-6;
    vec3 lit = (sun * sun_visibility(point, UP) + sky * sky_visibility(point)) / (sun + sky);
    return mix(lit, vec3(1.0), AMBIENT_FLOOR);
}

void main()
{
    vec3 ray = eye_ray(screen_uv), point = ground_point(ray);
    vec2 fit = vec2(textureSize(background, 0)) * lens;
    vec3 color = texture(background, 0.5 + (screen_uv - 0.5) * min(fit.x, fit.y) / fit).rgb;
    gl_FragDepth = min(ground_depth(point), 0.999999);
    target = vec4(has_background ? color : vec3(matte), 0.0) / max(exposure, 1e-3);
    if (ray.y < 0.0)
        target.rgb *= shadow_at(point);
}
