// A ray's path through the glass, the air inside it and the liquid. At each boundary it is
// refracted, or wholly reflected if it must be.
#include "bottle/base.glsl"
#include "bottle/liquid.glsl"

const int OUTSIDE = 0, GLASS = 1, AIR = 2, LIQUID = 3;
const int MAX_BOUNDARIES = 8;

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

// An interpolated normal may lean away from the ray. This turns it back.
vec3 facing(vec3 normal, vec3 ray)
{
    normal = normalize(normal);
    return normalize(normal - ray * max(dot(normal, ray) + 0.02, 0.0));
}

float index_of(int medium)
{
    return medium == GLASS ? GLASS_INDEX : medium == LIQUID ? refractive_index : 1.0;
}

// `glass_color` is through two walls.
vec3 glass_absorption()
{
    return -log(max(glass_color, 1e-4)) / (2.0 * glass_thickness);
}

// The nearer face of the glass: its normal, out of the glass, and the distance past it. `is_outer`
// says which face.
vec4 glass_face(vec3 point, out bool is_outer)
{
    vec4 inner = sample_sdf(point), outer = inner;
    if (point.y < base_level && base_thickness > 0.0) {
        outer = sample_sdf(vec3(point.x, min(point.y + base_thickness, base_level), point.z));
        outer.y *= float(point.y + base_thickness < base_level);
    }
    is_outer = outer.w - glass_thickness > -inner.w;
    return is_outer ? vec4(outer.xyz, outer.w - glass_thickness) : -inner;
}

Boundary leave_glass(Path path)
{
    float along = 0.0;
    vec4 face = vec4(0.0);
    bool is_outer = true;
    for (int i = 0; i < 18; i++) {
        along += max(-face.w, 0.0) + glass_thickness * (0.5 + 0.015 * float(i * i));
        face = glass_face(path.point + along * path.ray, is_outer);
        if (face.w > 0.0 && dot(face.xyz, path.ray) > 0.0)
            break;
    }
    along = max(along - max(face.w, 0.0) / max(dot(face.xyz, path.ray), 0.15), 0.0);
    vec3 point = path.point + along * path.ray;
    face = glass_face(point + 0.1 * glass_thickness * face.xyz, is_outer);
    return Boundary(along, -normalize(face.xyz + 1e-4 * path.ray),
                    is_outer                                 ? OUTSIDE
                    : height_above_surface(point) < meniscus ? LIQUID
                                                             : AIR);
}

Boundary leave_hollow(Path path)
{
    float side = path.medium == AIR ? 1.0 : -1.0;
    vec4 wall = march_to_wall(path.point, path.ray, 2.0);
    float along = march_to_surface(path.point, path.ray, wall.w, side);
    if (along >= wall.w)
        return Boundary(wall.w, -wall.xyz, GLASS);

    vec3 point = path.point + along * path.ray, normal = surface_normal(point);
    wall = sample_sdf(point);
    float climb = meniscus > 0.0 ? exp(min(wall.w, 0.0) / (1.5 * meniscus)) : 0.0;
    normal = side * normalize(normal - 0.9 * climb * (wall.xyz - normal * dot(wall.xyz, normal)));
    return Boundary(along, facing(normal, path.ray), AIR + LIQUID - path.medium);
}

// Where the liquid has climbed the wall it is a wedge, which is steeper toward its top.
Boundary leave_meniscus(Path path)
{
    vec3 up = liquid_up(), wall = sample_sdf(path.point).xyz;
    float share = height_above_surface(path.point) / meniscus;
    vec3 normal =
        -normalize(mix(up, up * dot(wall, up) - wall, 0.85 * sqrt(clamp(share, 0.0, 1.0))));
    return Boundary(0.0, normal, share > 0.05 && dot(normal, path.ray) < -0.02 ? AIR : LIQUID);
}

Boundary next_boundary(Path path)
{
    if (path.medium == GLASS)
        return leave_glass(path);
    if (path.medium == LIQUID && meniscus > 0.0) {
        Boundary wedge = leave_meniscus(path);
        if (wedge.beyond == AIR)
            return wedge;
    }
    return leave_hollow(path);
}

// Takes the path over the boundary. Returns the share of its light that is reflected away.
float cross_boundary(inout Path path, Boundary boundary)
{
    float ratio = index_of(path.medium) / index_of(boundary.beyond);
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
    path.point -= 0.02 * glass_thickness * boundary.normal;
    return fresnel(abs(dot(ratio < 1.0 ? incoming : refracted, boundary.normal)),
                   max(ratio, 1.0 / ratio));
}

// From 0 to 1: how much of the surface foam covers. The last of it clings to the wall.
float foam_cover(vec3 point)
{
    return foam > 0.0
               ? 1.6 * foam + 0.7 * sqrt(foam) *
                                  exp(min(sample_sdf(point).w, 0.0) / (0.35 * surface_deviation))
               : 0.0;
}
