// Liquid in the air that is finer than the voxels: lone particles and droplets as balls, and beaded
// threads. Their depth is from the middle of the span, in the tank's diagonals.
const vec2 DROP_RADII = vec2(0.12, 0.55), DROPLET_RADII = vec2(0.05, 0.24); // spacings
const vec2 LOOSE = vec2(4.0, 19.0); // neighbours, between which it stops shedding droplets
const int THREAD = COPIES - 1;      // the copy that is one
const float LIGAMENT_SHARE = 0.2;   // of the particles at a tip
const float LONGEST_LIGAMENT = 5.0, BEAD_RADIUS = 0.36; // spacings
const float PHASE_RATE = 0.06; // RIPPLE_RATE in src/effects/sph/draw/draw.c

uniform float ripple_phase, sound_speed;
uniform float foaminess; // from 0 to 1

// In spacings. Small ones are by far the commonest. Each grows from nothing as the foam rises.
float radius_of(uint index, int copy, float chance)
{
    float foam = foam_of(index), rank = (float(copy) + fract(91.0 * chance)) / float(THREAD);
    if (copy == 0)
        return mix(DROP_RADII.x, DROP_RADII.y, pow(chance, 3.5)) *
               (is_drop(index) ? 1.0 : 1.0 - smoothstep(5.0, 11.0, neighbors_of(index)));
    float loose = 1.0 - smoothstep(LOOSE.x, LOOSE.y, neighbors_of(index));
    float share = max(0.4 * loose * sqrt(foam + 0.2 * foaminess), 0.3 * foam - 0.12);
    return sqrt(clamp(8.0 * (share - rank + 0.11), 0.0, 1.0)) *
           mix(DROPLET_RADII.x, DROPLET_RADII.y, pow(chance, 3.5));
}

// Where the surface is churned, a droplet leaps from it again and again, a whole number of times in
// a turn of the ripples' phase. This is its offset, in spacings, and it adds to its velocity.
vec3 hop(vec3 traits, inout vec3 velocity)
{
    float hops = floor(6.0 + 9.0 * traits.y), height = 340.0 / (hops * hops);
    float flown = fract(hops * ripple_phase / TAU + 53.0 * traits.z);
    vec3 launch = 2.0 * height * vec3(traits.x - 0.5, 2.0, traits.z - 0.5),
         fall = vec3(0.0, 4.0 * height * flown, 0.0);
    velocity += PHASE_RATE * sqrt(spacing) * hops * (launch - 2.0 * fall);
    return flown * (launch - fall);
}

// Droplets that are shed in flight lie along its path, as a thread leaves them, unless foam has
// burst them apart.
vec3 trail(vec3 velocity, float foam, vec3 traits, vec3 more)
{
    return velocity / (length(velocity) + 0.05 * sound_speed) * 6.0 * (more.x - 0.7) +
           (0.5 + 3.5 * foam) * (traits + more.yzx - 1.0);
}

float depth_of(vec3 centre)
{
    return (-centre.z - depth_span.x - 0.5 * depth_span.y) / length(tank);
}

bool make_drop(uint index, int copy, out Sprite sprite)
{
    bool hops = copy > 0 && neighbors_of(index) >= LOOSE.y;
    if (hops && (foam_of(index) < 0.02 || offset_of(index) < 0.12))
        return false;
    vec3 traits = traits_of(index, 2 * copy + 3), more = traits_of(index, 2 * copy + 4);
    float radius = spacing * radius_of(index, copy, fract(37.0 * traits.x));
    vec3 position = shown_position(index), velocity = velocity_and_density(index).xyz;
    if (copy > 0)
        position +=
            spacing * (hops ? hop(more, velocity) : trail(velocity, foam_of(index), traits, more));
    vec3 centre = in_eye_frame(position);
    return radius > 0.0 && is_within_walls(position) && is_in_front(centre) &&
           depth_under_surface(centre) <= 0.0 &&
           make_ball(centre, velocity, radius, 1.2, depth_of(centre), sprite);
}

