// Reads the thickness as a lamp sees it. Writes what to multiply its light by: what is absorbed,
// and how the curve of the surface gathers or spreads the rest.
#include "lighting/output.glsl"
#include "sph/draw/extinction.glsl"

const float SURFACE_LOSS = 0.25, FOCUS = 0.4;

in vec2 screen_uv;
out vec4 target;

void main()
{
    vec4 layer = textureLod(thickness, screen_uv, 0.0);
    vec2 texel = 1.5 / vec2(textureSize(thickness, 0));
    float bulge = 4.0 * layer.a;
    for (int i = 0; i < 4; i++)
        bulge -=
            textureLod(thickness, screen_uv + texel * vec2(2 * (i & 1) - 1, (i & 2) - 1), 0.0).a;
    float wet = 1.0 - exp(-1.5 * layer.a);
    target = filter_to_target(transmittance_of(layer) * (1.0 - SURFACE_LOSS * wet) *
                              (1.0 + wet * clamp(FOCUS * bulge, -0.5, 0.9)));
}
