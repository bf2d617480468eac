// Every particle in front of the host's scene. A pixel gets the thickness of liquid in alpha, in
// spacings, and that times the optical density of its colour.
const float RADIUS = 1.5; // spacings

bool make_sprite(uint index, int copy, out Sprite sprite)
{
    vec3 centre = in_eye_frame(shown_position(index));
    vec3 dye = -log(max(color_and_foam(LOAD(tags, index)).rgb, 0.01));
    sprite = bump(centre, RADIUS, share_seen(centre) * vec4(dye, 1.0));
    return is_in_front(centre) && sprite.a.a > 0.0;
}

vec4 shade_sprite(Sprite sprite, vec2 offset)
{
    return shade_bump(sprite, offset);
}
