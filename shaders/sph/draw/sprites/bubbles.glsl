// Bubbles in the liquid, as balls. Their depth is under the surface, as a share of DEEPEST.
const vec2 RADII = vec2(0.045, 0.95); // spacings
const float LASTING = 0.0008;         // of the bubbles, which are there with no foam
const float DEEPEST = 64.0;           // spacings
const float SCATTER = 1.1;            // spacings from their particle

uniform float ripple_phase;
uniform float lasting; // from 0 to 1

// Small ones are by far the commonest. Each grows from nothing as the foam rises.
bool make_sprite(uint index, int copy, out Sprite sprite)
{
    float foam = foam_of(index) * (0.25 + 0.75 * foam_of(index));
    if (copy > 0 && foam * float(COPIES) < float(copy))
        return false;
    vec3 traits = traits_of(index, 2 * copy + 3);
    float chance = fract(37.0 * traits.x),
          rank = (float(copy) + fract(91.0 * traits.y)) / float(COPIES);
    float growth = rank < LASTING * lasting ? 0.8 : sqrt(clamp(20.0 * (foam - rank), 0.0, 1.0));
    growth *= smoothstep(5.0, 14.0, neighbors_of(index));
    if (growth == 0.0)
        return false;
    vec3 position =
        shown_position(index) + SCATTER * spacing * (traits + traits_of(index, 2 * copy + 4) - 1.0);
    vec3 centre = in_eye_frame(position);
    float under = depth_under_surface(centre);
    float radius = spacing * growth * min(RADII.x * pow(chance + 1e-5, -0.5), RADII.y);
    if (!is_within_walls(position) || !is_in_front(centre) || under < -1.0 || under > DEEPEST ||
        !make_ball(centre, vec3(0.0), radius, 0.0, max(under, 0.0) / DEEPEST, sprite))
        return false;
    // A large one is flattened, and rocks.
    float tilt = 0.7 * sin(5.0 * ripple_phase + 40.0 * traits.z);
    sprite.b.xy = vec2(cos(tilt), sin(tilt)) * sprite.b.z * 0.7 * traits.y *
                  smoothstep(0.15, 0.7, radius / spacing);
    sprite.radii += abs(sprite.b.xy);
    return true;
}

// Its middle hardly turns a ray, and so is clear.
vec4 shade_sprite(Sprite sprite, vec2 offset)
{
    float radius = sprite.b.z, inside = 0.74 * radius - length(in_ball(sprite, offset));
    return shade_ball(sprite, offset) * mix(0.025, 1.0, clamp(0.7 - inside, 0.0, 1.0));
}
