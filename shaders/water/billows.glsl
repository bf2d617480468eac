// Dense dye as a cloud of puffs upon puffs. Places are in the domain, with z down from the surface,
// and in units of dye_depth.
#include "water/dye.glsl"
#include "water/surface.glsl"

const float PUFFS = 3.6; // the largest, to a unit
const float CLOUD_MIDDLE = 0.4;
const float HALF_DENSE = 0.35; // the amount of dye whose cloud is half as thick as any can be
// Each size of puff has its lattice turned from the one before.
const mat3 NEXT_PUFFS = mat3(0.36, 0.8, 0.48, -0.8, 0.0, 0.6, 0.48, -0.6, 0.64);

uniform float dye_depth;

struct Cloud {
    float inside; // positive within it
    float crease; // 0 on top of a puff, and about 1 between them
    float facing; // how far its surface turns toward the sun, from about -1 to 1
    vec4 dye;
};

// Each size of puff is a lattice of balls, bent by the larger ones.
Cloud cloud_at(vec3 place, vec3 to_sun, int sizes)
{
    // The puffs drift round a circle, so that they do not jump when the bumps' scroll wraps.
    vec2 roll = 6.2831853 * bump_frame[0].xy;
    vec3 lattice =
        PUFFS * (place + vec3(followed / dye_depth, 0.0)) + 0.6 * vec3(sin(roll), cos(roll.x));
    vec3 bend = sin(1.3 * lattice.yzx);
    float level = (place.z - CLOUD_MIDDLE) / CLOUD_MIDDLE, height = 1.0;
    // The dye is looked up a little to one side, so that its outline is not the same at every
    // depth.
    Cloud cloud =
        Cloud(0.0, 0.0, 0.3 * level * to_sun.z,
              dye_at((place.xy + 0.08 * bend.xy + 0.045 * sin(4.3 * lattice.zz + 3.0 * bend.yx)) *
                     dye_depth));
    lattice += 0.35 * bend;
    for (int i = 0; i < sizes; i++) {
        lattice = NEXT_PUFFS * lattice;
        to_sun = NEXT_PUFFS * to_sun;
        vec3 offset = fract(lattice) - 0.5, squares = offset * offset;
        float squared = dot(offset, offset);
        cloud.inside += 2.1 * height * (0.25 - squared);
        cloud.crease += 1.5 * height * squared;
        // The slope is rounded off to zero in the creases.
        cloud.facing +=
            (0.5 + 0.8 * height) * dot(offset * (1.0 - 16.0 * squares * squares), to_sun);
        lattice = 2.3 * lattice + 1.2 * squares.zxy;
        height *= 0.5;
    }
    float dense = cloud.dye.a / (cloud.dye.a + HALF_DENSE);
    cloud.inside = cloud.inside * min(4.0 * dense, 1.0) + 1.15 * dense - 0.5 - 0.9 * level * level;
    return cloud;
}
