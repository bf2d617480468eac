// Reads the sorted particles. Writes their tags, with colours mixed and foam added. For drawing,
// writes a smoothed centre with the neighbour count, and an anisotropic kernel from the neighbours'
// covariance (Yu and Turk 2013).
#include "common/array_pass.glsl"
#include "sph/neighbors.glsl"
#include "sph/tags.glsl"

const float CENTRE_SMOOTHING = 0.75;
const vec2 CHURN_RANGE = vec2(0.55, 2.2); // of the speed of a wave one spacing long
const float FOAM_RATE = 7.0;              // 1/s

OUTPUT_ARRAY(5, 0, spare_positions_block, spare_positions);
OUTPUT_ARRAY(6, 1, spare_velocities_block, spare_velocities);
OUTPUT_ARRAY(7, 2, spare_tags_block, spare_tags);

uniform float mixing, foaming, foam_decay, breaking_speed;
uniform float dither; // from 0 to 1, and different in each step

// A symmetric matrix: xx, yy and zz, and then xy, yz and zx.
struct Symmetric {
    vec3 diagonal, rest;
};

// The squares of its radii, in spacings. A lone particle is a small drop.
Symmetric anisotropy_of(Symmetric covariance, float neighbors)
{
    float scale = 3.0 / (abs(dot(covariance.diagonal, vec3(1.0))) + 1e-4);
    vec3 d = scale * covariance.diagonal, r = scale * covariance.rest;
    float trust = 0.9 * smoothstep(0.0, 7.0, neighbors),
          radius = mix(0.3, 0.8, smoothstep(0.0, 16.0, neighbors));
    return Symmetric(radius * radius * (trust * (d * d + r * r + r.zxy * r.zxy) + 1.0 - trust),
                     radius * radius * trust * (r * (d + d.yzx) + r.yzx * r.zxy));
}

void main()
{
    uint index = thread_index();
    if (index >= particle_count())
        return;
    vec3 position = position_of(index);
    vec4 motion = velocity_and_density(index);
    uvec4 tag = LOAD(tags, index);
    vec4 own = color_and_foam(tag), difference = vec4(0.0), centre = vec4(0.0, 0.0, 0.0, 1.0);
    vec3 squares = vec3(0.0), products = vec3(0.0);
    float neighbors = 0.0, churn = 0.0;
    for (Search search = start_search(index); load_runs(search, position, to_unit_cube);) {
        while (has_neighbor(search)) {
            uint other = take_neighbor(search);
            vec3 offset = (position_of(other) - position) / spacing;
            float q = 0.5 * length(offset), weight = 1.0 - q * q * q;
            neighbors += 1.0;
            centre += weight * vec4(offset, 1.0);
            squares += weight * offset * offset;
            products += weight * offset * offset.yzx;
            difference += weight * (color_and_foam(LOAD(tags, other)) - own);
            churn += weight * distance(velocity_and_density(other).xyz, motion.xyz);
        }
    }
    vec3 mean = centre.xyz / centre.w;
    Symmetric shape = anisotropy_of(
        Symmetric(squares / centre.w - mean * mean, products / centre.w - mean * mean.yzx),
        neighbors);

    // Air is trapped where liquid shears or collides near the surface (Ihmsen et al. 2012).
    float exposure = max(1.0 - smoothstep(0.8, 0.97, motion.w), 0.25 * own.w);
    float trapped = smoothstep(CHURN_RANGE.x, CHURN_RANGE.y, churn / centre.w / breaking_speed);
    own.rgb += mixing * difference.rgb / max(centre.w, 14.0);
    own.w = min(own.w * foam_decay + FOAM_RATE * foaming * trapped * exposure, 1.0);

    // A step may change them by less than one level, so the rounding is dithered.
    own += 0.98 * (dither - 0.5) / 65535.0;
    STORE(spare_tags, uvec4(tag.x, pack_unorm16(own.rg), pack_unorm16(own.ba), tag.w));
    STORE(spare_positions,
          floatBitsToUint(vec4(position + CENTRE_SMOOTHING * spacing * mean, neighbors)));
    STORE(spare_velocities,
          uvec4(pack_bfloat16(shape.diagonal, shape.rest), floatBitsToUint(length(mean))));
}
