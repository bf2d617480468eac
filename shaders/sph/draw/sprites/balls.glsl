// What the traced style's drops and bubbles share. They are finer than the voxels, and move with
// the particles. A pixel gets their cover in z, and the rest times that: in xy their normal, and in
// w a depth.
uniform float motion_blur;

bool is_within_walls(vec3 position)
{
    vec3 place = (to_tank * vec4(position, 1.0)).xyz;
    return place == clamp(place, walls_low, walls_high);
}

// It is drawn out along its path, by at most `stretch` radii, and what is smaller than a pixel is
// made faint.
bool make_ball(vec3 centre, vec3 velocity, float radius, float stretch, float depth,
               out Sprite sprite)
{
    float scale = pixels_per_metre(-centre.z), drawn = max(scale * radius, 0.7);
    vec2 streak = 0.2 * shutter * scale * (mat3(to_eye) * velocity).xy * sign(focal_pixels());
    streak *= min(stretch * motion_blur * drawn / (length(streak) + 1e-6), 1.0);
    float cover = share_seen(centre) * pow(scale * radius / drawn, 2.0) *
                  min(2.2 * drawn / (drawn + length(streak)), 1.0);
    sprite =
        Sprite(pixel_of(centre), abs(streak) + drawn + 0.5,
               vec4(sign(focal_pixels()), 1.0, depth) * cover, vec4(streak, drawn, 0.0), vec4(0.0));
    return cover > 0.0;
}

// An offset from its middle, with the stretch undone.
vec2 in_ball(Sprite sprite, vec2 offset)
{
    vec2 streak = sprite.b.xy;
    float stretch = length(streak) + 1e-6;
    return offset - streak * dot(offset, streak) / (stretch * (stretch + sprite.b.z));
}

vec4 shade_ball(Sprite sprite, vec2 offset)
{
    offset = in_ball(sprite, offset);
    float radius = sprite.b.z, away = length(offset);
    return sprite.a * vec4(offset / max(away, radius), 1.0, 1.0) *
           clamp(radius + 0.5 - away, 0.0, 1.0);
}
