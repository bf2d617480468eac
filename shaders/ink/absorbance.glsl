// Where ink absorbs, sheets that lie over each other add their absorbances, and not their colours.
uniform bool absorbs;

vec4 to_absorbance(vec4 dye)
{
    return absorbs ? dye.a * vec4(-log(clamp(dye.rgb / max(dye.a, 1e-9), 0.01, 1.0)), 1.0) : dye;
}

vec4 from_absorbance(vec4 dye)
{
    return absorbs ? dye.a * vec4(exp(-dye.rgb / max(dye.a, 1e-9)), 1.0) : dye;
}
