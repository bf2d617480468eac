// The two faces of swept glass, from a picture of their distances over radius and height. A texel
// holds the distance past the inner face and past the outer one, in texels; then the angle of each
// one's outward normal above level.
uniform sampler2D glass_faces;
uniform vec2 glass_grid;  // the height of its first row, and a texel's size
uniform vec3 glass_sides; // half the straight part of a side, and the heights between which it goes
uniform vec2 crown;       // the radius and the height of the lip's top; zeros with no mouth

struct Faces {
    vec2 distances, angles; // of the inner face, and of the outer
    vec3 outward;           // the gradient of the radius
    float radius;
};

Faces faces_at(vec3 point)
{
    Faces faces;
    faces.radius = length(point.xz) + 1e-9;
    faces.outward = vec3(point.x, 0.0, point.z) / faces.radius;
    if (glass_sides.x > 0.0) {
        float span = glass_sides.z - glass_sides.y,
              fraction = clamp((point.y - glass_sides.y) / span, 0.0, 1.0),
              straight = glass_sides.x * (1.0 - fraction * fraction * (3.0 - 2.0 * fraction));
        vec2 past = abs(point.xz) - straight, corner = max(past, 0.0);
        vec2 lean = max(past.x, past.y) > 0.0 ? normalize(corner) : step(past.yx, past);
        faces.radius = straight + length(corner) + min(max(past.x, past.y), 0.0);
        faces.outward =
            vec3(sign(point.xz) * lean,
                 6.0 * glass_sides.x * fraction * (1.0 - fraction) / span * (lean.x + lean.y - 1.0))
                .xzy;
    }
    vec2 size = vec2(textureSize(glass_faces, 0)),
         place = vec2(faces.radius, point.y - glass_grid.x) / glass_grid.y,
         index = clamp(place, vec2(0.0), size - 1.0);
    vec4 texel = textureLod(glass_faces, (index + 0.5) / size, 0.0);
    faces.distances = glass_grid.y * (texel.xy + distance(place, index));
    faces.angles = texel.zw;
    return faces;
}

// The gradient of a face's distance: 0 is the inner, and 1 the outer.
vec3 face_gradient(Faces faces, int face)
{
    float angle = face == 0 ? faces.angles.x : faces.angles.y;
    return faces.outward * cos(angle) + vec3(0.0, sin(angle), 0.0);
}

// How fast each distance grows along a ray.
vec2 face_rates(Faces faces, vec3 ray)
{
    return dot(faces.outward, ray) * cos(faces.angles) + ray.y * sin(faces.angles);
}
