// Writes the ground, a stone or a leaf for renderer/shade.frag, which finds the materials of the
// first two. The triangles are many and small, so it does as little as it can.
#include "renderer/deferred.glsl"
#include "sets/land_parts.glsl"

const float NEAR_TRANSLUCENCY = 0.4, FAR_TRANSLUCENCY = 0.2;

in vec3 vertex_normal, vertex_color;
out vec4 target;

// It has no gloss.
Surface matte(vec3 albedo, vec3 normal, float translucency)
{
    return Surface(albedo, normal, normal, 0.0, 0.0, 0.0, translucency, 1.0, 0.0, 0.0);
}

void main()
{
    if (part == GROUND)
        target = pack_surface(matte(vec3(1.0), vec3(0.0, 1.0, 0.0), 0.0), GROUND_SURFACE);
    else
        target =
            pack_surface(matte(vertex_color * (part == STONES ? TINT_SCALE : 1.0), vertex_normal,
                               part == FAR_LEAVES ? FAR_TRANSLUCENCY : NEAR_TRANSLUCENCY),
                         part == STONES ? STONE_SURFACE : DRY_SURFACE);
}
