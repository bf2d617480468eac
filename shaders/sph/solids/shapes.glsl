// The colliders' signed distance fields. Each takes a point along the collider's own axes, and
// returns the way out and the distance.
#include "common/array.glsl"
#include "sph/solids/colliders.glsl"

vec4 box_distance(vec3 point, vec3 half_size)
{
    vec3 beyond = abs(point) - half_size;
    float maximum = max(beyond.x, max(beyond.y, beyond.z));
    vec3 away = maximum > 1e-9 ? max(beyond, 0.0) : step(maximum, beyond);
    return vec4(normalize(away) * (2.0 * step(0.0, point) - 1.0),
                length(max(beyond, 0.0)) + min(maximum, 0.0));
}

#if MESHES
const float PATCH_RADIUS = 0.75; // cells

uniform sampler2D mesh_planes, height_map;

// Interpolating distances would miss a wall that is thinner than a cell. So each of the eight nodes
// around the point gives a disc of the surface, about its nearest point, and the nearest disc wins.
vec4 mesh_distance(vec3 point, vec4 nodes, float cell_size)
{
    vec3 place = point / cell_size + 0.5 * (nodes.xyz - 1.0);
    vec3 inside = clamp(place, vec3(0.0), nodes.xyz - 1.001), base = floor(inside);
    ivec3 strides = ivec3(1.0, nodes.x, nodes.x * nodes.y);
    vec4 nearest = vec4(0.0, 1.0, 0.0, 1e30);
    float interpolated = 0.0;
    for (int i = 0; i < 8; i++) {
        vec3 node = base + vec3(i & 1, i >> 1 & 1, i >> 2), weights = 1.0 - abs(inside - node);
        ivec3 index = ivec3(node) * strides;
        vec4 plane =
            texelFetch(mesh_planes, texel_of(uint(int(nodes.w) + index.x + index.y + index.z)), 0);
        interpolated += plane.w * weights.x * weights.y * weights.z;
        vec3 offset = place - node + plane.w * plane.xyz;
        vec3 across = offset - plane.xyz * dot(offset, plane.xyz);
        offset -= across * min(PATCH_RADIUS * inversesqrt(dot(across, across) + 1e-12), 1.0);
        float gap = length(offset);
        if (gap < nearest.w)
            nearest = vec4(gap > 1e-3 ? offset / gap : plane.xyz, gap);
    }
    return (interpolated < 0.0 ? -nearest : nearest) * vec4(1.0, 1.0, 1.0, cell_size);
}

// The map spans the upper half of the bounds, and all below it is solid.
vec4 height_map_distance(vec3 point, vec3 half_size)
{
    vec2 last = vec2(textureSize(height_map, 0) - 1), scale = last / (2.0 * half_size.xz);
    vec2 place = clamp((half_size.xz + vec2(point.x, -point.z)) * scale, vec2(0.0), last - 0.001);
    ivec2 base = ivec2(place);
    vec2 f = place - vec2(base);
    vec4 heights = half_size.y * vec4(texelFetch(height_map, base, 0).x,
                                      texelFetch(height_map, base + ivec2(1, 0), 0).x,
                                      texelFetch(height_map, base + ivec2(0, 1), 0).x,
                                      texelFetch(height_map, base + 1, 0).x);
    vec2 sides = mix(heights.xy, heights.zw, f.y), ends = mix(heights.xz, heights.yw, f.x);
    vec3 normal = normalize(vec3((sides.x - sides.y) * scale.x, 1.0, (ends.y - ends.x) * scale.y));
    vec4 top = vec4(normal, (point.y - mix(sides.x, sides.y, f.x)) * normal.y);
    vec4 block = box_distance(point - vec3(0.0, half_size.y, 0.0), half_size * vec3(1.0, 2.0, 1.0));
    return top.w > block.w ? top : block;
}
#endif

vec4 shape_distance(int collider, vec3 point)
{
    vec4 box = spec_of(collider, BOX);
#if MESHES
    vec4 centre = spec_of(collider, CENTRE);
    if (centre.w == MESH)
        return mesh_distance(point - centre.xyz, spec_of(collider, NODES),
                             spec_of(collider, MATERIAL).w);
    if (centre.w == HEIGHT_MAP)
        return height_map_distance(point - centre.xyz, box.xyz);
#endif
    return box_distance(point, box.xyz) - vec4(0.0, 0.0, 0.0, box.w);
}
