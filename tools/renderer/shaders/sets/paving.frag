// Writes the yard's ground under an environment, which fades into that or into the backdrop:
// paving, or a studio's paper.
#include "sets/ground.glsl"

const vec3 JOINT_COLOR = vec3(0.05, 0.06, 0.025);
const float SETT_REPEATS = 1.7; // across the bounds

in vec3 position;

uniform sampler2D clouds;
uniform float haze; // an optical depth, at the bounds' width away
uniform bool is_paper;
uniform vec3 paper_color;

// Setts, with moss in their joints. Stains hide their repeats.
vec3 paving(vec2 place)
{
    vec4 flags = texture(material, SETT_REPEATS * place);
    vec2 turned = mat2(0.8, 0.6, -0.6, 0.8) * place;
    float stains = 0.6 * texture(clouds, 0.43 * turned).x + 0.4 * texture(clouds, 3.7 * turned).y;
    vec3 grey = vec3(dot(flags.rgb, vec3(0.3, 0.45, 0.25)));
    return mix(JOINT_COLOR, mix(grey, flags.rgb, 0.25) * vec3(1.0, 1.0, 0.9), flags.a) *
           (0.06 + 1.2 * stains * stains * stains + 0.2 * stains);
}

void main()
{
    float size = distance(high.xz, low.xz);
    vec3 albedo = paper_color;
    if (!is_paper)
        albedo = paving(position.xz / size);
    vec3 color = albedo * (ground_irradiance(UP, sun_visibility(position, UP)) +
                           point_irradiance(position, UP, 0.0));
    float away = distance(position.xz, 0.5 * (low.xz + high.xz)) / size;
    target = vec4(color, 1.0) * exp(-haze * away * away * away * away);
}
