// The land's materials at the point that is being shaded: sand, gravel, rock, moss, turf or fallen
// leaves, and far away forest, moor and scree. Each lookup gives its own level of detail, so a
// material is read only where it shows.
#include "renderer/deferred.glsl"
#include "renderer/outdoors.glsl"
#include "sets/land.glsl"

const vec3 SAND = vec3(0.3, 0.24, 0.16), SILT = vec3(0.15, 0.135, 0.08),
           ROCK = vec3(0.185, 0.165, 0.135);
const vec3 GRASS = vec3(0.055, 0.062, 0.022), STRAW = vec3(0.13, 0.1, 0.045);
const vec3 OLD_MOSS = vec3(0.032, 0.024, 0.009), YOUNG_MOSS = vec3(0.066, 0.078, 0.014);
const vec3 LICHEN = vec3(0.42, 0.42, 0.36), FOREST = vec3(0.016, 0.024, 0.012);
const vec3 BRACKEN = vec3(0.13, 0.07, 0.028), HEATHER = vec3(0.035, 0.035, 0.018),
           SNOW = vec3(0.75), FAR_ROCK = vec3(0.1, 0.098, 0.095);
const vec3 ALGAE = vec3(0.9, 0.82, 0.6);
const float SPECK_DISTANCE = 800.0; // metres of the model
const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
const vec2 FAR =
    vec2(0.8, 2.5); // fractions of the domain outside it, over which the hills take over

// The logarithms of the textures' sizes, as in sets/land/land.c.
const float CLOUD_LEVELS = 8.0, MOSS_LEVELS = 8.0, LITTER_LEVELS = 9.0, CRAG_LEVELS = 10.0,
            RELIEF_LEVELS = 10.0;

uniform sampler2D pebbles, litter, crags, moss, clouds, hill_shadows;
uniform sampler2D survey; // see sets/survey.glsl
uniform bool is_wooded;

// A point in the units of a material, and the logarithm of a pixel's width in them.
struct Place {
    vec3 point, normal;
    float level;
};

struct Ground {
    vec3 albedo, gradient;
};

Ground mixed(Ground first, Ground second, float share)
{
    return Ground(mix(first.albedo, second.albedo, share),
                  mix(first.gradient, second.gradient, share));
}

vec3 noise_at(Place at, vec2 uv, float scale)
{
    return textureLod(clouds, scale * uv, at.level + log2(scale) + CLOUD_LEVELS).rgb;
}

struct Texel {
    float shade, patches;
    vec3 gradient;
};

// From above and from two sides, so that a cliff does not stretch it. The texture has a shade, two
// slopes and a noise.
Texel triplanar(sampler2D map, float levels, Place at, float scale)
{
    vec3 weight = at.normal * at.normal, point = scale * at.point;
    weight = max(weight - 0.55 * max(weight.x, max(weight.y, weight.z)), 0.0);
    weight /= dot(weight, vec3(1.0));
    float level = at.level + log2(scale) + levels;
    vec4 x = vec4(0.0), y = x, z = x;
    if (weight.x > 0.0)
        x = weight.x * textureLod(map, point.zy * vec2(1.0, 1.3), level);
    if (weight.y > 0.0)
        y = weight.y * textureLod(map, point.xz, level);
    if (weight.z > 0.0)
        z = weight.z * textureLod(map, point.xy * vec2(1.0, 1.3), level);
    return Texel((x + y + z).r, (x + y + z).a, vec3(y.g + z.g, x.b + z.b, x.g + y.b));
}

// Two copies of a texture whose alpha is a height. The higher shows, which hides their tiling.
vec4 heaped(sampler2D heap, Place at, float scale, float bias)
{
    float level = at.level + log2(scale * float(textureSize(heap, 0).x));
    vec4 first = textureLod(heap, scale * at.point.xz, level),
         second = textureLod(heap, 0.73 * scale * TURN * at.point.xz, level - 0.45);
    return mix(first, second, smoothstep(-0.05, 0.05, second.a - first.a + bias));
}

