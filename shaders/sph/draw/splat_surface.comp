// Reads the particles at the surface. Writes the nearest depth at each pixel, with that particle's foam,
// or its speed, in the low byte.
#include "sph/draw/splat.glsl"

const float BALL = 0.5; // spacings

BUFFER(4, restrict, uint, nearest);

uniform bool as_particles;
uniform float sound_speed;

mat3 shape_of(uvec4 stored)
{
    vec2 a = unpackHalf2x16(stored.x), b = unpackHalf2x16(stored.y), c = unpackHalf2x16(stored.z);
    return mat3(a.x, b.y, c.x, b.y, a.y, c.y, c.x, c.y, b.x);
}

void main()
{
    uint index = thread_index();
    if (index >= particle_count())
        return;
    vec4 smoothed = spare_positions[index];
    uvec4 stored = spare_velocities[index];
    bool is_buried = smoothed.w > 26.0 && uintBitsToFloat(stored.w) < 0.07;
    vec3 centre = in_eye_frame(as_particles ? positions[index].xyz : smoothed.xyz);
    if ((is_buried && !as_particles) || !is_before_the_eye(centre))
        return;

    float shade = as_particles ? 4.0 * length(velocities[index].xyz) / sound_speed : unpackUnorm2x16(tags[index].z).y;
    uint low_byte = uint(255.0 * min(shade, 1.0));
    mat3 shape = as_particles ? mat3(BALL * BALL) : mat3(to_eye) * shape_of(stored) * transpose(mat3(to_eye));
    mat3 metric = inverse(shape);
    vec2 middle = pixel_of(centre), scale = focal_pixels() * spacing / clip_w(-centre.z); // pixels to a spacing
    vec3 ray = ray_through(middle), bent = metric * ray;
    vec3 across = vec3(1.0, 0.0, ray.x), up = vec3(0.0, 1.0, ray.y);
    ivec4 box = pixels_around(middle, abs(scale) * sqrt(vec2(dot(across, shape * across), dot(up, shape * up))));

    for (int y = box.y; y < box.w; y++) {
        for (int x = box.x; x < box.z; x++) {
            vec3 offset = vec3((vec2(x, y) + 0.5 - middle) / scale, 0.0);
            float a = dot(ray, bent), b = dot(offset, bent), square = b * b - a * (dot(offset, metric * offset) - 1.0);
            uint key = depth_key(-centre.z - spacing * (b + sqrt(max(square, 0.0))) / a) | low_byte;
            if (square > 0.0)
                atomicMax(nearest[y * pixels.x + x], key);
        }
    }
}
