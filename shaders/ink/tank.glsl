// A tank of water that is lit from behind. Places are from the domain's middle, in its shorter
// sides.
#include "common/noise.glsl"

const vec2 LAMP_PLACE = vec2(-0.12, 0.1);
const vec3 LAMP_FALLOFF = vec3(0.4, 0.34, 0.29); // the water is bluer away from it

// What the bubbles of one pane pass. Each is a small diverging lens: bright in the middle, and dark
// where its wall mirrors the unlit room. `blur` is as wide as a pixel, if they are in focus.
float bubbles_on_glass(vec2 place, float count, float blur, int salt)
{
    vec2 cell = floor(place * count);
    vec3 own = hash(ivec2(cell), salt);
    float crowding = value_noise(cell / (8.0 * count) + 0.5, 24.0, salt).x,
          size = fourth_random(own.xzy);
    if (own.z > 0.45 * pow(crowding + 1e-6, 5.0) * smoothstep(0.25, 0.9, length(cell) / count))
        return 1.0;
    vec2 offset = place * count - cell - 0.3 - 0.4 * own.xy;
    float radius = 0.03 + 0.13 * size * size * size, soft = min(blur * count, 0.17);
    float within = 1.0 - smoothstep(radius - soft, radius + soft, length(offset)),
          core = 1.0 - smoothstep(0.35 * radius - soft, 0.7 * radius + soft,
                                  length(offset + 0.3 * radius * (cell / count - LAMP_PLACE)));
    return 1.0 - 0.8 * min(radius / soft, 1.0) * within * (1.0 - 0.9 * core);
}

// The fraction of the background that gets through the empty tank.
vec3 tank_light(vec2 place, float pixel)
{
    vec2 from_lamp = (place - LAMP_PLACE) * vec2(0.85, 1.15);
    vec3 falloff = 1.0 + LAMP_FALLOFF * dot(from_lamp, from_lamp);
    return bubbles_on_glass(place, 37.0, 0.0005 + pixel, 4) / (falloff * falloff);
}
