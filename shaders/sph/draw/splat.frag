// Writes a sprite: for the depth test if it is the surface's, and else to be added in half floats.
#include "sph/draw/sprites.glsl"

flat in vec4 sprite_box, sprite_a, sprite_b, sprite_c;
out vec4 target;

void main()
{
    target = shade_sprite(Sprite(sprite_box.xy, sprite_box.zw, sprite_a, sprite_b, sprite_c),
                          gl_FragCoord.xy - sprite_box.xy);
#if KIND == SURFACE
    if (target.x == NO_DEPTH)
        discard;
    gl_FragDepth = depth_share(target.x);
    target.y += 1.0; // so that 0 is nothing
#endif
}
