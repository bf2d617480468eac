// Reads the particles at the surface. Writes the nearest depth at each pixel, and in the low byte
// that particle's agitation: its speed up to an eighth, and its foam above that.
#include "sph/draw/splat.glsl"

const float BALL = 0.5, MIRROR_OFFSET = 1.1; // spacings
const float LOOSE = 7.0;                     // neighbours

layout(std430, binding = 4) restrict buffer nearest_block
{
    uint nearest[];
};

uniform bool as_particles;
uniform float sound_speed;
uniform mat4 to_tank;
uniform vec3 tank;

mat3 shape_of(uvec4 stored)
{
    vec2 a = unpackHalf2x16(stored.x), b = unpackHalf2x16(stored.y), c = unpackHalf2x16(stored.z);
    return mat3(a.x, a.y, c.y, a.y, b.x, b.y, c.y, b.y, c.x);
}

void splat(vec3 centre, mat3 shape, uint low_byte)
{
    if (!is_in_front(centre) || !(determinant(shape) > 0.0))
        return;
    mat3 metric = inverse(shape);
    vec2 middle = pixel_of(centre),
         scale = focal_pixels() * spacing / clip_w(-centre.z); // pixels to a spacing
    vec3 ray = ray_through(middle), bent = metric * ray;
    vec3 across = vec3(1.0, 0.0, ray.x), up = vec3(0.0, 1.0, ray.y);
    ivec4 box = pixels_around(
        middle, abs(scale) * sqrt(vec2(dot(across, shape * across), dot(up, shape * up))));

    for (int y = box.y; y < box.w; y++) {
        for (int x = box.x; x < box.z; x++) {
            vec3 offset = vec3((vec2(x, y) + 0.5 - middle) / scale, 0.0);
            float a = dot(ray, bent), b = dot(offset, bent),
                  square = b * b - a * (dot(offset, metric * offset) - 1.0);
            uint key = depth_key(-centre.z - spacing * (b + sqrt(max(square, 0.0))) / a) | low_byte;
            if (square > 0.0)
                atomicMax(nearest[y * pixels.x + x], key);
        }
    }
}

void main()
{
    uint index = thread_index();
    if (index >= particle_count())
        return;
    vec3 position = positions[index].xyz;
    if (as_particles) {
        splat(in_eye_frame(position), mat3(BALL * BALL),
              uint(255.0 * min(4.0 * length(velocities[index].xyz) / sound_speed, 1.0)));
        return;
    }
    vec4 smoothed = spare_positions[index];
    uvec4 stored = spare_velocities[index];
    if (smoothed.w > 26.0 && uintBitsToFloat(stored.w) < 0.07)
        return; // it is inside the liquid
    uint foam = tags[index].z >> 24u;
    if (smoothed.w < min(0.25 * float(foam), LOOSE))
        return; // drawn as spray only: a clear drop would leave a dark hole in it

    // Beside a wall it is repeated outside the tank. The surface is then smoothed as if it went on,
    // and cut off at the wall, so that its edge is square and not rounded like a jelly's.
    vec2 from_middle = (to_tank * vec4(position, 1.0)).xz - 0.5 * tank.xz;
    ivec2 copies =
        smoothed.w > 8.0 ? 2 * ivec2(step(0.5 * tank.xz - spacing, abs(from_middle))) : ivec2(0);
    uint agitation =
        foam > 2u ? 32u + foam * 7u / 8u
                  : uint(32.0 * min(12.0 * length(velocities[index].xyz) / sound_speed, 1.0));
    mat3 shape = mat3(to_eye) * shape_of(stored) * transpose(mat3(to_eye));
    for (int z = 0; z <= copies.y; z++) {
        for (int x = 0; x <= copies.x; x++) {
            vec2 shift = MIRROR_OFFSET * spacing * sign(from_middle) * vec2(x, z);
            splat(in_eye_frame(smoothed.xyz + vec3(shift.x, 0.0, shift.y) * mat3(to_tank)), shape,
                  agitation);
        }
    }
}
