// Applies `strength` and the palette to a texel of dye.
uniform sampler2D source;
uniform float strength;
uniform bool recolor;
uniform vec3 ramp[5];

vec4 dye_to_ink(vec4 dye)
{
    dye = max(dye * strength, 0.0);
    if (!recolor)
        return dye;
    float along = 4.0 * (1.0 - exp(-0.8 * dye.a));
    vec3 color = ramp[0];
    for (int i = 1; i < 5; i++)
        color = mix(color, ramp[i], clamp(along - float(i - 1), 0.0, 1.0));
    return vec4(color, 1.0) * dye.a;
}
