// Reads the ground's shape and cover. Writes it as sand, gravel, rock, turf or fallen leaves, and
// far away as forest, moor and scree.
#define WET 1
#include "renderer/outdoors.glsl"
#include "sets/land.glsl"

const vec3 SAND = vec3(0.36, 0.29, 0.2), SILT = vec3(0.15, 0.135, 0.08),
           ROCK = vec3(0.185, 0.165, 0.135);
const vec3 GRASS = vec3(0.075, 0.1, 0.028), STRAW = vec3(0.16, 0.125, 0.05),
           MOSS = vec3(0.04, 0.05, 0.013);
const vec3 LICHEN = vec3(0.4, 0.4, 0.33), FOREST = vec3(0.018, 0.03, 0.014);
const vec3 BRACKEN = vec3(0.13, 0.07, 0.028), HEATHER = vec3(0.035, 0.035, 0.018),
           SNOW = vec3(0.75);
const vec3 ALGAE = vec3(0.95, 0.8, 0.48);
const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
const int HORIZON_STEPS = 10;

centroid in vec3 stone_normal, stone_color;
out vec4 target;

uniform sampler2D pebbles, litter, crags, clouds;
uniform sampler2D survey; // see sets/survey.glsl
uniform bool is_wooded, is_stones;

struct Crag {
    float shade, lichen;
    vec3 gradient;
};

struct Ground {
    vec3 albedo, gradient;
};

// From above and from two sides, so that a cliff does not stretch it.
Crag crag_at(vec3 place, vec3 normal)
{
    vec3 weight = pow(abs(normal) + 1e-3, vec3(6.0));
    weight /= dot(weight, vec3(1.0));
    vec4 x = weight.x * texture(crags, place.zy * vec2(1.0, 1.7)),
         y = weight.y * texture(crags, place.xz),
         z = weight.z * texture(crags, place.xy * vec2(1.0, 1.7));
    return Crag((x + y + z).r, (x + y + z).a, vec3(y.g + z.g, x.b + z.b, x.g + y.b));
}

// Two copies of a texture whose alpha is a height. The higher shows, which hides their tiling.
vec4 heaped(sampler2D heap, vec2 uv, float bias)
{
    vec4 first = texture(heap, uv), second = texture(heap, 0.73 * TURN * uv);
    return mix(first, second, smoothstep(-0.05, 0.05, second.a - first.a + bias));
}

// `place` is in repeats of the textures, and `height` in stage units.
Ground near_ground(vec3 place, vec3 normal, float height, float cover, float dug)
{
    vec2 sheared = place.xz + 0.8 * place.y; // so that it does not stretch down a bank
    vec3 patches = texture(clouds, 0.06 * TURN * place.xz).rgb,
         mottle = texture(clouds, 0.55 * sheared + 0.6 * patches.xy).rgb,
         grit = texture(clouds, 5.0 * TURN * sheared).rgb,
         tufts = texture(clouds, 3.1 * vec2(place.x + place.z, 1.3 * place.y + 0.4 * place.x), -1.0)
                     .rgb;
    Crag crag = crag_at(0.55 * place, normal), chip = crag_at(1.9 * place, normal),
         block = crag_at(0.17 * place.zyx, normal.zyx), speck = crag_at(11.0 * place, normal);
    vec4 gravel = heaped(pebbles, (is_wooded ? 1.2 : 2.2) * place.xz, 3.0 * patches.z - 1.5);
    vec4 leaves = heaped(litter, 1.1 * place.xz, 3.0 * patches.y - 1.5);

    height += 0.02 * (patches.x - 0.5);
    float steepness = length(normal.xz) / max(normal.y, 0.01);
    float is_rock =
        max(smoothstep(0.45, 0.6, cover + 0.5 * (grit.x - 0.5)),
            smoothstep(0.7, 0.95, steepness + 0.6 * (mottle.x - 0.5)) * step(-0.3, cover));
    float is_gravel = smoothstep(0.4, 0.6, -cover + gravel.a - 0.3) * smoothstep(0.0, 0.1, -cover);
    float is_soil = smoothstep(0.009, 0.017, height + 0.012 * (mottle.y - 0.5)) * (1.0 - dug);

    vec3 moss = MOSS * chip.shade *
                exp2(4.0 * (grit.y - 0.5) + 3.0 * (mottle.z - 0.5) + 3.0 * (tufts.x - 0.5) +
                     vec3(2.0, 0.6, 0.0) * (tufts.y - 0.5));
    vec3 soil = is_wooded ? mix(0.6 * leaves.rgb, moss,
                                smoothstep(0.0, 0.1, mottle.y - 0.42 - 0.25 * leaves.a))
                          : mix(GRASS, STRAW, smoothstep(0.4, 0.7, 0.5 * (patches.y + mottle.y))) *
                                exp2(3.0 * (grit.x + mottle.x - 1.0));
    vec3 sand = mix(SILT, SAND, smoothstep(-0.12, -0.01, height + 0.1 * (patches.z - 0.5))) *
                (0.7 + 0.6 * grit.z);
    vec3 rock = ROCK * stone_color * crag.shade * sqrt(block.shade * chip.shade) *
                (0.3 + 0.8 * speck.shade) *
                mix(vec3(0.8, 0.87, 0.95), vec3(1.3, 1.1, 0.85), mottle.z);
    float is_dry = smoothstep(0.03, 0.09, place.y + 0.06 * (mottle.x - 0.5));
    rock = mix(rock, LICHEN,
               0.55 * is_dry * smoothstep(0.54, 0.58, 0.6 * crag.lichen + 0.4 * speck.lichen));
    rock = mix(rock, moss,
               is_dry * smoothstep(0.49, 0.55,
                                   0.3 * (mottle.y + block.lichen) + 0.4 * chip.lichen +
                                       0.3 * (tufts.z - 0.5) + 0.22 * (normal.y - 0.95) +
                                       0.04 * float(is_wooded)));
    rock *= mix(ALGAE, vec3(1.0), smoothstep(-0.012, 0.0, centre_position.y / unit));
    return Ground(
        mix(mix(mix(sand, soil, is_soil), gravel.rgb * exp2(2.0 * mottle.x - 1.0), is_gravel), rock,
            is_rock),
        mix(0.3, 0.75, is_rock) * crag.gradient +
            is_rock * (0.35 * block.gradient.zyx + 0.5 * chip.gradient + 0.45 * speck.gradient));
}

