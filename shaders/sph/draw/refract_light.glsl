// Reads the surface and the thickness as a lamp sees them. Writes how far the light of each texel
// is moved, in texels, by the time that it has crossed the liquid; and 1 where it meets liquid.
#include "lighting/sun_shadow.glsl"
#include "sph/draw/normals.glsl"

// The sun's light stops at a solid that shades the liquid, and must reach that unfiltered.
bool is_shaded(vec3 point, vec3 ray)
{
    return dot(mat3(to_world) * ray, sun_direction) < -0.9999 &&
           host_sun_visibility((to_world * vec4(point, 1.0)).xyz) < 0.1;
}

vec4 kernel(ivec2 texel)
{
    vec2 centre = vec2(texel) + 0.5;
    float depth = depth_at(texel);
    if (depth == NO_DEPTH)
        return vec4(0.0);
    vec3 point = point_at(centre, depth), ray = normalize(ray_through(centre));
    if (is_shaded(point, ray))
        return vec4(0.0);
    vec3 normal = rippled(normal_at(texel, depth).xyz, point, texelFetch(agitations, texel, 0).x);
    float path = spacing * (textureLod(thickness, centre / vec2(pixels), 0.0).a + 1.0);
    vec3 end = point + path * refract(ray, normal, 1.0 / refractive_index);
    return vec4(pixel_of(end) - centre, 1.0 - fresnel(-dot(normal, ray), refractive_index), 1.0);
}
