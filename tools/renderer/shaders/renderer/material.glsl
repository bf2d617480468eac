// What is shaded at a point of something opaque.
struct Surface {
    vec3 albedo;
    vec3 smooth_normal, normal; // without its bumps, and with them
    float gloss, shine;         // how smooth it is, and how much of it reflects
    float roughness, translucency, ambient_visibility;
    float dampness; // besides that from the waves
    float metalness;
};
