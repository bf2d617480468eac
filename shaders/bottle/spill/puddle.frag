// Reads the puddles. Their outline is a smooth union of lobed discs, and each pixel is drawn by the
// disc that it is deepest in. Writes what to multiply the ground by, or else the light to add.
#include "common/constants.glsl"
#include "lighting/brdf.glsl"
#include "lighting/environment.glsl"
#include "lighting/medium.glsl"
#include "lighting/output.glsl"

const float JOIN = 0.0008;     // metres over which two outlines blend
const float SHOULDER = 0.0045; // metres over which the edge rises to the full depth
const float WET = 0.62;        // what is left of the ground's light when it is wet
const float RIPPLE_LENGTH = 0.008;

in vec3 position;
flat in int puddle;
out vec4 target;

uniform sampler2D puddles;
uniform vec4 eye;
uniform float refractive_index, highlight, ripple_phase;
uniform bool filters, is_flat;

vec4 puddle_texel(int index, int texel)
{
    return texelFetch(puddles, ivec2(texel, index), 0);
}

// The distance past a disc's outline, and its gradient. A bead is round, and a pool has lobes.
vec3 outline_of(int index)
{
    const vec4 LOBES = vec4(2.0, 3.0, 5.0, 8.0), HEIGHTS = vec4(0.13, 0.11, 0.06, 0.025);
    vec4 disc = puddle_texel(index, 0);
    vec2 offset = position.xz - disc.xz + 1e-9;
    float away = length(offset);
    vec4 phases = LOBES * atan(offset.y, offset.x) +
                  puddle_texel(index, 3).x * vec4(97.0, 61.0, 43.0, 29.0),
         heights = disc.w * HEIGHTS * (0.25 + 0.75 * smoothstep(0.0, 0.005, vec4(disc.w) / LOBES));
    vec2 gradient = offset - vec2(-offset.y, offset.x) * dot(heights * LOBES, cos(phases)) / disc.w;
    return vec3(away - disc.w - dot(heights, sin(phases)), gradient / away);
}

struct Pool {
    vec3 outline;
    vec4 medium;
    float depth;
    bool is_own;
};

// A soft minimum, by the logarithm of a sum of exponentials.
Pool find_pool()
{
    vec3 own = outline_of(puddle);
    Pool pool = Pool(own, puddle_texel(puddle, 1), puddle_texel(puddle, 3).y, true);
    float total = 1.0;
    for (int i = 0; i < 8; i++) {
        int other = int(puddle_texel(puddle, 4 + i / 4)[i % 4]);
        if (other < 0)
            break;
        vec3 outline = outline_of(other);
        float weight = exp(min((own.x - outline.x) / JOIN, 1.0));
        pool.is_own = pool.is_own && own.x <= outline.x;
        total += weight;
        pool.outline.yz = mix(pool.outline.yz, outline.yz, weight / total);
        pool.medium = mix(pool.medium, puddle_texel(other, 1), weight / total);
        pool.depth = mix(pool.depth, puddle_texel(other, 3).y, weight / total);
    }
    pool.outline.x -= JOIN * log(total);
    return pool;
}

void main()
{
    vec3 ray = normalize(position * eye.w - eye.xyz);
    mat2 moves = mat2(dFdx(position.xz), dFdy(position.xz));
    Pool pool = find_pool();
    float pixel = length(pool.outline.yz * moves) + 1e-9,
          coverage = clamp(0.5 - pool.outline.x / pixel, 0.0, 1.0);
    if (!pool.is_own || coverage <= 0.0 || ray.y >= 0.0)
        discard;

    if (is_flat) {
        target = filters ? vec4(1.0) : to_target(vec4(exp(-pool.medium.rgb), 1.0)) * coverage;
        return;
    }

    // The edge is a parabola, which meets the ground at the contact angle.
    float width = SHOULDER * pool.depth / 0.00185,
          outer = 1.0 - clamp(-pool.outline.x / width, 0.0, 1.0);
    float depth = pool.depth * (1.0 - outer * outer);
    vec2 slope = -2.0 * pool.depth / width * outer * pool.outline.yz;
    vec4 stirring = puddle_texel(puddle, 2);
    vec2 from_impact = position.xz - stirring.xy + 1e-9;
    float rings = length(from_impact) / RIPPLE_LENGTH;
    vec2 wobble =
        sin(from_impact.yx / RIPPLE_LENGTH * vec2(0.9, 1.3) + ripple_phase * vec2(1.0, -1.0));
    rings += 0.17 * (wobble.x + wobble.y);
    slope += 0.25 * stirring.z * normalize(from_impact) * exp(-0.45 * rings) *
             sin(TAU * rings - ripple_phase);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    normal = bend_toward_eye(normal, ray, 0.08);

    vec3 extinction = pool.medium.rgb + pool.medium.a + 1e-3,
         transmitted = transmittance(extinction, 3.0 * depth);
    float reflected = fresnel(-dot(normal, ray), refractive_index);
    if (filters) {
        target = filter_to_target(mix(vec3(1.0), WET * transmitted * (1.0 - reflected), coverage));
        return;
    }
    Site site = Site(position, host_sun_visibility(position + vec3(0.0, 0.002, 0.0)));
    vec3 hue = transmittance(pool.medium.rgb, 0.03), mirrored = reflect(ray, normal);
    vec3 source = (pool.medium.a * wrapped_diffuse(site, normal) +
                   stirring.w * (12.0 + 0.1 * extinction) * hue) *
                  hue;
    float roughness = 0.01 + 0.25 * min(pixel / width, 1.0) * sign(outer);
    vec3 light =
        (1.0 - reflected) * source * (1.0 - transmitted) / extinction +
        reflected * environment_radiance(vec3(mirrored.x, abs(mirrored.y), mirrored.z), roughness) +
        highlight * highlights(site, normal, -ray, 0.03 + roughness, refractive_index, 30.0);
    target = glaze_to_target(vec4(light, 0.0)) * coverage;
}
