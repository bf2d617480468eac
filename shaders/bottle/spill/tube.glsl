// The fragment inputs from tube.vert.
centroid in vec3 position, surface_normal;
in vec3 centre_normal;
in vec4 axis, medium, detail;

uniform vec4 eye;
uniform float refractive_index;
uniform bool is_flat;
