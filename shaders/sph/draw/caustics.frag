// Reads the refracted light. Writes what to multiply a lamp's light by: that, and what misses the
// liquid.
#include "common/filter.glsl"
#include "lighting/output.glsl"
#include "sph/draw/extinction.glsl"

const float SCATTERED = 0.2; // of the light, which ripples too fine to draw spread evenly

in vec2 screen_uv;
out vec4 target;

uniform sampler2D refractions, photons;

void main()
{
    vec3 focused = vec3(0.0);
    for (int i = 0; i < 4; i++)
        focused +=
            0.25 *
            textureLod(photons, screen_uv + spiral(i, 4) / vec2(textureSize(photons, 0)), 0.0).rgb;
    vec4 layer = textureLod(thickness, screen_uv, 0.0);
    float wet = textureLod(refractions, screen_uv, 0.0).w * (1.0 - exp(-1.5 * layer.a));
    target = filter_to_target(1.0 - wet + mix(focused, wet * transmittance_of(layer), SCATTERED));
}
