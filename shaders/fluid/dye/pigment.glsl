// Colours as mixtures of four pigments, by the two-constant theory of Kubelka and Munk (1931).
//
// Three pigments each absorb one band of the spectrum, and the fourth is a white that only
// scatters. Their fractions sum to 1, so three numbers hold them, and those mix linearly. Every
// colour has exactly one such mixture. The bands overlap as real pigments' do: a blue reflects some
// of the green band, and that is what yellow leaves of it. tools/fit-pigments.py gives the
// constants.

// Each column is a band's fraction of red, green and blue.
const mat3 BANDS = mat3(0.932, 0.050, 0.018, 0.000, 0.782, 0.218, 0.036, 0.005, 0.959);
const float BLACK_REFLECTANCE = 0.045, WHITE_REFLECTANCE = 0.9;
const float STRENGTH = 10.96; // the absorption of each coloured pigment over the white's scattering

// From linear colour times amount, and amount, to the fractions times amount, and amount.
vec4 to_pigments(vec4 dye)
{
    vec3 color = clamp(dye.rgb / max(dye.a, 1e-30), 0.0, 1.0);
    vec3 reflectance =
        BLACK_REFLECTANCE + (WHITE_REFLECTANCE - BLACK_REFLECTANCE) * (color * BANDS);
    vec3 k_over_s = (1.0 - reflectance) * (1.0 - reflectance) / (2.0 * reflectance);
    return dye.a * vec4(k_over_s / (STRENGTH + dot(k_over_s, vec3(1.0))), 1.0);
}

vec4 from_pigments(vec4 dye)
{
    vec3 concentrations = clamp(dye.rgb / max(dye.a, 1e-30), 0.0, 1.0);
    vec3 k_over_s = STRENGTH * concentrations / max(1.0 - dot(concentrations, vec3(1.0)), 0.01);
    vec3 reflectance = 1.0 / (1.0 + k_over_s + sqrt(k_over_s * (k_over_s + 2.0)));
    vec3 bands = (reflectance - BLACK_REFLECTANCE) / (WHITE_REFLECTANCE - BLACK_REFLECTANCE);
    return dye.a * vec4(clamp(bands * inverse(BANDS), 0.0, 1.0), 1.0);
}
