// Equirectangular pictures: the middle is toward -z, the right toward x, and the top up.
#include "common/constants.glsl"

uniform vec2 rotation; // the cosine and the sine of the environment's rotation

vec3 panorama_direction(vec2 uv)
{
    vec2 angles = (uv - 0.5) * vec2(2.0 * PI, PI);
    return vec3(cos(angles.y) * sin(angles.x), sin(angles.y), -cos(angles.y) * cos(angles.x));
}

// It repeats across, and is kept from repeating over the poles.
vec3 panorama_at(sampler2D panorama, vec3 direction, float lod)
{
    float margin = min(exp2(ceil(max(lod, 0.0)) - 1.0) / float(textureSize(panorama, 0).y), 0.5);
    vec2 uv = 0.5 + vec2(0.5 * atan(direction.x, 1e-20 - direction.z),
                         asin(clamp(direction.y, -1.0, 1.0))) /
                        PI;
    return textureLod(panorama, vec2(uv.x, clamp(uv.y, margin, 1.0 - margin)), lod).rgb;
}

// From the world's frame to the environment's own.
vec3 to_environment_frame(vec3 direction)
{
    return vec3(rotation.x * direction.x - rotation.y * direction.z, direction.y,
                rotation.y * direction.x + rotation.x * direction.z);
}
