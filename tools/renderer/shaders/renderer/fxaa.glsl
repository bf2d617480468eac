// Post-process antialiasing, in the manner of FXAA (Lottes 2009): a pixel on an edge is mixed
// with its neighbour across it, by how near it is to a step of the edge.
#include "common/color.glsl"

const float MIN_CONTRAST = 0.09;
const int SEARCH_STEPS = 4;

float lightness_at(sampler2D picture, vec2 uv)
{
    float light = luminance(textureLod(picture, uv, 0.0).rgb);
    return sqrt(max(light, 0.0) / (1.0 + light));
}

// Where to look up the picture, with a linear filter, for the pixel at `uv`.
vec2 fxaa_uv(sampler2D picture, vec2 uv)
{
    vec2 pixel = 1.0 / vec2(textureSize(picture, 0));
    float own = lightness_at(picture, uv);
    vec2 after = vec2(lightness_at(picture, uv + vec2(pixel.x, 0.0)),
                      lightness_at(picture, uv + vec2(0.0, pixel.y))) -
                 own;
    vec2 before = vec2(lightness_at(picture, uv - vec2(pixel.x, 0.0)),
                       lightness_at(picture, uv - vec2(0.0, pixel.y))) -
                  own;
    vec2 contrast = max(abs(after), abs(before));
    if (max(contrast.x, contrast.y) < MIN_CONTRAST)
        return uv;

    vec2 change = abs(after) + abs(before);
    vec2 axis = change.x > change.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec2 sides = vec2(dot(after, axis), dot(before, axis));
    float rise = abs(sides.x) > abs(sides.y) ? sides.x : sides.y;
    vec2 across = axis * pixel * (rise == sides.x ? 1.0 : -1.0), along = axis.yx * pixel;

    // Both ways along the edge, to where it leaves this pair of rows.
    vec2 reach = vec2(0.0), found = vec2(0.0), searching = vec2(1.0);
    for (int i = 0; i < SEARCH_STEPS; i++) {
        reach += searching * float(i + 1);
        found = vec2(lightness_at(picture, uv + 0.5 * across + reach.x * along),
                     lightness_at(picture, uv + 0.5 * across - reach.y * along)) -
                own - 0.5 * rise;
        searching = step(abs(found), vec2(0.25 * abs(rise)));
    }
    bool steps_over_pixel = (reach.x < reach.y ? found.x : found.y) * rise > 0.0;
    float fraction = max(0.5 - (min(reach.x, reach.y) - 0.5) / (reach.x + reach.y), 0.0);

    // The filter mixes light, and it is lightness that is to be mixed.
    vec3 light = min(own + rise * vec3(0.0, fraction, 1.0), 0.999);
    light = light * light / (1.0 - light * light);
    return uv + across * float(steps_over_pixel) * (light.y - light.x) / (light.z - light.x);
}
