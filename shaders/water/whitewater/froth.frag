// Writes a bubble, a splash or a drop, premultiplied.
#include "common/noise.glsl"
#include "lighting/output.glsl"
#include "water/whitewater/froth_kinds.glsl"

const vec2 SPLASH_TILES = vec2(0.12, 0.24); // of the film to a radius: along its flight, and across

in vec2 offset;
flat in vec3 streak, sun, ambient;
flat in int seed, kind;
flat in float age;
flat in vec2 heading;
out vec4 target;

uniform sampler2D film; // see water/tiles/make_film.glsl

// A dome of film is clear, but for its rim, and the sky and the sun in its crown. `pixel` is in
// radii.
vec4 bubble(float pixel)
{
    float radius = length(offset), soft = clamp(pixel, 0.1, 0.6);
    float rim = smoothstep(0.8 - soft, 0.9, radius),
          sky = 1.0 - smoothstep(0.25 - 0.5 * soft, 0.25 + soft,
                                 length((offset - vec2(-0.15, 0.55)) * vec2(0.7, 1.0)));
    float shine = 0.01 + 0.14 * rim + 0.35 * sky;
    return (1.0 - smoothstep(1.0 - soft, 1.0, radius)) *
           vec4(shine * ambient + (0.015 * rim + 0.2 * sky * sky) * sun, 0.5 * shine + 0.2);
}

// A lump of bubbles with a clear fringe, which opens into fingers and then into drops as it ages.
vec4 splash(float pixel)
{
    vec3 own = hash(ivec2(seed, 0), 0);
    vec2 place = offset / vec2(1.0 + streak.x, 1.0);
    vec2 fanned = vec2(place.x - 0.7 * age, place.y * (1.0 - 0.3 * place.x));
    float level = log2(SPLASH_TILES.y * pixel * float(textureSize(film, 0).x) + 1e-6) - 0.5;
    vec4 torn = textureLod(film, own.xy + SPLASH_TILES * fanned, level);
    float inside = max(1.0 - dot(place, place), 0.0);
    float thickness =
        torn.r - 0.76 + inside * (0.47 - 0.32 * age) * min(8.0 * age, 1.0) - 0.2 * age * age * age;
    float cover =
        clamp(thickness / (0.04 + 0.8 * pixel) + 0.4, 0.0, 1.0) * smoothstep(0.0, 0.15, inside);
    float air = inside * inside * (1.0 - age) * (0.2 + 2.2 * torn.a - 0.6 * own.z);
    float core = smoothstep(0.0, 1.0, air - 0.35 * place.x) * smoothstep(0.0, 0.3, inside);

    // Its underside and its hollows are in its own shade.
    vec2 tilt = 0.75 * place - (2.4 - core) * (torn.gb - 0.5);
    float lit = smoothstep(-0.7, 1.15, dot(tilt, heading.yx) + 1.3 * (torn.a - 0.5));
    vec3 light = ambient * (0.1 + 0.75 * lit) + sun * (0.05 + 0.95 * lit * lit * lit);
    return max(cover * (0.12 + 0.5 * lit * lit), core * (0.25 + 0.65 * cover)) *
           smoothstep(0.0, 0.12, 0.5 - abs(age - 0.5)) * vec4(light, 1.0);
}

// A few catch the sun.
vec4 drop()
{
    float from_axis = length(vec2(max(abs(offset.x) - streak.x, 0.0), offset.y));
    float glint = pow(hash(ivec2(seed, 0), 0).x + 1e-6, 4.0);
    return 0.8 * (1.0 - smoothstep(0.5, 1.0, from_axis)) * (1.0 - age * age * age) *
           vec4(1.2 * ambient + (0.1 + 0.8 * glint) * sun, 1.0);
}

void main()
{
    float pixel = length(vec2(dFdx(offset.y), dFdy(offset.y)));
    vec4 color = kind == BUBBLE ? bubble(pixel) : kind == SPLASH ? splash(pixel) : drop();
    target = to_target(streak.y * color);
}
