// Foam on the surface, and clouds of bubbles under it.
#include "sph/draw/whitewater.glsl"

const float CLOUD_DENSITY = 0.5; // of bubbles, for a spacing of their thickness

// `agitation` is as sph/draw/sprites/surface.glsl gives it.
float foam_of(float agitation)
{
    return max(agitation - 0.125, 0.0) / 0.875;
}

// How much of a pixel the foam covers. As it thins, its holes widen until only threads are left,
// where two holes meet: there neither has most of the sum.
float lace(vec2 uv, float foam)
{
    vec2 holes = textureLod(air, uv, 0.0).yw;
    float dominance = holes.x / (holes.y * holes.y + 1e-4);
    float thread =
        (1.0 - smoothstep(0.4, 0.62 + 0.3 * foam, dominance)) * exp(-0.7 * holes.y / (foam + 0.05));
    float raft = smoothstep(0.0, 1.0, 1.0 - holes.y / (2.5 * foam * foam + 1e-3)) * foam;
    float grain = 0.8 + 0.6 * min(textureLod(details, uv, 0.0).z, 0.5);
    return 0.9 * min(1.3 * grain * max(thread * smoothstep(0.02, 0.3, foam), raft), 1.0);
}

vec3 foam_radiance(Site site, vec3 normal)
{
    return 0.75 * wrapped_diffuse(site, normalize(normal + vec3(0.0, 0.6, 0.0)));
}
