// Reads the spray. Writes it as pale, lit cloud, at the depth of its nearest speck.
#include "lighting/environment.glsl"
#include "lighting/output.glsl"
#include "sph/draw/camera.glsl"
#include "sph/draw/extinction.glsl"

const float TINT = 0.4; // of the liquid's own colour

in vec2 screen_uv;
out vec4 target;

uniform sampler2D whitewater;
uniform mat4 to_world;

void main()
{
    ivec2 pixel = ivec2(screen_uv * vec2(pixels));
    vec4 specks = texelFetch(whitewater, pixel, 0);
    if (specks.y <= 0.0)
        discard;
    float depth = depth_of_key(uint(specks.z) << 22u | uint(specks.w) << 12u | 256u);
    vec4 point = vec4(point_at(vec2(pixel) + 0.5, depth), 1.0);
    vec3 position = (to_world * point).xyz;
    gl_FragDepth = stored_depth(projection * point);

    // It is in the shade of the spray that lies toward the sun.
    vec2 sunward =
        (mat3(to_eye) * sun_direction).xy * focal_pixels() * spacing / clip_w(depth) / vec2(pixels);
    float cover = 0.0;
    for (int i = 1; i <= 4; i++)
        cover += min(textureLod(whitewater, screen_uv + 0.6 * float(i * i) * sunward, 0.0).y, 3.0);
    vec3 light = 0.9 * sky_light +
                 host_sun_visibility(position) * sun_light * (0.16 + 0.55 * exp(-0.25 * cover)) +
                 0.5 * point_irradiance(position, vec3(0.0), 1.0);
    vec4 layer = textureLod(thickness, screen_uv, 0.0);
    light *= exp(-TINT * layer.rgb / max(layer.a, 1e-3));
    target = to_target(vec4(light, 1.0) * (1.0 - exp(-0.75 * specks.y)));
}
