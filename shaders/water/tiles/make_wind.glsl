// Reads three cascades of sines. Writes one tile of each, in two textures:
//
//     the swell: the first's slopes and its height, and the second's height
//     the chop: the second's slopes, and the third's
//
// A height is multiplied by its cascade's wavenumber, so that any sea fits in half floats.

uniform vec4 waves[3 * WAVES]; // turns across the tile; the amplitude, likewise; the phase in turns
uniform float wavenumber_of_turn; // over the cascade's

// Slopes and height.
vec3 cascade_at(vec2 uv, int cascade)
{
    vec3 sum = vec3(0.0);
    for (int i = 0; i < WAVES; i++) {
        vec4 wave = waves[cascade * WAVES + i];
        float phase = 6.2831853 * (fract(dot(wave.xy, uv) + wave.w + 0.5) - 0.5);
        sum += wave.z * vec3(-wave.xy * sin(phase), cos(phase));
    }
    return sum * vec3(wavenumber_of_turn, wavenumber_of_turn, 1.0);
}

vec4 kernel(ivec2 texel, out vec4 chop)
{
    vec2 uv = (vec2(texel) + 0.5) / float(TEXELS);
    vec3 second = cascade_at(uv, 1);
    chop = vec4(second.xy, cascade_at(uv, 2).xy);
    return vec4(cascade_at(uv, 0), second.z);
}
