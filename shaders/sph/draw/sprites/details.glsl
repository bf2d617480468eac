// Droplets and bubbles, which are finer than the particles and move with them. A pixel gets the
// cover of spray; that times its depth, from the middle of the span; and the cover of bubbles in
// the liquid.
const vec2 SPECK_RADII = vec2(0.025, 0.14); // spacings
const float SEEN_DEPTH = 25.0;              // spacings under the surface

// A speck keeps its place beside its particle, and is a streak along that one's velocity.
bool make_sprite(uint index, int copy, out Sprite sprite)
{
    float foam = foam_of(index),
          opacity = min(foam * (0.4 + 2.0 * foam) * float(COPIES) - float(copy) - 0.1, 1.0);
    if (opacity <= 0.0)
        return false;
    float loose = 1.0 - smoothstep(2.0, 18.0, neighbors_of(index));
    vec3 traits = traits_of(index, 2 * copy + 3);
    vec3 position = shown_position(index) +
                    spacing * (1.0 + 1.2 * loose) * (traits + traits_of(index, 2 * copy + 4) - 1.0);
    vec3 place = (to_tank * vec4(position, 1.0)).xyz, centre = in_eye_frame(position);
    float under = depth_under_surface(centre), chance = fract(37.0 * traits.x);
    bool is_spray = under < 0.0;
    if (place != clamp(place, walls_low, walls_high) || !is_in_front(centre) ||
        under > SEEN_DEPTH || (is_spray && loose < 0.1))
        return false;

    float scale = pixels_per_metre(-centre.z);
    float radius = scale * spacing * mix(SPECK_RADII.x, SPECK_RADII.y, pow(chance, 4.0));
    float drawn = max(radius, 0.7);
    vec2 streak = 0.5 * shutter * scale * (mat3(to_eye) * velocity_and_density(index).xyz).xy *
                  sign(focal_pixels()) * (is_spray ? 1.0 : 0.4);
    streak *= min(20.0 / (length(streak) + 1e-6), 1.0);
    opacity *= share_seen(centre) * radius * radius / (drawn * (drawn + 0.5 * length(streak)));
    sprite = Sprite(pixel_of(centre), abs(streak) + drawn + 0.5,
                    opacity * (is_spray ? vec4(1.0, 2.0 * depth_share(-centre.z) - 1.0, 0.0, 0.0)
                                        : vec4(0.0, 0.0, 1.0 - under / SEEN_DEPTH, 0.0)),
                    vec4(streak, drawn, 0.0), vec4(0.0));
    return true;
}

vec4 shade_sprite(Sprite sprite, vec2 offset)
{
    vec2 streak = sprite.b.xy;
    float along = clamp(dot(offset, streak) / (dot(streak, streak) + 1e-6), -1.0, 1.0);
    float radius = sprite.b.z, away = length(offset - along * streak);
    // A bubble is a ring of total reflection around a clear middle.
    float ring =
        sprite.a.z > 0.0 ? mix(0.25, 1.0, smoothstep(-1.5, -0.5, away - 0.9 * radius)) : 1.0;
    return sprite.a * ring * clamp(radius + 0.5 - away, 0.0, 1.0);
}
