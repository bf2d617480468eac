// Reads the photons. Puts a quad where each lands, as wide as the gap to its neighbours.
#include "common/quad.glsl"

const float OVERLAP = 1.6, MAX_RADIUS = 5.0; // radii, in spacings of the photons

out vec2 offset;
flat out vec3 light;

uniform sampler2D photons;
uniform vec4 crop; // their middle and half their extent, in clip space
uniform vec3 absorption, glass_color, half_size;
uniform float turbidity;

float gap_to(ivec2 texel, ivec2 stride, vec2 own, vec2 spacing)
{
    vec4 other =
        texelFetch(photons, clamp(texel + stride, ivec2(0), textureSize(photons, 0) - 1), 0);
    return other.w > 0.0 ? length((other.xy - own) / spacing + vec2(stride)) : MAX_RADIUS;
}

void main()
{
    int side = textureSize(photons, 0).x;
    ivec2 texel = ivec2(quad_index() % side, quad_index() / side);
    vec4 photon = texelFetch(photons, texel, 0);
    vec2 spacing = 2.0 * crop.zw / float(side);
    float radius = clamp(max(min(gap_to(texel, ivec2(1, 0), photon.xy, spacing),
                                 gap_to(texel, ivec2(-1, 0), photon.xy, spacing)),
                             min(gap_to(texel, ivec2(0, 1), photon.xy, spacing),
                                 gap_to(texel, ivec2(0, -1), photon.xy, spacing))),
                         1.0, MAX_RADIUS) *
                   OVERLAP;
    light = photon.w * glass_color * exp(-(absorption + turbidity) * photon.z * half_size.x) /
            (radius * radius);
    offset = quad_corner();
    gl_Position = vec4(crop.xy - crop.zw +
                           (vec2(texel) + 0.5 + float(photon.w > 0.0) * radius * offset) * spacing +
                           photon.xy,
                       0.0, 1.0);
}
