// The particles that have foam. In x a pixel gets the thickness in spacings of the clouds of
// bubbles in the liquid, and in z that of the mist around spray. From the second copy it gets in w
// how far it is into each hole in the foam, and in y the square of that.
const float CLOUD_RADIUS = 1.3, MIST_RADIUS = 3.0; // spacings
const float HOLE_SHARE = 0.3;                      // of the particles
const vec2 HOLE_RADII = vec2(1.2, 4.0);            // spacings

uniform float least_lace; // of foam: less is drawn as bubbles alone

bool make_cloud(uint index, float foam, vec3 centre, out Sprite sprite)
{
    float amount = share_seen(centre) * foam * foam;
    if (neighbors_of(index) < 8.0)
        sprite = bump(centre, MIST_RADIUS, vec4(0.0, 0.0, amount, 0.0));
    else
        sprite = bump(centre, CLOUD_RADIUS,
                      vec4(amount * (0.3 + 1.4 * traits_of(index, 1).x), 0.0, 0.0, 0.0));
    return amount > 0.002;
}

// Foam is lace because bubbles burst and leave round holes, of every size. Each is a ball about its
// particle, so it drifts with the liquid, and closes as that sinks.
bool make_hole(uint index, vec3 centre, out Sprite sprite)
{
    vec3 traits = traits_of(index, 2);
    float radius = spacing * min(HOLE_RADII.x * pow(traits.y + 1e-3, -0.35), HOLE_RADII.y);
    sprite = Sprite(pixel_of(centre), vec2(radius * pixels_per_metre(-centre.z)), vec4(0.0),
                    vec4(centre, radius), vec4(0.0));
    return traits.x < HOLE_SHARE && abs(depth_under_surface(centre)) < 2.0 + 2.0 * radius / spacing;
}

bool make_sprite(uint index, int copy, out Sprite sprite)
{
    float foam = foam_of(index);
    vec3 centre = in_eye_frame(shown_position(index));
    return foam > (copy == 0 ? 0.01 : max(least_lace, 0.01)) && is_in_front(centre) &&
           (copy == 0 ? make_cloud(index, foam, centre, sprite) : make_hole(index, centre, sprite));
}

vec4 shade_sprite(Sprite sprite, vec2 offset)
{
    if (sprite.b.w == 0.0)
        return shade_bump(sprite, offset);
    vec2 pixel = sprite.middle + offset;
    vec3 point = point_at(pixel, textureLod(depths, pixel / vec2(pixels), 0.0).x);
    vec3 apart = min(abs(point - sprite.b.xyz) / sprite.b.w, 1.0);
    float left = max(1.0 - dot(apart, apart), 0.0);
    float inside = 2.0 * pow(left, 4.0);
    return vec4(0.0, inside * inside, 0.0, inside);
}
