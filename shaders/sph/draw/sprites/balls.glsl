// The traced style's DROPS in the air, or its BUBBLES in the liquid. They are finer than the
// voxels, and move with the particles. A pixel gets their cover in z, and the rest times that: in
// xy their normal, and in w a drop's depth from the middle of the span in the tank's diagonals, or
// a bubble's under the surface as a share of DEEPEST.
const vec2 DROP_RADII = vec2(0.1, 0.5), DROPLET_RADII = vec2(0.04, 0.18); // spacings
const vec2 BUBBLE_RADII = vec2(0.07, 0.9);
const float LASTING = 0.012;        // of the bubbles, which are there with no foam
const float DEEPEST = 64.0;         // spacings
const vec2 LOOSE = vec2(4.0, 19.0); // neighbours, between which it stops shedding droplets

uniform float motion_blur, ripple_phase;
uniform float foaminess; // from 0 to 1

// In spacings. Small ones are by far the commonest. Each grows from nothing as the foam rises.
float radius_of(uint index, int copy, float chance)
{
    float foam = foam_of(index), rank = (float(copy) + fract(91.0 * chance)) / float(COPIES);
#if KIND == BUBBLES
    float growth = rank < LASTING * foaminess ? 0.8 : sqrt(clamp(12.0 * (foam - rank), 0.0, 1.0));
    return growth * min(BUBBLE_RADII.x * pow(chance + 1e-4, -0.5), BUBBLE_RADII.y);
#else
    if (copy == 0)
        return mix(DROP_RADII.x, DROP_RADII.y, pow(chance, 4.5)) *
               (is_drop(index) ? 1.0 : 1.0 - smoothstep(5.0, 11.0, neighbors_of(index)));
    float loose = 1.0 - smoothstep(LOOSE.x, LOOSE.y, neighbors_of(index));
    float share = max(loose * sqrt(foam + 0.3 * foaminess), 0.35 * sqrt(foam));
    return sqrt(clamp(3.0 * (share - rank + 0.1), 0.0, 1.0)) *
           mix(DROPLET_RADII.x, DROPLET_RADII.y, pow(chance, 3.0));
#endif
}

// Where the surface is churned, a droplet leaps from it again and again, a whole number of times in
// a turn of the ripples' phase. This is its offset, in spacings.
vec3 hop(vec3 traits)
{
    float hops = floor(6.0 + 9.0 * traits.y), height = 340.0 / (hops * hops);
    float flown = fract(hops * ripple_phase / 6.2831853 + 53.0 * traits.z);
    return height * flown * vec3(traits.x - 0.5, 2.0 - 2.0 * flown, traits.z - 0.5) * 2.0;
}

bool make_sprite(uint index, int copy, out Sprite sprite)
{
    bool is_own = KIND == DROPS && copy == 0;
    bool hops = KIND == DROPS && !is_own && neighbors_of(index) >= LOOSE.y;
    if (hops && (foam_of(index) < 0.02 || offset_of(index) < 0.12))
        return false;
    vec3 traits = traits_of(index, 2 * copy + 3);
    float radius = spacing * radius_of(index, copy, fract(37.0 * traits.x));
    float scatter = is_own ? 0.0 : KIND == DROPS ? 4.0 : 1.5;
    vec3 more = traits_of(index, 2 * copy + 4);
    vec3 position =
        shown_position(index) + spacing * (hops ? hop(more) : scatter * (traits + more - 1.0));
    vec3 place = (to_tank * vec4(position, 1.0)).xyz, centre = in_eye_frame(position);
    if (radius <= 0.0 || place != clamp(place, walls_low, walls_high) || !is_in_front(centre))
        return false;
    float under = depth_under_surface(centre);
    if (KIND == DROPS ? under > 0.0 : under < -1.0 || under > DEEPEST || neighbors_of(index) < 14.0)
        return false;

    // It is drawn out along its path, and what is smaller than a pixel is made faint.
    float scale = pixels_per_metre(-centre.z), drawn = max(scale * radius, 0.7);
    vec2 streak = 0.2 * shutter * scale * (mat3(to_eye) * velocity_and_density(index).xyz).xy *
                  sign(focal_pixels());
    streak *= min((KIND == DROPS ? 1.2 : 0.2) * motion_blur * drawn / (length(streak) + 1e-6), 1.0);
    float cover = share_seen(centre) * pow(scale * radius / drawn, 2.0) *
                  min(2.2 * drawn / (drawn + length(streak)), 1.0);
    sprite =
        Sprite(pixel_of(centre), abs(streak) + drawn + 0.5,
               vec4(sign(focal_pixels()), 1.0,
                    KIND == DROPS ? (-centre.z - depth_span.x - 0.5 * depth_span.y) / length(tank)
                                  : max(under, 0.0) / DEEPEST) *
                   cover,
               vec4(streak, drawn, 0.0), vec4(0.0));
    return cover > 0.0;
}

vec4 shade_sprite(Sprite sprite, vec2 offset)
{
    vec2 streak = sprite.b.xy;
    float radius = sprite.b.z, stretch = length(streak) + 1e-6;
    offset -= streak * dot(offset, streak) / (stretch * (stretch + radius));
    float away = length(offset);
    return sprite.a * vec4(offset / max(away, radius), 1.0, 1.0) *
           clamp(radius + 0.5 - away, 0.0, 1.0);
}
