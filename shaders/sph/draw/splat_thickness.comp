// Reads every particle in front of the host's scene. Writes, in fixed point and in spacings, the
// thickness of liquid at each pixel, and that times the optical density of its colour.
#include "sph/draw/splat.glsl"

const float RADIUS = 1.5; // spacings

layout(std430, binding = 4) restrict buffer sums_block
{
    uint sums[];
};

void main()
{
    uint index = thread_index();
    if (index >= particle_count())
        return;
    vec3 centre = in_eye_frame(positions[index].xyz);
    vec2 middle = pixel_of(centre), scale = abs(focal_pixels()) * spacing / clip_w(-centre.z);
    if (!is_in_front(centre))
        return;
    float seen =
        clamp((depth_of_scene(middle / vec2(pixels)) + centre.z) / spacing + 0.5, 0.0, 1.0);
    uvec4 tag = tags[index];
    vec3 dye = -log(max(vec3(unpackUnorm2x16(tag.y), unpackUnorm2x16(tag.z).x), 0.01));
    bool is_dyed = dye.r + dye.g + dye.b > 0.002;

    // Its volume, spread over a bump that is never so small as to fall between pixels.
    vec2 radii = clamp(RADIUS * scale, 1.3, MAX_RADIUS);
    float peak = 4096.0 * seen * scale.x * scale.y * 3.0 / (3.14159265 * radii.x * radii.y);
    ivec4 box = pixels_around(middle, radii);
    for (int y = box.y; y < box.w; y++) {
        for (int x = box.x; x < box.z; x++) {
            vec2 offset = (vec2(x, y) + 0.5 - middle) / radii;
            float left = max(1.0 - dot(offset, offset), 0.0), amount = min(peak * left * left, 1e5);
            int at = 4 * (y * pixels.x + x);
            if (amount >= 0.5)
                atomicAdd(sums[at + 3], uint(amount + 0.5));
            for (int i = 0; i < 3 && is_dyed && amount >= 0.5; i++)
                atomicAdd(sums[at + i], uint(amount * dye[i] + 0.5));
        }
    }
}
