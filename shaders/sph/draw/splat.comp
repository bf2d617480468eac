// Rasterizes the particles' sprites into a buffer, with integer atomics, whose result does not
// depend on their order.
#include "common/array_pass.glsl"
#include "sph/draw/sprites.glsl"

layout(std430, binding = 4) restrict buffer splats_block
{
    uint splats[];
};

void add(int pixel, vec4 value)
{
#if KIND == SURFACE
    if (value.x != NO_DEPTH)
        atomicMax(splats[pixel], depth_key(value.x) | uint(255.0 * value.y));
#else
    ivec4 amounts = ivec4(round(4096.0 * value));
    for (int i = 0; i < 4; i++) {
        if (amounts[i] != 0)
            atomicAdd(splats[4 * pixel + i], uint(amounts[i]));
    }
#endif
}

// A thread has one copy, since the pass takes as long as its slowest thread.
void main()
{
    uint index = thread_index() % uint(bound), copy = thread_index() / uint(bound);
    Sprite sprite;
    if (index >= particle_count() || copy >= uint(COPIES) || !make_sprite(index, int(copy), sprite))
        return;
    vec2 radii = min(sprite.radii, MAX_RADIUS);
    ivec4 box = ivec4(clamp(vec4(sprite.middle - radii, sprite.middle + radii) + 0.5, vec4(0.0),
                            vec4(pixels, pixels)));
    for (int y = box.y; y < box.w; y++) {
        for (int x = box.x; x < box.z; x++)
            add(y * pixels.x + x, shade_sprite(sprite, vec2(x, y) + 0.5 - sprite.middle));
    }
}
