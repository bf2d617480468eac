// Writes the light that a quad brings: what the liquid passes, over the area that it now covers.
#include "sph/draw/extinction.glsl"

const float MAX_FOCUS = 8.0;

in vec2 source;
out vec4 target;

uniform sampler2D refractions;
uniform float pixels_per_texel;

void main()
{
    vec2 uv = source / vec2(textureSize(refractions, 0));
    float focus = abs(determinant(mat2(dFdx(source), dFdy(source)) * pixels_per_texel));
    target = vec4(transmittance_of(textureLod(thickness, uv, 0.0)) *
                      textureLod(refractions, uv, 0.0).z * min(focus, MAX_FOCUS),
                  0.0);
}