// Moss grows in cushions. `growth` is about 0 at the edge of a patch, where only the tallest show.
Ground with_moss(Ground under, Place at, float growth, float youth)
{
    if (growth < -0.06)
        return under;
    Texel tufts = triplanar(moss, MOSS_LEVELS, at, 4.6),
          cushions = triplanar(moss, MOSS_LEVELS, at, 1.1);
    float height = growth + 0.07 * (tufts.patches + cushions.patches - 1.0);
    vec3 color = mix(
        OLD_MOSS, YOUNG_MOSS,
        clamp(youth + 5.0 * min(height, 0.08) + 0.5 * tufts.patches + 0.9 * cushions.patches - 1.0,
              0.0, 1.3));
    // Like velvet, it is palest where only its tips are seen.
    float edge_on = 1.0 - abs(dot(at.normal, normalize(eye_position() - position)));
    color *= (0.45 + 0.6 * cushions.shade) * (0.75 + 1.1 * edge_on * edge_on);
    under.albedo *= mix(1.0, 0.4, smoothstep(-0.06, 0.0, growth));
    return mixed(under,
                 Ground(color * tufts.shade,
                        0.7 * tufts.gradient + 0.9 * cushions.gradient + 0.3 * under.gradient),
                 smoothstep(0.0, 0.012, height));
}

// `dryness` is 0 at the water's rest, and 1 where things can grow.
Ground rock_at(Place at, vec3 tint, vec3 mottle, float dryness)
{
    Texel crag = triplanar(crags, CRAG_LEVELS, at, 0.5),
          chip = triplanar(crags, CRAG_LEVELS, at, 2.3);
    Texel speck = triplanar(crags, CRAG_LEVELS, at, 9.7);
    float patches = 0.55 * crag.patches + 0.3 * chip.patches + 0.15 * speck.patches;
    vec3 color = ROCK * tint * sqrt(crag.shade) * chip.shade * speck.shade *
                 mix(vec3(0.72, 0.74, 0.7), vec3(1.15, 1.02, 0.82), mottle.z);
    // Each kind of stone, which its tint tells, has its own lichens and its own share of moss.
    float kind = smoothstep(0.65, 1.15, tint.g);
    color *= mix(1.0, 0.4 + 0.3 * kind, dryness * smoothstep(0.475, 0.44, patches));
    float crust =
        mix(patches, 0.2 * crag.patches + 0.45 * chip.patches + 0.35 * speck.patches, kind);
    color = mix(color, LICHEN * sqrt(chip.shade * speck.shade),
                (is_wooded ? 0.3 : 0.55) * dryness *
                    smoothstep(0.56, 0.572, crust + 0.15 * (mottle.x - 0.5)));
    // A dark film grows where the waves reach.
    color *= mix(1.0, 0.4, (1.0 - dryness) * smoothstep(-0.09, -0.02, at.point.y));
    float growth = 0.55 * mottle.y - 0.45 * patches + 0.13 * at.normal.y -
                   (is_wooded ? 0.125 : 0.17 + 0.1 * kind) - 0.3 * (1.0 - dryness);
    Ground rock =
        with_moss(Ground(color, 0.8 * crag.gradient + 0.6 * chip.gradient + 0.6 * speck.gradient),
                  at, growth, is_wooded ? 3.5 * mottle.x + 2.0 * chip.patches - 2.55 : 0.1);
    // Leaves lodge on what is level.
    float lodged = dryness * float(is_wooded) * smoothstep(0.55, 0.9, at.normal.y) *
                   smoothstep(0.4, 0.65, mottle.z);
    if (lodged > 0.0) {
        vec4 leaves = textureLod(litter, 1.1 * at.point.xz, at.level + LITTER_LEVELS - 1.0);
        rock = mixed(rock, Ground(0.7 * leaves.rgb, 0.3 * rock.gradient),
                     smoothstep(0.0, 0.03, leaves.a + 0.1 * lodged - 1.0));
    }
    return rock;
}

