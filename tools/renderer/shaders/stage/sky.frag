// Writes the sky: blue over haze, a glow about the sun, and clouds. The sun's disc is left to the
// water's own highlight.
const float ZENITH_DEPTH = 1.7; // how much more saturated than skylight the zenith is
const vec2 CLOUD_COVER = vec2(0.43, 0.66);

in vec2 screen_uv;
out vec4 target;

uniform mat4 eye_to_world;
uniform vec2 lens;
uniform vec3 sun_direction, sun_light, sky_light, fog_color;
uniform sampler2D clouds;

void main()
{
    vec3 ray = normalize(mat3(eye_to_world) * vec3((screen_uv * 2.0 - 1.0) / lens, -1.0));
    float height = max(ray.y, 0.0), brightest = max(sky_light.r, max(sky_light.g, sky_light.b));
    vec3 zenith =
        2.3 * brightest * pow(sky_light / max(brightest, 1e-6) + 1e-6, vec3(ZENITH_DEPTH));
    float toward_sun = max(dot(ray, sun_direction), 0.0);
    vec3 color = zenith + sun_light * (0.3 * pow(toward_sun, 8.0) + 1.5 * pow(toward_sun, 90.0));

    vec2 overhead = 0.22 * ray.xz / (height + 0.18) + vec2(0.13, 0.55);
    float density = texture(clouds, overhead).r;
    float shade = texture(clouds, overhead + 0.015 * sun_direction.xz).r - density;
    vec3 cloud = 1.6 * sky_light + sun_light * clamp(1.0 - 5.0 * shade, 0.3, 1.5) *
                                       (0.5 + 20.0 * height * height * (1.0 - height));
    color = mix(color, cloud, smoothstep(CLOUD_COVER.x, CLOUD_COVER.y, density));
    target = vec4(mix(color, fog_color, exp(-9.0 * height)), 1.0);
}
