// A vertex of a vessel's mesh, and what the fragment shaders get of it: see varyings.glsl.
layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 corner_normal;
layout(location = 2) in vec4 outward; // moves it to a shell of unit thickness

centroid out vec3 position, wall_normal;
out vec3 centre_position, centre_normal;

uniform mat4 to_clip;
uniform float scale, shell, facet_bulge;

// A facet is shaded as if it bulged a little, so that highlights run across it and do not just
// blink.
void emit_vertex(float thickness)
{
    vec3 point = scale * corner.xyz + thickness * outward.xyz;
    centre_position = position = point;
    vec3 sideways = outward.xyz - corner_normal.xyz * dot(outward.xyz, corner_normal.xyz);
    centre_normal = wall_normal =
        corner_normal.xyz + facet_bulge * sideways / (1.0 + 2.0 * dot(sideways, sideways));
    gl_Position = to_clip * vec4(position, 1.0);
}
