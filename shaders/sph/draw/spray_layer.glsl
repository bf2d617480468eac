// Reads the spray and the mist. Writes them lit, behind what the tank's glass reflects; and a
// depth.
#include "sph/draw/glass.glsl"
#include "sph/draw/whitewater.glsl"

const float TINT = 0.4;         // of the liquid's own colour
const float MIST_DENSITY = 0.1; // for a spacing of its thickness
const float FORWARD_SCATTERING = 1.0;

uniform bool has_specks; // or else `details` has the traced style's bubbles

// Each sprite is in front of the scene and the liquid, so their mean is kept in front of `nearest`.
Layer spray_layer(vec2 pixel, float nearest)
{
    vec2 uv = pixel / vec2(pixels),
         spray = has_specks ? texelFetch(details, ivec2(pixel), 0).xy : vec2(0.0);
    float mist = textureLod(air, uv, 0.0).z;
    // Traced drops are drawn one by one, and only a crowd of them is misty.
    float cover =
        spray.x + MIST_DENSITY * (has_specks ? mist : 0.35 * mist * smoothstep(0.1, 1.5, mist));
    if (!has_whitewater || cover < 0.002)
        return NO_LAYER;
    float depth = min(depth_span.x + depth_span.y * clamp(0.5 + 0.5 * spray.y / cover, 0.0, 1.0),
                      nearest - spacing);
    vec3 position = (to_world * vec4(point_at(pixel, depth), 1.0)).xyz;
    float toward_sun = max(dot(normalize(ray_through(pixel)), mat3(to_eye) * sun_direction), 0.0);
    float sun = host_sun_visibility(position) * mix(0.5, 1.0, whitewater_shadow(uv, depth)) *
                (1.0 + FORWARD_SCATTERING * toward_sun * toward_sun);
    vec4 liquid = textureLod(thickness, uv, 0.0);
    vec3 light =
        cloud_radiance(Site(position, sun)) * exp(-TINT * liquid.rgb / max(liquid.a, 1e-3));
    return Layer(vec4(light, 1.0) * (1.0 - exp(-cover)), depth);
}

vec4 kernel(ivec2 pixel, out vec4 depth)
{
    vec2 centre = vec2(pixel) + 0.5;
    float nearest = min(depth_of_scene(centre / vec2(pixels)), texelFetch(depths, pixel, 0).x);
    Layer all = over(glass_faces(centre, nearest), spray_layer(centre, nearest));
    depth = vec4(all.depth);
    return all.color;
}
