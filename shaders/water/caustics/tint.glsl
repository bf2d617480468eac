// Reads the downsampled light, the dye and the foam. Writes the caustics: that light, blurred once
// more and filtered by what it came through.
#include "water/caustics/sun_refraction.glsl"
#include "water/dye.glsl"

const float FOAM_SHADE = 0.5;
const float DYE_SHADE = 0.5;  // light that dye scatters still arrives, so its shadow is the paler
const float PENUMBRA = 0.015; // of the depth

uniform sampler2D downsampled;

vec4 kernel(ivec2 texel)
{
    vec2 texels = vec2(textureSize(downsampled, 0)), point = (vec2(texel) + 0.5) / texels * size;
    vec4 above = ripples_at(point);
    float depth = depth_at(point);
    vec3 absorbed = vec3(0.0);
    float light = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1);
        light += 0.25 * textureLod(downsampled, (vec2(texel) + corner) / texels, 0.0).r;
#if ABSORB
        vec4 crossed = dye_at(point - refraction_offset(above.xy, depth) +
                              (2.0 * corner - 1.0) * PENUMBRA * depth);
        absorbed +=
            0.25 * DYE_SHADE * (dye_absorption(crossed) + 0.15 * DYE_SCATTERING * crossed.a);
#endif
    }
    return vec4(light * exp(-absorbed) * (1.0 - FOAM_SHADE * float(FOAM) * above.w), 1.0);
}
