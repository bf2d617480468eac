// Rays of the eye's frame against the surface on which the density in the voxels is LEVEL.
#include "sph/draw/traced/voxels.glsl"
#include "sph/draw/walls.glsl"

const int MAX_STEPS = 320;
const float WALL_INSET = 1.0; // voxels; nearer to a wall than this, the density is taken as even

uniform sampler2D density, clearances;
uniform float smoothing; // of the normal, in voxels

// Positive in the liquid.
float level_at(vec3 voxel)
{
    voxel = clamp(voxel, max(voxel_of(walls_low) + WALL_INSET, 0.0),
                  min(voxel_of(walls_high) - WALL_INSET, vec3(4 * voxel_cells) - 1.01));
    int tile = int(voxel.z) >> 2;
    float z = voxel.z - float(4 * tile);
    vec2 size = vec2(textureSize(density, 0)), centre = voxel.xy + 0.5;
    float sum = dot(textureLod(density, (vec2(4 * tile_corner(tile)) + centre) / size, 0.0),
                    max(1.0 - abs(z - vec4(0.0, 1.0, 2.0, 3.0)), 0.0));
    if (z > 3.0)
        sum += (z - 3.0) *
               textureLod(density, (vec2(4 * tile_corner(tile + 1)) + centre) / size, 0.0).x;
    return sum - LEVEL;
}

vec3 voxel_at(vec3 point)
{
    return voxel_of((eye_to_tank * vec4(point, 1.0)).xyz);
}

// Where a ray is among the voxels and within the walls.
void cross_voxels(vec3 point, vec3 direction, out Crossing enters, out Crossing leaves)
{
    cross_box(max(walls_low, (1.0 - MARGIN) * voxel_size),
              min(walls_high, (vec3(4 * voxel_cells) - 2.0 - MARGIN) * voxel_size), point,
              direction, enters, leaves);
}

// How far it is certain to go without meeting the surface, in voxels.
float free_path(vec3 voxel, vec3 heading)
{
    vec3 cell = floor(0.25 * voxel);
    float clearance = fetch_tiled(clearances, ivec3(cell), 1).x;
    vec3 to_sides = (4.0 * clearance - 2.0 + sign(heading) * (4.0 * cell + 2.0 - voxel)) /
                    max(abs(heading), 1e-6);
    return clearance > 0.0 ? min(to_sides.x, min(to_sides.y, to_sides.z)) + 0.01 : 0.0;
}

// Whether a ray of unit length meets the surface within `reach`, which is then shortened to
// there. `side` is 1 for one in the liquid, and -1 for one in the air.
bool meet_surface(vec3 point, vec3 direction, float side, inout float reach)
{
    vec3 start = voxel_at(point), heading = mat3(eye_to_tank) * direction;
    float end = reach / voxel_size;
    vec2 near = vec2(0.0, 1e-3), far = near; // how far along, and the level there
    for (int i = 0; i < MAX_STEPS && far.y > 0.0 && far.x < end; i++) {
        near = far;
        float stride = clamp(6.0 * near.y, 0.4, 2.0);
        if (stride == 2.0)
            stride = max(stride, free_path(start + near.x * heading, heading));
        float along = near.x + stride;
        far = vec2(min(along, end), side * level_at(start + min(along, end) * heading));
    }
    if (far.y > 0.0)
        return false;
    float root = near.x;
    for (int i = 0; i < 4; i++) { // regula falsi
        root = mix(near.x, far.x, clamp(near.y / (near.y - far.y), 0.05, 0.95));
        vec2 middle = vec2(root, side * level_at(start + root * heading));
        near = middle.y > 0.0 ? middle : near;
        far = middle.y > 0.0 ? far : middle;
    }
    reach = mix(near.x, far.x, near.y / (near.y - far.y)) * voxel_size;
    return true;
}

// Out of the liquid, and in w the mean curvature's size, in 1/m. The gradient is corrected by the
// slope across a ring in the tangent plane, which smooths a sheet and leaves a drop round.
vec4 surface_normal(vec3 point)
{
    vec3 voxel = voxel_at(point), gradient = vec3(0.0);
    for (int i = 0; i < 6; i++) {
        vec3 offset = vec3(equal(ivec3(i >> 1), ivec3(0, 1, 2))) * float(2 * (i & 1) - 1);
        gradient += offset * level_at(voxel + 0.8 * offset) / 1.6;
    }
    float steepness = length(gradient) + 1e-5, radius = max(smoothing, 1.0);
    vec3 inward = gradient / steepness;
    vec3 first = normalize(cross(inward, vec3(0.71, 0.02, 0.7)) + 1e-6),
         second = cross(inward, first);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        vec3 offset = cos(1.0472 * float(i)) * first + sin(1.0472 * float(i)) * second;
        sum += vec4(offset, 1.0) * level_at(voxel + radius * offset) / (3.0 * radius);
    }
    return vec4(-normalize(steepness * inward + sum.xyz + 1e-6) * mat3(eye_to_tank),
                abs(sum.w) / (steepness * radius * voxel_size));
}