// `place` is in metres of the model.
Ground far_ground(vec3 place, vec3 normal, float ridge)
{
    vec3 broad = texture(clouds, 0.0016 * place.xz).rgb, upright = normal * vec3(1.0, 0.5, 1.0);
    Crag crag = crag_at(0.0034 * place * vec3(1.0, 0.7, 1.0), upright),
         fine = crag_at(0.013 * place * vec3(1.0, 0.7, 1.0), upright);
    vec3 scrub = texture(clouds,
                         vec2(0.05 * (place.x - place.z), 0.085 * place.y) + 3.0 * broad.xy +
                             crag.gradient.xz,
                         -1.0)
                     .rgb -
                 0.5;
    float mottle = 0.5 * (crag.lichen + fine.lichen) - 0.5,
          height = place.y + 150.0 * (broad.x - 0.5) + 260.0 * mottle;
    vec3 moor = mix(BRACKEN, 0.75 * STRAW, smoothstep(0.35, 0.65, broad.y + 0.1 * ridge));
    moor =
        mix(moor, HEATHER, smoothstep(-0.08, 0.08, 0.4 * (broad.z - 0.5) + mottle - 0.05 * ridge));
    float is_rock =
        smoothstep(0.33, 0.4, 1.0 - normal.y + 0.4 * scrub.z - 0.9 * mottle + place.y / 2000.0);
    vec3 color = mix(moor * sqrt(fine.shade), 0.6 * ROCK * fine.shade, is_rock) * crag.shade *
                 exp2(3.2 * scrub.x);
    color = mix(FOREST * fine.shade, color, smoothstep(35.0, 50.0, height + 30.0 * ridge));
    color = mix(color, SNOW,
                smoothstep(130.0, 190.0, place.y) *
                    smoothstep(0.0, 45.0,
                               height - 238.0 - 70.0 * ridge + 200.0 * (normal.y - 0.7) -
                                   130.0 * fine.gradient.x + 230.0 * scrub.y));
    return Ground(color, mix(0.25, 0.7, is_rock) *
                             (0.6 * crag.gradient + 0.7 * fine.gradient + 1.5 * scrub));
}

// The share of the sun that stands over the hills, which the shadow map does not reach.
float over_horizon(vec2 point)
{
    float clearance = 1.0, reach = 10.0 * land_scale, height = country_height(point);
    for (int i = 0; i < HORIZON_STEPS; i++, reach *= 1.55)
        clearance = min(
            clearance,
            sun_direction.y +
                (height - country_height(point + reach * vec2(sun_direction.x, -sun_direction.z))) /
                    reach);
    return smoothstep(-0.04, 0.02, clearance);
}

void main()
{
    vec2 point = vec2(centre_position.x, -centre_position.z);
    float outside = outside_by(point);
    vec4 country = land_at(point), hills = texture(relief, relief_uv(point));
    vec4 near =
        mix(textureLod(survey, survey_uv(point), 0.0), vec4(carved(country, hills).xy, 1.0, 0.0),
            smoothstep(0.8 * LAND_SEAM, LAND_SEAM, outside));
    vec3 normal = normalize(is_stones ? stone_normal : vec3(-near.x, 1.0, near.y));

    // The textures are sized for a domain a few metres wide, and grow more slowly than it does.
    float grain = sqrt(unit * land_scale / 3.3);
    float dug = outside < 0.0 && has_landscape
                    ? smoothstep(0.004, 0.015, abs(centre_position.y - country.z) / unit)
                    : 0.0;
    Ground ground = near_ground(centre_position / grain, normal, centre_position.y / unit,
                                is_stones ? 2.0 : country.w, dug);
    Ground far = far_ground(centre_position / land_scale, normal, hills.w);
    float is_far = float(has_landscape) * smoothstep(0.8, 2.5, outside);
    vec3 gradient = mix(ground.gradient, far.gradient, is_far);
    if (is_far > 0.0)
        far_sunlight = mix(1.0, over_horizon(point), is_far);

    target = opaque_color(
        outdoor_radiance(Surface(mix(ground.albedo, far.albedo, is_far), normal,
                                 normalize(normal - gradient + normal * dot(gradient, normal)), 0.0,
                                 0.0, 0.3, 0.0, near.z, near.w, 0.0)));
}
