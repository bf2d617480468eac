// How light meets a liquid.
const float PI = 3.14159265;

// The share of unpolarised light that is reflected on entering a denser medium: Fresnel's equations
// themselves, since Schlick's form is a fifth low at 45 degrees for water.
float fresnel(float cos_incidence, float index)
{
    float c = clamp(cos_incidence, 1e-4, 1.0), g = sqrt(index * index - 1.0 + c * c);
    float s = (c - g) / (c + g), p = (index * index * c - g) / (index * index * c + g);
    return 0.5 * (s * s + p * p);
}

// Beer and Lambert.
vec3 transmittance(vec3 absorption, float path)
{
    return exp(-absorption * path);
}

// Widens a highlight by how much the normal turns within the pixel, so that it cannot fall between
// pixels and sparkle (Kaplanyan et al. 2016).
float filtered_roughness(float roughness, vec3 normal_dx, vec3 normal_dy)
{
    return sqrt(roughness * roughness +
                min(dot(normal_dx, normal_dx) + dot(normal_dy, normal_dy), 0.2));
}

// The glint of a light under which white would have a brightness of 1: Beckmann's distribution,
// with Kelemen's visibility.
float glint(vec3 normal, vec3 to_eye, vec3 to_light, float roughness, float index)
{
    vec3 between = normalize(to_eye + to_light + 1e-6 * normal);
    float cos2 = max(dot(normal, between), 1e-2), facing = max(dot(to_eye, between), 0.1);
    cos2 *= cos2;
    float spread = roughness * roughness * cos2;
    float distribution = exp((cos2 - 1.0) / spread) / (spread * cos2);
    return distribution * fresnel(facing, index) * max(dot(normal, to_light), 0.0) /
           (4.0 * facing * facing);
}
