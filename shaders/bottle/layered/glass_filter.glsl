// What glass does to the light that passes through it. `facing` is the cosine of incidence.
uniform vec3 glass_color;

vec3 glass_transmittance(float facing)
{
    return pow(max(glass_color, 1e-4), vec3(inversesqrt(0.35 + 0.65 * facing * facing)));
}

// It reflects and refracts light away, most of all at its outline.
float glass_shadow(float facing)
{
    return mix(0.15, 0.72, smoothstep(0.2, 0.75, facing));
}
