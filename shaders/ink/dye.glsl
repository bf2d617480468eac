// Applies `strength` and the palette to a texel of dye.
uniform sampler2D source;
uniform float strength;
uniform bool recolor;
uniform vec3 ramp[16];
uniform int ramp_stops;

vec4 dye_to_ink(vec4 dye)
{
    dye = max(dye * strength, 0.0);
    if (!recolor)
        return dye;
    float along = float(ramp_stops - 1) * (1.0 - exp(-0.8 * dye.a));
    int stop = clamp(int(along), 0, ramp_stops - 1);
    vec3 color = mix(ramp[stop], ramp[min(stop + 1, ramp_stops - 1)], along - float(stop));
    return vec4(color, 1.0) * dye.a;
}
