// Writes a strand of a fall, premultiplied. At the lip it is a clear sheet with standing ribs. It
// thins as it speeds up, takes in air, and tears into ligaments and then into drops.
#include "lighting/output.glsl"

// Tiles of the film: to a grain across the strand, to its whole way, and to its life.
const vec3 RIB_TILES = vec3(0.15, 0.07, -0.08), TEAR_TILES = vec3(0.19, 0.0, 1.7);
const vec2 THINNING = vec2(0.3, 0.49); // what is taken off its thickness, when whole and when torn
const float SHADE = 0.18;              // what clear water hides of the rock, by bending it aside

in vec3 place; // as the tiles above count it
in float side; // from -1 to 1
in float opacity, fallen;
in vec3 sun, ambient;
flat in float seed;
out vec4 target;

uniform sampler2D film; // see water/tiles/make_film.glsl

vec2 film_uv(vec3 tiles)
{
    return vec2(17.0, 43.0) * seed + vec2(tiles.x * place.x, dot(tiles.yz, place.yz));
}

void main()
{
    vec4 ribs = texture(film, film_uv(RIB_TILES));
    vec4 torn = texture(film, film_uv(TEAR_TILES) + vec2(0.5 + 0.02 * ribs.r, 0.0), -0.5);
    float tearing = smoothstep(0.1, 0.9, fallen + 0.3 * (seed - 0.5));
    float body = max(1.0 - side * side, 0.0) * smoothstep(0.0, 0.2, 0.5 - abs(place.z - 0.5)) *
                 sqrt(max(opacity, 0.0));
    float thickness = mix(ribs.r, torn.r, 0.08 + 0.67 * tearing) - 0.4 * (1.0 - body) -
                      mix(THINNING.x, THINNING.y, tearing);
    float cover = clamp(thickness / (fwidth(thickness) + 0.03) + 0.3, 0.0, 1.0) *
                  smoothstep(0.0, 0.15, body) * smoothstep(0.0, 0.3, place.y);

    // Its curved rims and its folds turn the sky and the sun to the eye. The rest is clear.
    vec2 slope = mix(ribs.gb, torn.gb, 0.12 + 0.88 * tearing) - 0.5;
    float rim = exp(-25.0 * max(thickness, 0.0));
    float fold = smoothstep(0.0, 0.45, 0.6 * slope.x - slope.y + 0.7 * (torn.a - 0.5) * tearing);
    float air = tearing * tearing * smoothstep(0.38, 0.74, torn.a) *
                (0.08 + 0.55 * fract(7.0 * seed) * fract(7.0 * seed));
    air += 0.45 * smoothstep(1.0, 2.2, fallen) * torn.a;
    float mirrored = 0.01 + 0.14 * rim * tearing + (0.14 + 0.13 * tearing) * fold;
    vec3 light =
        (mirrored + air) * ambient + (0.22 * mirrored + 0.55 * air + pow(fold + 1e-6, 5.0)) * sun;
    target = to_target(cover * vec4(light, min(mirrored + air + SHADE, 1.0)));
}