// b is half its length and its first bead's radius, in pixels, and c its bend.
bool make_thread(vec3 root, vec3 tip, float radius, float bend, out Sprite sprite)
{
    if (!is_within_walls(tip))
        return false;
    root = in_eye_frame(root);
    tip = in_eye_frame(tip);
    vec3 centre = 0.5 * (root + tip);
    if (!is_in_front(root) || !is_in_front(tip) || depth_under_surface(tip) > 0.0)
        return false;
    vec2 reach = 0.5 * (pixel_of(tip) - pixel_of(root));
    radius *= pixels_per_metre(-centre.z) * spacing;
    bend *= length(reach);
    sprite = Sprite(
        0.5 * (pixel_of(tip) + pixel_of(root)), abs(reach) + abs(bend) + 1.2 * radius + 0.5,
        vec4(sign(focal_pixels()), 1.0, depth_of(centre)) * share_seen(centre) * min(radius, 1.0),
        vec4(reach, radius, 1.0), vec4(bend, 0.0, 0.0, 0.0));
    return radius > 0.05;
}

// A fast tip draws out a thread, away from its neighbours.
bool make_ligament(uint index, out Sprite sprite)
{
    vec4 root = shown_centre(index);
    float growth = smoothstep(0.25, 0.5, offset_of(index)) * smoothstep(1.0, 4.0, root.w) *
                   (1.0 - smoothstep(13.0, 19.0, root.w)) * min(3.0 * foaminess, 1.0) *
                   smoothstep(0.02, 0.08, length(velocity_and_density(index).xyz) / sound_speed);
    vec3 traits = traits_of(index, 1);
    if (growth < 0.2 || traits.x > LIGAMENT_SHARE)
        return false;
    mat3 shape = anisotropy_of(index);
    vec3 outward = normalize(shown_position(index) - root.xyz), drawn_out = shape * outward;
    growth *=
        smoothstep(0.2, 0.45, dot(outward, drawn_out) / (shape[0].x + shape[1].y + shape[2].z));
    vec3 tip = root.xyz +
               normalize(drawn_out) * spacing * growth * LONGEST_LIGAMENT * (0.4 + 0.6 * traits.y);
    return growth > 0.2 &&
           make_thread(root.xyz, tip, BEAD_RADIUS * sqrt(growth) * (0.6 + 0.6 * traits.z),
                       fract(17.0 * traits.y) - 0.5, sprite);
}

// From the tip back, it is a row of beads that shrink as the thread between them thickens.
vec4 shade_thread(Sprite sprite, vec2 offset)
{
    float reach = length(sprite.b.xy) + 1e-3, radius = sprite.b.z, pitch = 3.4 * radius;
    vec2 along = sprite.b.xy / reach, across = vec2(-along.y, along.x);
    float back = reach - dot(offset, along), share = clamp(0.5 * back / reach, 0.0, 1.0);
    float aside = dot(offset, across) - 4.0 * sprite.c.x * share * (1.0 - share);
    float bead = max(round(back / pitch), 0.0), size = radius * (bead == 0.0 ? 1.0 : 0.62);
    vec2 from_bead = vec2(bead * pitch - back, aside);
    float thread = radius * (0.18 + 1.7 * share * share);
    vec2 covers =
        clamp(vec2(size - length(from_bead), min(thread - abs(aside), back)) + 0.5, 0.0, 1.0);
    vec2 normal = covers.x > 0.0 && size > thread ? from_bead / size : vec2(0.0, aside / thread);
    normal /= max(length(normal), 1.0);
    return sprite.a * vec4(normal.x * along + normal.y * across, 1.0, 1.0) *
           max(covers.x, covers.y) * (1.0 - smoothstep(0.6, 0.9, share));
}

bool make_sprite(uint index, int copy, out Sprite sprite)
{
    return copy == THREAD ? make_ligament(index, sprite) : make_drop(index, copy, sprite);
}

vec4 shade_sprite(Sprite sprite, vec2 offset)
{
    return sprite.b.w > 0.0 ? shade_thread(sprite, offset) : shade_ball(sprite, offset);
}