// `height` is in stage units.
Ground loose_ground(Place at, vec3 mottle, float height, float cover, float dug)
{
    vec3 patches = noise_at(at, TURN * at.point.xz, 0.06);
    at.point.xz += 0.7 * patches.xz; // which hides the tiling of all that follows
    vec3 grit = noise_at(at, TURN * (at.point.xz + 0.8 * at.point.y), 5.0);
    height += 0.02 * (patches.x - 0.5);
    Ground ground =
        Ground(mix(SILT, SAND, smoothstep(-0.12, -0.01, height + 0.1 * (patches.z - 0.5))) *
                   (0.7 + 0.6 * grit.z),
               0.8 * (grit - 0.5));
    float is_soil = smoothstep(0.009, 0.017, height + 0.012 * (mottle.y - 0.5)) * (1.0 - dug);
    if (is_soil > 0.0 && is_wooded) {
        vec4 leaves = heaped(litter, at, 1.1, 3.0 * patches.y - 1.5);
        ground = mixed(ground,
                       with_moss(Ground(0.5 * leaves.rgb, ground.gradient), at,
                                 0.6 * mottle.y - 0.25 - 0.12 * leaves.a, 0.2),
                       is_soil);
    } else if (is_soil > 0.0) {
        Texel turf = triplanar(moss, MOSS_LEVELS, at, 0.9);
        vec3 color = mix(GRASS, STRAW, smoothstep(0.42, 0.62, 0.7 * patches.y + 0.3 * mottle.y));
        ground = mixed(ground,
                       Ground(color * sqrt(turf.shade) * exp2(2.0 * (grit.x + patches.x - 1.0)),
                              0.4 * turf.gradient),
                       is_soil);
    }
    // Running water leaves no sand.
    cover = is_wooded ? min(cover, is_soil - 1.0) : cover;
    if (cover < 0.0) {
        vec4 gravel = heaped(pebbles, at, is_wooded ? 1.7 : 2.8, 3.0 * patches.z - 1.5);
        ground.albedo =
            mix(ground.albedo, gravel.rgb * ALGAE * exp2(2.0 * mottle.x + 2.0 * grit.x - 2.2),
                smoothstep(0.4, 0.6, -cover + gravel.a - 0.3) * smoothstep(0.0, 0.1, -cover));
    }
    return ground;
}

Ground near_ground(vec3 normal, float footprint, vec3 tint, float cover, float dug)
{
    // The textures are sized for a domain a few metres wide, and grow more slowly than it does.
    float grain = sqrt(unit * land_scale / 3.3), rock_grain = sqrt(shore_unit * land_scale / 3.3);
    Place at = Place(position / rock_grain, normal, log2(footprint / rock_grain));
    // Sheared, so that it does not stretch down a bank.
    vec3 mottle = noise_at(at, at.point.xz + vec2(0.8, -0.7) * at.point.y, 0.4);
    float steepness = length(normal.xz) / max(normal.y, 0.01);
    float is_rock =
        max(smoothstep(0.48, 0.56, cover + 0.5 * (mottle.z - 0.5)),
            smoothstep(0.7, 0.95, steepness + 0.6 * (mottle.x - 0.5)) * step(-0.3, cover));

    Ground ground = Ground(vec3(0.0), vec3(0.0));
    if (is_rock > 0.0) {
        tint *= mix(ALGAE, vec3(1.0), smoothstep(-0.012, 0.0, position.y / shore_unit));
        ground =
            rock_at(at, tint, mottle, smoothstep(0.05, 0.11, at.point.y + 0.14 * (mottle.x - 0.5)));
    }
    if (is_rock < 1.0)
        ground = mixed(loose_ground(Place(position / grain, normal, log2(footprint / grain)),
                                    mottle, position.y / unit, cover, dug),
                       ground, is_rock);
    return ground;
}

