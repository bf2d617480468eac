// Foam and bubbles.
#include "bottle/light.glsl"
#include "bottle/surface.glsl"
#include "common/constants.glsl"
#include "common/noise.glsl"

const int BUBBLE_PERIOD = 64;
const float SMALL_BUBBLES = 0.45;
const float FOAM_TILE = 8.0; // bubble cells

uniform sampler2D foam_texture;
uniform vec3 foam_color, body_color;
uniform float foam, foam_height; // how much there is from 0 to 1, and its thickness
uniform vec2 bubbles;            // from shaking, and from fizz
uniform vec2 bubble_rise;        // cells, for each size
uniform float bubble_cell;
uniform int seed;
uniform vec4 air_pockets[3]; // the air of each glug: its centre and radius

// Its brightness and how late it appears, projected three ways. `pixel` is in metres.
vec2 foam_pattern(vec3 point, vec3 normal, float pixel)
{
    vec3 place = to_surface_frame(point) / (FOAM_TILE * bubble_cell),
         weights = pow(abs(mat3(to_liquid) * normal), vec3(6.0));
    float level = log2(pixel / (FOAM_TILE * bubble_cell) * float(textureSize(foam_texture, 0).x));
    return (weights.x * textureLod(foam_texture, place.zy, level).xy +
            weights.y * textureLod(foam_texture, place.xz, level).xy +
            weights.z * textureLod(foam_texture, place.xy, level).xy) /
           (weights.x + weights.y + weights.z);
}

vec3 foam_light(vec3 normal, float brightness)
{
    // Its hollows show the liquid that it is made of.
    vec3 color = foam_color * mix(sqrt(body_color), vec3(1.0), smoothstep(0.0, 1.15, brightness));
    return is_flat ? foam_color
                   : 0.36 * color * brightness *
                         (diffuse_irradiance(normal) + diffuse_irradiance(liquid_up()));
}

// The bubble of one cell, as bubble_layer gives it but in cells; or -1 if the ray misses. Fizz
// rises in the same few columns, and a jet drives a plume down.
vec4 bubble_in(vec3 cell, vec3 origin, vec3 ray, int layer, float soft, float reach)
{
    ivec3 cell_id = ivec3(cell) & (BUBBLE_PERIOD - 1);
    float density = 0.3 * bubbles.x,
          column = fract(dot(vec2(cell_id.xz * cell_id.zx + cell_id.xz), R2_STEP));
    bool fizzes = column < 0.12 * bubbles.y;
    if (plunge.w > 0.0) {
        float size = layer == 0 ? bubble_cell : SMALL_BUBBLES * bubble_cell;
        vec3 from_jet = ((cell + 0.5 + vec3(0.0, bubble_rise[layer], 0.0)) * size - surface_centre -
                         plunge.xyz) /
                        surface_deviation;
        density += 1.5 * plunge.w * exp(-dot(from_jet * from_jet, vec3(1.3, 0.35, 1.3)));
    }
    if (density <= 0.0 && !fizzes)
        return vec4(-1.0);

    vec3 own = hash(cell_id.xz + BUBBLE_PERIOD * ivec2(cell_id.y, layer), seed);
    float chance = fourth_random(own),
          presence = max(1.0 - chance / max(density, 1e-6), fizzes ? 1.0 - chance : 0.0);
    float radius = 0.23 * sqrt(max(presence, 0.0)) * (0.5 + 0.5 * own.y * own.y);
    vec3 offset = cell + 0.5 + (own - 0.5) * (0.9 - 2.0 * radius) - origin;
    float along = dot(offset, ray);
    vec3 miss = along * ray - offset;
    float away = length(miss);
    if (radius <= 0.0 || away >= radius + soft || along <= 0.0 || along >= reach)
        return vec4(-1.0);
    return vec4((1.0 - smoothstep(radius - soft, radius + soft, away)) * min(radius / soft, 1.0),
                min(away / radius, 1.0), miss.y / (radius + soft), along);
}

// Cellular noise through a smooth threshold, along a ray: each cell may hold one sphere. It gives
// the nearest one's coverage, how far out from its middle the ray passes, how much it faces up
// there, and its distance.
vec4 bubble_layer(vec3 start, vec3 direction, float limit, float pixel, int layer)
{
    float size = layer == 0 ? bubble_cell : SMALL_BUBBLES * bubble_cell;
    vec3 origin = mat3(to_liquid) * start / size - vec3(0.0, bubble_rise[layer], 0.0),
         ray = mat3(to_liquid) * direction;
    vec3 stride = 1.0 / max(abs(ray), 1e-6), forward = step(0.0, ray), cell = floor(origin);
    vec3 crossings = abs(cell + forward - origin) * stride;
    float soft = pixel / size, reach = limit / size;
    for (int i = 0; i < 28; i++) {
        vec4 found = bubble_in(cell, origin, ray, layer, soft, reach);
        if (found.x >= 0.0)
            return vec4(found.xyz, found.w * size);

        float next = min(crossings.x, min(crossings.y, crossings.z));
        if (next > reach)
            break;
        vec3 crossed = step(crossings, vec3(next));
        cell += crossed * (2.0 * forward - 1.0);
        crossings += crossed * stride;
    }
    return vec4(0.0, 0.0, 0.0, limit);
}

// As bubble_layer, for the air that a glug lets in.
vec4 nearest_air_pocket(vec3 start, vec3 direction, float pixel)
{
    vec4 nearest = vec4(0.0);
    for (int i = 0; i < 3 * int(air_pockets[0].w > 0.0); i++) {
        vec3 offset = air_pockets[i].xyz - start;
        float along = dot(offset, direction), radius = air_pockets[i].w;
        vec3 miss = along * direction - offset;
        miss += 0.16 * radius * sin(2.5 * miss.yzx / radius + 3.0 * phases.xyz);
        float away = length(miss);
        if (away < radius + pixel && along > 0.0 && nearest.x == 0.0)
            nearest = vec4(1.0 - smoothstep(radius - pixel, radius + pixel, away),
                           min(away / radius, 1.0), dot(miss, liquid_up()) / (radius + pixel),
                           max(along - radius, 0.0));
    }
    return nearest;
}

// The layers are a loop of unknown length, since llvmpipe takes half a minute to compile two
// copies.
vec4 nearest_small_bubble(vec3 start, vec3 direction, float limit, float pixel)
{
    vec4 nearest = vec4(0.0);
    for (int layer = 0; layer < 2 * int(bubbles.x + bubbles.y + plunge.w > 0.0); layer++) {
        vec4 found =
            bubble_layer(start, direction, nearest.x > 0.5 ? nearest.w : limit, pixel, layer);
        nearest = nearest.x == 0.0 || found.x > 0.5 * nearest.x ? found : nearest;
    }
    return nearest;
}

vec4 nearest_bubble(vec3 start, vec3 direction, float limit, float pixel)
{
    vec4 pocket = nearest_air_pocket(start, direction, pixel),
         small = nearest_small_bubble(start, direction, limit, pixel);
    return pocket.x > small.x ? pocket : small;
}
