// The level floor under all that happens, found by tracing the ray of each pixel.
#include "lighting/brdf.glsl"
#include "lighting/environment.glsl"
#include "lighting/medium.glsl"

in vec2 screen_uv;
out vec4 target;

uniform mat4 eye_to_world, to_clip, to_sun;
uniform vec2 lens;
uniform vec3 low, high;
uniform float tile_scale;
uniform sampler2D floor_texture, sunlight;

vec3 eye_ray()
{
    return normalize(mat3(eye_to_world) * vec3((screen_uv * 2.0 - 1.0) / lens, -1.0));
}

// Very far away, for a ray that misses it.
vec3 floor_point(vec3 ray)
{
    return eye_to_world[3].xyz + ray * max(eye_to_world[3].y - low.y, 0.0) / max(-ray.y, 1e-4);
}

float depth_of(vec3 point)
{
    vec4 clip = to_clip * vec4(point, 1.0);
    return min(0.5 + 0.5 * clip.z / clip.w, 1.0);
}

// `blur` is a share of the lamp's picture.
vec3 light_through(sampler2D lamp, mat4 to_lamp, vec3 point, float blur)
{
    const int TAPS = 6;
    vec2 uv = 0.5 + 0.5 * (to_lamp * vec4(point, 1.0)).xy;
    if (uv != clamp(uv, 0.0, 1.0))
        return vec3(1.0);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TAPS; i++)
        sum += textureLod(lamp, uv + blur * spiral(i, TAPS),
                          log2(blur * float(textureSize(lamp, 0).x)))
                   .rgb;
    return sum / float(TAPS);
}