// The place is in metres of the model.
Ground far_ground(Place at, float ridge)
{
    if (at.point.y < -0.5)
        return Ground(SILT, vec3(0.0));
    vec3 place = at.point, broad = noise_at(at, place.xz, 0.0016);
    Place upright = Place(place * vec3(1.0, 0.9, 1.0), at.normal * vec3(1.0, 0.5, 1.0), at.level);
    Texel crag = triplanar(crags, CRAG_LEVELS, upright, 0.0034),
          fine = triplanar(crags, CRAG_LEVELS, upright, 0.013);
    vec3 scrub =
        noise_at(at,
                 vec2(place.x - place.z, 1.7 * place.y) + 60.0 * broad.xy + 20.0 * crag.gradient.xz,
                 0.09) -
        0.5;
    // Single trees and boulders. They stand up, so this is laid on a cylinder round the water.
    float away = length(place.xz), nearer = SPECK_DISTANCE / away;
    vec2 bearing = SPECK_DISTANCE * vec2(atan(place.z, -place.x), place.y / away);
    Place seen = Place(place, at.normal, at.level + log2(nearer));
    vec3 specks = 0.6 * noise_at(seen, TURN * bearing, 0.021) +
                  noise_at(seen, bearing * vec2(1.0, 0.6), 0.12) - 0.8;
    float mottle = 0.5 * (crag.patches + fine.patches) - 0.5,
          height = place.y + 150.0 * (broad.x - 0.5) + 260.0 * mottle;
    vec3 moor = mix(0.7 * BRACKEN, 0.6 * STRAW, smoothstep(0.25, 0.55, broad.y + 0.1 * ridge));
    moor = mix(moor, HEATHER,
               0.6 * smoothstep(-0.02, 0.02,
                                0.3 * (broad.z - 0.5) + 0.2 * scrub.y + mottle - 0.05 * ridge));
    float is_rock = smoothstep(0.36, 0.38,
                               1.0 - at.normal.y + 0.5 * specks.z - 0.9 * mottle + 0.1 * ridge +
                                   place.y / 1500.0);
    vec3 color =
        mix(moor * exp2(1.5 * specks.x), FAR_ROCK * fine.shade * exp2(2.5 * specks.x), is_rock) *
        sqrt(crag.shade) * exp2(0.8 * scrub.x + 0.9 * ridge);
    color = mix(
        FOREST * exp2(5.0 * specks.y - 0.6), color,
        smoothstep(103.0, 107.0, 0.4 * height + 0.6 * place.y + 60.0 * ridge + 130.0 * specks.y));
    color = mix(color, SNOW,
                smoothstep(130.0, 190.0, place.y) *
                    smoothstep(0.0, 45.0,
                               height - 238.0 - 70.0 * ridge + 200.0 * (at.normal.y - 0.7) -
                                   130.0 * fine.gradient.x + 230.0 * scrub.y));
    return Ground(color, mix(0.25, 0.7, is_rock) *
                             (0.6 * crag.gradient + 0.7 * fine.gradient + 0.7 * scrub));
}

float far_share(vec2 point)
{
    return float(has_landscape) * smoothstep(FAR.x, FAR.y, outside_by(point));
}

// The fraction of the sun that the hills let past. The water knows nothing of them, so neither does
// its shore.
float over_hills(vec2 point)
{
    float is_far = far_share(point);
    return is_far > 0.0 ? mix(1.0, textureLod(hill_shadows, land_uv(point), 0.0).r, is_far) : 1.0;
}

// `drawn` has a stone's normal and its tint.
Surface land_surface(Surface drawn, bool is_stone, float pixel_size)
{
    vec2 point = vec2(position.x, -position.z);
    float outside = outside_by(point), is_far = far_share(point), ridge = 0.0;
    vec4 country = is_stone ? vec4(0.0, 0.0, 0.0, 2.0) : land_at(point),
         near = textureLod(survey, survey_uv(point), 0.0);
    if (outside > 0.8 * LAND_SEAM) {
        vec4 hills =
            textureLod(relief, relief_uv(point),
                       log2(1.5 * pixel_size / (RELIEF_TILE * land_scale)) + RELIEF_LEVELS);
        near = mix(near, vec4(carved(country, hills).xy, 1.0, 0.0),
                   smoothstep(0.8 * LAND_SEAM, LAND_SEAM, outside));
        ridge = hills.w;
    }
    vec3 normal = is_stone ? drawn.normal : normalize(vec3(-near.x, 1.0, near.y));
    // Between the pixel's width on the ground and its length, as a stand-in for an anisotropic
    // filter.
    float footprint = 0.8 * pixel_size *
                      inversesqrt(abs(dot(normal, normalize(eye_position() - position))) + 0.05);

    Ground ground = Ground(vec3(0.0), vec3(0.0));
    if (is_far < 1.0) {
        float dug = outside < 0.0 && has_landscape
                        ? smoothstep(0.004, 0.015, abs(position.y - country.z) / unit)
                        : 0.0;
        ground = near_ground(normal, footprint, is_stone ? drawn.albedo / TINT_SCALE : vec3(1.0),
                             country.w, dug);
    }
    if (is_far > 0.0)
        ground = mixed(
            ground,
            far_ground(Place(position / land_scale, normal, log2(0.8 * pixel_size / land_scale)),
                       ridge),
            is_far);
    return Surface(ground.albedo, normal,
                   normalize(normal - ground.gradient + normal * dot(ground.gradient, normal)), 0.0,
                   0.0, 0.3, 0.0, is_stone ? sqrt(near.z) : near.z, 0.0, 0.0);
}
