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

// The corners of its pixels.
ivec4 box_of(Sprite sprite)
{
    vec2 radii = min(sprite.radii, MAX_RADIUS);
    return ivec4(clamp(vec4(sprite.middle - radii, sprite.middle + radii) + 0.5, vec4(0.0),
                       vec4(pixels, pixels)));
}

// Draws one pixel from each `stride` along x and along y.
void draw(Sprite sprite, ivec2 first, ivec2 stride)
{
    ivec4 box = box_of(sprite);
    for (int y = box.y + first.y; y < box.w; y += stride.y) {
        for (int x = box.x + first.x; x < box.z; x += stride.x)
            add(y * pixels.x + x, shade_sprite(sprite, vec2(x, y) + 0.5 - sprite.middle));
    }
}

// A pass takes as long as its slowest thread. So each has one copy, and where sizes vary widely a
// group draws its large sprites together.
#define SHARES_LARGE (KIND == DROPS || KIND == BUBBLES)
#if SHARES_LARGE
const int LARGE = 80; // pixels

shared Sprite large_sprites[GROUP_SIZE];
shared uint large_count;
#endif

void main()
{
    uint index = thread_index() % uint(bound), copy = thread_index() / uint(bound);
    Sprite sprite;
    bool is_drawn =
        index < particle_count() && copy < uint(COPIES) && make_sprite(index, int(copy), sprite);
#if SHARES_LARGE
    int thread = int(gl_LocalInvocationID.x);
    if (thread == 0)
        large_count = 0u;
    memoryBarrierShared();
    barrier();
    ivec4 box = is_drawn ? box_of(sprite) : ivec4(0);
    if ((box.z - box.x) * (box.w - box.y) > LARGE) {
        large_sprites[atomicAdd(large_count, 1u)] = sprite;
        is_drawn = false;
    }
    memoryBarrierShared();
    barrier();
    for (uint i = uint(thread >> 5); i < large_count; i += GROUP_SIZE >> 5)
        draw(large_sprites[i], ivec2(thread & 7, thread >> 3 & 3), ivec2(8, 4));
#endif
    if (is_drawn)
        draw(sprite, ivec2(0), ivec2(1));
}
