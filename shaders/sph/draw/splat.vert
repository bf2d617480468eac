// A quad for each of the particles' sprites.
#include "common/quad.glsl"
#include "sph/draw/sprites.glsl"

flat out vec4 sprite_box, sprite_a, sprite_b, sprite_c;

void main()
{
    uint index = uint(quad_index() / COPIES);
    Sprite sprite;
    bool is_drawn = index < particle_count() && make_sprite(index, quad_index() % COPIES, sprite);
    vec2 corner = sprite.middle + min(sprite.radii, MAX_RADIUS) * quad_corner();
    gl_Position = vec4(is_drawn ? 2.0 * corner / vec2(pixels) - 1.0 : vec2(2.0), 0.0, 1.0);
    sprite_box = vec4(sprite.middle, sprite.radii);
    sprite_a = sprite.a;
    sprite_b = sprite.b;
    sprite_c = sprite.c;
}
