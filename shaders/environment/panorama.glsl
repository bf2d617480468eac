// Equirectangular pictures: the middle is toward -z, the right toward x, and the top up.
const float HALF_TURN = 3.14159265;

uniform vec2 turn; // the cosine and the sine of the environment's rotation

vec3 panorama_direction(vec2 uv)
{
    vec2 angles = (uv - 0.5) * vec2(2.0 * HALF_TURN, HALF_TURN);
    return vec3(cos(angles.y) * sin(angles.x), sin(angles.y), -cos(angles.y) * cos(angles.x));
}

// It repeats across, and is kept from repeating over the poles.
vec3 panorama_at(sampler2D panorama, vec3 direction, float lod)
{
    float margin = min(exp2(ceil(max(lod, 0.0)) - 1.0) / float(textureSize(panorama, 0).y), 0.5);
    vec2 uv = 0.5 + vec2(0.5 * atan(direction.x, 1e-20 - direction.z),
                         asin(clamp(direction.y, -1.0, 1.0))) /
                        HALF_TURN;
    return textureLod(panorama, vec2(uv.x, clamp(uv.y, margin, 1.0 - margin)), lod).rgb;
}

// From the world's frame to the environment's own.
vec3 unturned(vec3 direction)
{
    return vec3(turn.x * direction.x - turn.y * direction.z, direction.y,
                turn.y * direction.x + turn.x * direction.z);
}
