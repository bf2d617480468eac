// Writes a prop: glossy paint, or cork. With SHADOW it writes black.
#include "common/noise.glsl"
#include "lighting/brdf.glsl"
#include "lighting/environment.glsl"
#include "lighting/medium.glsl"

const float CORK_GRAIN = 0.0022; // metres

centroid in vec3 position, normal, own_position;
out vec4 target;

uniform mat4 eye_to_world;
uniform vec3 prop_color;
uniform float gloss;

void main()
{
#if SHADOW
    target = vec4(0.0, 0.0, 0.0, 1.0);
#else
    vec3 facing = normalize(normal), to_eye = normalize(eye_to_world[3].xyz - position);
    vec2 grain =
        (own_position.xz + own_position.y * vec2(1.3, 0.9) + own_position.zx * vec2(0.4, -0.5)) /
        (64.0 * CORK_GRAIN);
    vec3 cork = fractal_noise(grain, 64.0, 2, 1);
    vec3 color =
        prop_color *
        mix((0.55 + 0.6 * cork.x) * (1.0 - 0.6 * smoothstep(0.62, 0.8, cork.y)), 1.0, gloss) *
        0.75 * wrapped_diffuse(facing);
    color += gloss *
             (fresnel(dot(facing, to_eye), 1.5) * environment_radiance(reflect(-to_eye, facing)) +
              sun_light * beckmann_specular(facing, to_eye, sun_direction, 0.2, 1.5));
    target = vec4(color, 1.0);
#endif
}
