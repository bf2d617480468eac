// Reads the ground's shape and cover. Writes it as sand, gravel, rock, grass and far forest.
#define WET 1
#include "renderer/outdoors.glsl"
#include "sets/land.glsl"

const vec3 SAND = vec3(0.46, 0.37, 0.25), SILT = vec3(0.2, 0.19, 0.11),
           ROCK = vec3(0.21, 0.2, 0.185);
const vec3 GRASS = vec3(0.095, 0.14, 0.04), MOSS = vec3(0.07, 0.11, 0.025),
           FOREST = vec3(0.025, 0.05, 0.025);

out vec4 target;

uniform sampler2D stone, foliage, pebbles, crags, clouds;
uniform sampler2D survey; // see sets/survey.glsl
uniform float land_scale;
uniform bool has_landscape; // else the bed is a user's

struct Crag {
    float shade, lichen;
    vec3 gradient;
};

// From above and from two sides, so that a cliff does not stretch it.
Crag crag_at(vec3 place, vec3 normal)
{
    vec3 weight = pow(abs(normal) + 1e-3, vec3(4.0));
    weight /= dot(weight, vec3(1.0));
    vec4 x = weight.x * texture(crags, place.zy), y = weight.y * texture(crags, place.xz),
         z = weight.z * texture(crags, place.xy);
    return Crag((x + y + z).r, (x + y + z).a, vec3(y.g + z.g, x.b + z.b, x.g + y.b));
}

void main()
{
    vec2 point = vec2(centre_position.x, -centre_position.z);
    float outside = outside_by(point);
    vec4 country = land_at(point);
    vec4 near = mix(textureLod(survey, survey_uv(point), 0.0), vec4(country.xy, 1.0, 0.0),
                    smoothstep(0.8 * LAND_SEAM, LAND_SEAM, outside));
    vec2 slope = near.xy;
    vec3 normal = normalize(vec3(-slope.x, 1.0, slope.y));

    // The textures are sized for a domain a few metres wide, and grow more slowly than it does.
    float grain = sqrt(unit * land_scale / 3.3);
    vec3 place = centre_position / grain;
    vec3 patches = texture(clouds, place.xz * mat2(0.05, 0.031, -0.031, 0.05)).rgb,
         mottle = texture(clouds, 0.8 * place.xz + 1.5 * patches.xy).rgb;
    Crag crag = crag_at(0.75 * place, normal);
    vec4 gravel = texture(pebbles, 1.1 * place.xz);

    float height = centre_position.y / unit + 0.02 * (patches.x - 0.5);
    float dug =
        outside < 0.0 ? smoothstep(0.004, 0.015, abs(centre_position.y - country.z) / unit) : 0.0;
    float is_rock =
        max(smoothstep(0.3, 0.8, country.w),
            smoothstep(0.62, 0.95, length(slope) + 0.4 * (mottle.x - 0.5)) * step(-0.3, country.w));
    float is_gravel = smoothstep(0.35, 0.65, -country.w + gravel.a - 0.5);
    float is_grass = smoothstep(0.009, 0.017, height + 0.012 * (mottle.y - 0.5)) *
                     (1.0 - dug * float(has_landscape));

    // Far away, a beach would be only a bright line.
    is_grass = max(is_grass, float(has_landscape) * smoothstep(0.8, 2.0, outside));

    vec3 grass = GRASS * texture(foliage, 1.9 * place.xz + 2.0 * patches.yz).rgb *
                 (0.5 + mottle.x) * mix(vec3(0.65, 0.8, 0.7), vec3(1.6, 1.25, 1.1), patches.y);
    grass = mix(grass, FOREST * (0.4 + 1.2 * texture(clouds, 0.012 * place.xz).z),
                float(has_landscape) * smoothstep(1.0, 3.0, outside));
    vec3 sand = mix(SILT, SAND, smoothstep(-0.12, -0.01, height + 0.1 * (patches.z - 0.5))) *
                texture(stone, 0.7 * place.xz).rgb;
    vec3 rock = ROCK * crag.shade * mix(vec3(0.8, 0.85, 0.9), vec3(1.25, 1.1, 0.9), mottle.z);
    rock = mix(
        rock, MOSS,
        0.85 * smoothstep(0.52, 0.66, 0.5 * (mottle.y + crag.lichen) + 0.25 * (normal.y - 0.75)) *
            smoothstep(0.01, 0.04, height));
    vec3 albedo = mix(mix(mix(sand, grass, is_grass), gravel.rgb, is_gravel), rock, is_rock);

    vec3 rough = mix(0.25, 1.0, is_rock) * (crag.gradient - normal * dot(crag.gradient, normal));
    target = opaque_color(outdoor_radiance(Surface(albedo, normal, normalize(normal - rough), 0.0,
                                                   0.0, 0.3, 0.0, near.z, near.w, 0.0)));
}
