// Reads the openness of a level's faces. Writes each cell's parent: see parents.glsl.
#include "solve/parents.glsl"

const float JOINED = 0.2; // a face that is less open than this counts as a wall

uniform sampler2D west_openness, south_openness;

// Of each cell, the face toward its sibling along x and along y, and the opposite, outer faces.
struct Faces {
    vec4 inner_x, inner_y, outer_x, outer_y;
};

Faces faces_at(ivec2 texel)
{
    texel = clamp(texel, ivec2(0), (cells - 1) >> 1);
    ivec2 next = min(texel + 1, cells >> 1);
    vec2 has_second = vec2(lessThan(2 * texel + 1, cells));
    vec4 exists = vec4(1.0, has_second, has_second.x * has_second.y);
    vec4 west = exists * texelFetch(west_openness, texel, 0),
         south = exists * texelFetch(south_openness, texel, 0);
    vec4 east = exists * texelFetch(west_openness, ivec2(next.x, texel.y), 0).xxzz;
    vec4 north = exists * texelFetch(south_openness, ivec2(texel.x, next.y), 0).xyxy;
    return Faces(west.yyww, south.zwzw, vec4(west.x, east.y, west.z, east.w),
                 vec4(south.xy, north.zw));
}

// Gives each cell the greatest of the values of the siblings that it is joined to, and its own.
vec4 spread(vec4 values, Faces faces)
{
    for (int i = 0; i < 3; i++)
        values = max(values, max(values.yxwz * step(JOINED, faces.inner_x),
                                 values.zwxy * step(JOINED, faces.inner_y)));
    return values;
}

// 1 for the cells of the texel's largest joined group, which keep it as their parent.
vec4 largest_group(Faces faces)
{
    vec4 group = spread(vec4(4.0, 3.0, 2.0, 1.0), faces), size;
    vec4 openness = faces.inner_x + faces.inner_y + faces.outer_x + faces.outer_y;
    for (int i = 0; i < 4; i++)
        size[i] = dot(openness, vec4(equal(group, vec4(group[i])))) + 1e-3 * group[i];
    return step(max(max(size.x, size.y), max(size.z, size.w)), size);
}

vec4 candidate_parents(ivec2 texel, int way)
{
    ivec2 other = texel + PARENT_WAYS[way];
    return largest_group(faces_at(other)) * float(is_texel(other));
}

vec4 kernel(ivec2 texel)
{
    Faces faces = faces_at(texel);
    vec4 west = candidate_parents(texel, 1), east = candidate_parents(texel, 2),
         south = candidate_parents(texel, 3), north = candidate_parents(texel, 4);
    vec4 along_x = step(JOINED, faces.outer_x) * vec4(west.y, east.x, west.w, east.z) *
                   vec4(1.0, 2.0, 1.0, 2.0);
    vec4 along_y =
        step(JOINED, faces.outer_y) * vec4(south.zw, north.xy) * vec4(3.0, 3.0, 4.0, 4.0);
    vec4 parent = (1.0 - largest_group(faces)) * spread(max(along_x, along_y), faces);
    vec4 openness = faces.inner_x + faces.inner_y + faces.outer_x + faces.outer_y;
    return mix(parent, vec4(NO_PARENT), equal(openness, vec4(0.0)));
}
