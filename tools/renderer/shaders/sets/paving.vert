// A disc of ground around the liquids, in SECTORS quads. It lies a little low, so that a floor on
// it hides it.
#include "common/constants.glsl"
#include "common/quad.glsl"

const int SECTORS = 64;

uniform mat4 world_to_clip;
uniform vec3 low, high;
uniform float ground_reach; // of the bounds

out vec3 position;

void main()
{
    vec2 corner = 0.5 + 0.5 * quad_corner();
    float size = distance(high.xz, low.xz),
          angle = TAU / float(SECTORS) * float((quad_index() + int(corner.x)) % SECTORS);
    position = vec3(0.5 * (low.x + high.x), low.y, 0.5 * (low.z + high.z)) +
               size * ground_reach * corner.y * vec3(cos(angle), 0.0, sin(angle));
    gl_Position = world_to_clip * vec4(position - vec3(0.0, 2e-4 * size, 0.0), 1.0);
}
