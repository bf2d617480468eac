// The specular BRDF of a dielectric: Cook and Torrance's microfacet model, D V F.
#include "common/constants.glsl"

const float GLASS_INDEX = 1.5;

// F: the reflectance for unpolarised light that enters a denser medium. These are Fresnel's
// equations themselves, since Schlick's approximation is a fifth low at 45 degrees for water.
float fresnel(float cos_incidence, float index)
{
    float c = clamp(cos_incidence, 1e-4, 1.0), g = sqrt(index * index - 1.0 + c * c);
    float s = (c - g) / (c + g), p = (index * index * c - g) / (index * index * c + g);
    return 0.5 * (s * s + p * p);
}

// D, times pi (Beckmann 1963). `roughness` is the root mean square slope.
float beckmann_distribution(float n_dot_h, float roughness)
{
    float cos2 = n_dot_h * n_dot_h, spread = roughness * roughness * cos2;
    return exp((cos2 - 1.0) / spread) / (spread * cos2);
}

// V (Kelemen and Szirmay-Kalos 2001).
float kelemen_visibility(float v_dot_h)
{
    return 0.25 / (v_dot_h * v_dot_h);
}

// The BRDF times the cosine: the highlight of a light under which white has a radiance of 1.
float beckmann_specular(vec3 normal, vec3 to_eye, vec3 to_light, float roughness, float index)
{
    vec3 halfway = normalize(to_eye + to_light + 1e-6 * normal);
    float n_dot_h = max(dot(normal, halfway), 1e-2), v_dot_h = max(dot(to_eye, halfway), 0.1);
    return beckmann_distribution(n_dot_h, roughness) * kelemen_visibility(v_dot_h) *
           fresnel(v_dot_h, index) * max(dot(normal, to_light), 0.0);
}

// Specular antialiasing (Kaplanyan et al. 2016): widens a highlight by how much the normal turns
// within the pixel, so that it cannot fall between pixels and sparkle.
float filtered_roughness(float roughness, vec3 normal_dx, vec3 normal_dy)
{
    return sqrt(roughness * roughness +
                min(dot(normal_dx, normal_dx) + dot(normal_dy, normal_dy), 0.2));
}

// A shading normal may lean away from the eye. This bends it back, so that it faces the ray by at
// least about `min_cosine`.
vec3 bend_toward_eye(vec3 normal, vec3 ray, float min_cosine)
{
    return normalize(normal - ray * max(dot(normal, ray) + min_cosine, 0.0));
}

// The weight of a stylised rim light.
float rim_falloff(float n_dot_v, float power)
{
    return pow(1.0 - n_dot_v, power);
}
