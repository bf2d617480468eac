// A ray's path through the glass, the air inside it and the liquid. At each boundary it is
// refracted, or wholly reflected if it must be.
#include "bottle/liquid.glsl"
#include "bottle/traced/glassware.glsl"

const int OUTSIDE = 0, GLASS = 1, AIR = 2, LIQUID = 3;
const int MAX_BOUNDARIES = 9, MAX_STEPS = 20;
const float STRIDE = 0.3; // of the radius

uniform float glass_thickness;
uniform vec3 glass_color;

struct Path {
    vec3 point, ray;
    int medium;
};

// Where a path leaves its medium.
struct Boundary {
    float distance;
    vec3 normal; // against the ray
    int beyond;
};

vec3 front_facing(vec3 normal, vec3 ray)
{
    return bend_toward_eye(normalize(normal), ray, 0.02);
}

float medium_index(int medium)
{
    return medium == GLASS ? GLASS_INDEX : medium == LIQUID ? refractive_index : 1.0;
}

// `glass_color` is through two walls.
vec3 glass_absorption()
{
    return -log(max(glass_color, 1e-4)) / (2.0 * glass_thickness);
}

// What fills the hollow at a point.
int contents_at(vec3 point, float climb)
{
    return height_above_surface(point) < climb ? LIQUID : AIR;
}

// Newton's method along the ray, for whichever face it will reach first. A step is limited, since
// the faces curve. In the hollow only the inner face counts.
Boundary intersect_face(Path path)
{
    bool in_glass = path.medium == GLASS;
    vec2 sides = vec2(in_glass ? -1.0 : 1.0, 1.0);
    float along = 0.0, stride = STRIDE * half_size.x,
          close = min(0.1 * glass_thickness, 0.004 * half_size.x);
    Faces faces;
    bool is_outer = false;
    for (int i = 0; i < MAX_STEPS; i++) {
        faces = faces_at(path.point + along * path.ray);
        vec2 gaps = -sides * faces.distances, rates = sides * face_rates(faces, path.ray),
             steps = mix(vec2(1e9), gaps / max(rates, 0.02), greaterThan(rates, vec2(0.02)));
        is_outer = in_glass && steps.y < steps.x;
        float maximum = stride + (in_glass ? 0.0 : abs(gaps.x)),
              advance = clamp(is_outer ? steps.y : steps.x, -0.6 * maximum, maximum);
        // A ray that has just left the wall will cross at least the chord of its sphere.
        if (i == 0 && !in_glass && rates.x <= 0.02)
            advance = max(advance, -1.9 * rates.x * faces.radius);
        along = max(along + advance, 0.0);
        if (abs(advance) < close || along == 0.0)
            break;
    }
    vec3 normal = is_outer ? -face_gradient(faces, 1) : -sides.x * face_gradient(faces, 0);
    return Boundary(along, front_facing(normal, path.ray),
                    is_outer   ? OUTSIDE
                    : in_glass ? AIR
                               : GLASS);
}

// Past the mouth is the open air, which the liquid meets as a plain surface.
Boundary intersect_hollow(Path path, Boundary wall)
{
    float to_mouth =
        crown.x > 0.0 && path.ray.y > 0.0 ? max(crown.y - path.point.y, 0.0) / path.ray.y : 1e9;
    if (to_mouth < wall.distance)
        wall = Boundary(to_mouth, vec3(0.0, -1.0, 0.0), OUTSIDE);
    float side = path.medium == AIR ? 1.0 : -1.0;
    float along = march_to_surface(path.point, path.ray, wall.distance, side);
    if (along >= wall.distance)
        return wall;

    vec3 point = path.point + along * path.ray, normal = surface_normal(point);
    Faces faces = faces_at(point);
    vec3 outward = face_gradient(faces, 0);
    float climb = meniscus > 0.0 ? exp(min(faces.distances.x, 0.0) / (1.5 * meniscus)) : 0.0;
    normal = side * normalize(normal - 0.9 * climb * (outward - normal * dot(outward, normal)));
    return Boundary(along, front_facing(normal, path.ray), AIR + LIQUID - path.medium);
}

// Where the liquid has climbed the wall it is a wedge, which is steeper toward its top.
Boundary intersect_meniscus(Path path, float fraction)
{
    vec3 up = liquid_up(), wall = face_gradient(faces_at(path.point), 0);
    vec3 normal = -normalize(mix(up, up * dot(wall, up) - wall, 0.85 * sqrt(min(fraction, 1.0))));
    return Boundary(0.0, normal, dot(normal, path.ray) < -0.02 ? AIR : LIQUID);
}

Boundary next_boundary(Path path)
{
    float climbed =
        path.medium == LIQUID && meniscus > 0.0 ? height_above_surface(path.point) / meniscus : 0.0;
    if (climbed > 0.05) {
        Boundary wedge = intersect_meniscus(path, climbed);
        if (wedge.beyond == AIR)
            return wedge;
    }
    Boundary wall = intersect_face(path);
    if (path.medium != GLASS)
        return intersect_hollow(path, wall);
    if (wall.beyond == AIR)
        wall.beyond = contents_at(path.point + wall.distance * path.ray, meniscus);
    return wall;
}

// What a ray from outside enters at a point of the glass's mesh, which spans the mouth.
int entry_medium(vec3 point, vec3 normal)
{
    bool is_mouth = crown.x > 0.0 && normal.y > 0.999 && point.y > crown.y - glass_thickness &&
                    faces_at(point).radius < crown.x;
    return is_mouth ? contents_at(point, 0.0) : GLASS;
}

// Takes the path over the boundary. Returns the fraction of its light that is reflected away.
float cross_boundary(inout Path path, Boundary boundary)
{
    float ratio = medium_index(path.medium) / medium_index(boundary.beyond);
    vec3 incoming = path.ray, refracted = refract(incoming, boundary.normal, ratio);
    path.point += boundary.distance * incoming;
    if (dot(refracted, refracted) < 0.5) {
        path.ray = reflect(incoming, boundary.normal);
        // Clear of the surface, which it would otherwise meet again at once.
        path.point += 0.02 * glass_thickness * boundary.normal;
        return 0.0;
    }
    path.ray = refracted;
    path.medium = boundary.beyond;
    path.point += 0.03 * glass_thickness * refracted;
    return fresnel(abs(dot(ratio < 1.0 ? incoming : refracted, boundary.normal)),
                   max(ratio, 1.0 / ratio));
}

// Starts a path where a ray meets the mesh, which is only near the outer face. Returns the fraction
// of its light that is reflected away.
float start_path(out Path path, vec3 point, vec3 ray, int medium)
{
    Faces faces = faces_at(point);
    vec3 normal = medium == GLASS ? normalize(face_gradient(faces, 1)) : vec3(0.0, 1.0, 0.0);
    path = Path(point - faces.distances.y * normal, ray, OUTSIDE);
    return cross_boundary(path, Boundary(0.0, front_facing(normal, ray), medium));
}

// From 0 to 1: how much of the surface foam covers. The last of it clings to the wall.
float foam_cover(vec3 point)
{
    return foam > 0.0 ? 1.6 * foam + 0.7 * sqrt(foam) *
                                         exp(min(faces_at(point).distances.x, 0.0) /
                                             (0.35 * surface_deviation))
                      : 0.0;
}
