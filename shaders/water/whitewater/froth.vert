// Reads what water/whitewater/throw_froth.glsl wrote. Puts a quad over each piece.
#include "water/whitewater/froth_kinds.glsl"
#include "water/whitewater/streak.glsl"

const float EXPOSING = 2.7; // m/s upward, for each second of a flight

flat out int kind;
flat out float age;
flat out vec2 heading; // of the quad's length, in the picture

uniform sampler2D places, states;
uniform float flight_time;

void main()
{
    int width = textureSize(places, 0).x;
    ivec2 texel = ivec2(quad_index() % width, quad_index() / width);
    vec4 piece = texelFetch(places, texel, 0), motion = texelFetch(states, texel, 0);
    kind = kind_of(texel);
    age = motion.w;
    seed = 0;
    offset = heading = vec2(0.0);
    streak = sun = ambient = vec3(0.0);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0); // out of view
    if (piece.w > 0.0)
        gl_Position = streak_corner(piece, motion.xyz, 1.0, false, heading);
    // What is thrown least high lies in the shade of the rest.
    float exposed = kind == SPLASH ? smoothstep(0.0, EXPOSING * flight_time, motion.y) : 1.0;
    sun *= 0.35 + 0.85 * exposed;
    ambient *= 0.45 + 0.5 * exposed;
}
