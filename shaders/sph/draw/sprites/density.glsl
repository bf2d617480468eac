// Each particle's share of the density in the voxels, by an anisotropic kernel (Yu and Turk 2013).
// A copy is its cut through one tile.
#include "sph/draw/sprites/splashes.glsl"

const vec2 VARIANCES = vec2(0.05, 0.55); // spacings^2: the least, and what the neighbours shape
const float INNER_VARIANCE = 0.28;       // inside the liquid, where the shape does not show
const float WETTING = 0.5;               // more density beside a solid, which makes a meniscus
const float STREAK = 0.6,
            LONGEST_STREAK = 0.65; // along its path: of the shutter's, and in spacings
// The weight of a particle in a thread, which has shed the rest as droplets. It varies, for beads.
const float THINNING = 0.7, BEADING = 0.3;

// Smoothing draws a particle away from a solid as it does from the air. This undoes that.
void wet(Contact contact, vec3 place, inout vec3 centre, inout float touches)
{
    float touch = 1.0 - smoothstep(0.6, 1.3, contact.gap / spacing);
    centre -= touch * contact.normal * (dot(centre - place, contact.normal) + 0.25 * spacing);
    touches = max(touches, touch);
}

// In spacings^2, and in the tank's frame.
mat3 covariance_of(uint index, float neighbors)
{
    float least = max(VARIANCES.x, 0.2 * voxel_size * voxel_size / (spacing * spacing));
    mat3 shape = mat3(to_tank) * anisotropy_of(index) * transpose(mat3(to_tank));
    shape *= 3.0 / (shape[0].x + shape[1].y + shape[2].z + 1e-6);
    float inner =
        smoothstep(24.0, 29.0, neighbors) * (1.0 - smoothstep(0.05, 0.12, offset_of(index)));
    vec3 streak = STREAK * shutter / spacing * (mat3(to_tank) * velocity_and_density(index).xyz);
    streak *= LONGEST_STREAK / max(length(streak), LONGEST_STREAK);
    return mat3(least + inner * (INNER_VARIANCE - VARIANCES.x)) +
           (1.0 - inner) * (VARIANCES.y * smoothstep(-2.0, 7.0, neighbors) * shape +
                            outerProduct(streak, streak));
}

bool make_sprite(uint index, int copy, out Sprite sprite)
{
    vec4 smoothed = shown_centre(index);
    vec3 place = (to_tank * vec4(shown_position(index), 1.0)).xyz,
         centre = (to_tank * vec4(smoothed.xyz, 1.0)).xyz;
    if (is_drop(index))
        return false;
    float touches = 0.0, scale = spacing / voxel_size;
    for (int axis = 0; axis < 3; axis++)
        wet(wall_contact(axis, place), place, centre, touches);
    for (Nearby near = colliders_near(place); find_collider(near);)
        wet(collider_contact(near.collider, place), place, centre, touches);
    float beading =
        BEADING * (2.0 * traits_of(index, 0).x - 1.0) * (1.0 - smoothstep(9.0, 16.0, smoothed.w));
    float weight = mix(THINNING + beading, 1.0 + WETTING * touches,
                       smoothstep(8.0, 24.0 - 8.0 * touches, smoothed.w));

    // The kernel is (1 - r^2)^2, which reaches three standard deviations.
    mat3 shape = 9.0 * scale * scale * covariance_of(index, smoothed.w);
    centre.y =
        clamp(centre.y + spacing * splash_height(place), -0.5 * spacing, tank.y + 0.5 * spacing);
    vec3 voxel = voxel_of(centre),
         radii = min(sqrt(vec3(shape[0].x, shape[1].y, shape[2].z)), MARGIN - 2.0);
    int tile = (int(ceil(voxel.z - radii.z)) >> 2) + copy;
    mat3 metric = inverse(shape);
    sprite = Sprite(vec2(4 * tile_corner(tile)) + voxel.xy + 0.5, radii.xy,
                    vec4(metric[0].x, 2.0 * metric[0].y, metric[1].y, metric[2].z),
                    vec4(2.0 * metric[2].xy, float(4 * tile) - voxel.z,
                         weight * 1.0445 * scale * scale * scale / sqrt(determinant(shape))),
                    vec4(0.0));
    return float(4 * tile) <= voxel.z + radii.z && determinant(shape) > 0.0;
}

vec4 shade_sprite(Sprite sprite, vec2 offset)
{
    vec4 z = sprite.b.z + vec4(0.0, 1.0, 2.0, 3.0);
    vec4 left = max(1.0 - dot(sprite.a.xyz, offset.xxy * offset.xyy) -
                        z * (dot(sprite.b.xy, offset) + z * sprite.a.w),
                    0.0);
    return sprite.b.w * left * left;
}
