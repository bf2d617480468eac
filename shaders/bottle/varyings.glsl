// The fragment inputs from vertex.glsl.

// With multisampling these stay inside the triangle, so shade with them.
centroid in vec3 position, wall_normal;

// These are at the pixel's centre, even outside the triangle. Take derivatives only of these, since
// those of centroid inputs are up to the driver.
in vec3 centre_position, centre_normal;

uniform vec4 eye;

vec3 view_ray(vec3 point)
{
    return normalize(point * eye.w - eye.xyz);
}

// The width of a pixel across the view ray, in the vessel's units.
float pixel_width(vec3 ray)
{
    return length(cross(ray, dFdx(centre_position))) + 1e-9;
}
