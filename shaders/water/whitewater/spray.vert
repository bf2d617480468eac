// Reads a list of droplets, two texels each: the position and the radius; then the velocity. Each
// is drawn as a cluster of specks that drift apart, in a puff of mist.
#include "common/noise.glsl"
#include "water/whitewater/streak.glsl"

const float CLUSTER = 16.0; // radii across
const float MIST = 0.028;   // its opacity

uniform sampler2D droplets;
uniform float lag; // seconds by which the picture is behind them

void main()
{
    int width = textureSize(droplets, 0).x, index = 2 * (quad_index() / SPECKS),
        speck = quad_index() % SPECKS;
    ivec2 texel = ivec2(index % width, index / width);
    vec4 droplet = texelFetch(droplets, texel, 0);
    vec3 velocity = texelFetch(droplets, texel + ivec2(1, 0), 0).xyz;
    droplet.xyz -= lag * velocity;
    // Its radius is all that stays the same as it flies.
    vec3 own = hash(ivec2(floatBitsToInt(droplet.w), speck), 0) - 0.5;
    bool is_mist = speck == 0;
    droplet.xyz += CLUSTER * droplet.w * (own + own.zxy * velocity.y / (1.0 + abs(velocity.y)));
    droplet.w *= is_mist ? 1.7 * CLUSTER : 1.0 / (1.0 + 0.4 * float(speck));
    vec2 heading;
    gl_Position = streak_corner(droplet, velocity, is_mist ? MIST : 1.0, is_mist, heading);
}
