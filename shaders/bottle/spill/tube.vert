// Reads the rings. Puts SIDES quads between each and the next, and ripples them.
#include "common/constants.glsl"
#include "common/quad.glsl"

const float MIN_RADIUS_PIXELS = 0.6; // pixels of radius. What is thinner is widened, and made faint

centroid out vec3 position, surface_normal;
out vec3 centre_normal;
out vec4 axis;   // along a jet, or zeros for a drop; and the radius along the view
out vec4 medium; // the absorption and the turbidity
out vec4 detail; // the glow, the coverage, the label and the roughness

uniform sampler2D rings;
uniform mat4 to_clip;
uniform vec4 eye;
uniform float pixel_size; // at a w of 1
uniform int part;         // 0 in the open, 1 in vessels, and -1 for both

vec4 ring_texel(int ring, int index)
{
    return texelFetch(rings, ivec2(5 * (ring % RINGS_PER_ROW) + index, ring / RINGS_PER_ROW), 0);
}

// Swellings, and long ridges that hardly wind, which the liquid carries along.
float ripple(float label, float angle)
{
    vec4 phases = label * vec4(0.43, 0.07, 0.19, 0.13) + angle * vec4(0.0, 2.0, -1.0, 3.0);
    return dot(sin(phases + 2.2 * sin(label * vec4(0.11, 0.083, 0.17, 0.23))) *
                   (0.7 + 0.6 * sin(label * vec4(0.047, 0.031, 0.071, 0.097))),
               vec4(1.0, 2.2, 1.0, 0.9));
}

// From the ring's centre.
vec3 spoke(int ring, float angle)
{
    vec4 major = ring_texel(ring, 1), minor = ring_texel(ring, 2);
    return (major.xyz * cos(angle) + minor.xyz * sin(angle)) *
           (1.0 + minor.w * ripple(major.w, angle));
}

void main()
{
    ivec2 corner = ivec2(step(0.0, quad_corner()));
    int first = quad_index() / SIDES, ring = first + corner.y;
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (ring_texel(first, 4).y < 2.0 || int(ring_texel(first, 0).w > 0.0) == 1 - part)
        return;

    float angle = TAU / float(SIDES) * float((quad_index() + corner.x) % SIDES);
    vec4 centre = ring_texel(ring, 0), major = ring_texel(ring, 1), minor = ring_texel(ring, 2),
         kind = ring_texel(ring, 4);
    int before = ring - (int(kind.y) & 1), after = ring + (int(kind.y) >> 1);
    vec3 offset = spoke(ring, angle), along = cross(major.xyz, minor.xyz),
         toward = normalize(eye.xyz - eye.w * centre.xyz);
    float radius = sqrt(length(along)) + 1e-12;
    along = normalize(cross(major.xyz / radius, minor.xyz / radius));
    vec3 forward = ring_texel(after, 0).xyz - ring_texel(before, 0).xyz + spoke(after, angle) -
                   spoke(before, angle);
    vec3 normal = cross(normalize(spoke(ring, angle + 0.1) - spoke(ring, angle - 0.1)),
                        normalize(forward + 1e-3 * radius * along));
    centre_normal = surface_normal = after - before == 2 ? normalize(normal)
                                     : before == ring    ? -along
                                                         : along;

    bool is_drop = kind.w > 0.0;
    float minimum = MIN_RADIUS_PIXELS * pixel_size * abs((to_clip * vec4(centre.xyz, 1.0)).w),
          widening = clamp(minimum / (is_drop ? kind.w : radius), 1.0, 8.0);
    position = centre.xyz + widening * offset;
    axis = is_drop ? vec4(0.0, 0.0, 0.0, kind.w)
                   : vec4(along, max(length(toward * mat2x3(major.xyz, minor.xyz)), 0.5 * radius));
    medium = ring_texel(ring, 3);
    detail = vec4(kind.x, kind.z / widening, major.w, minor.w);
    gl_Position =
        to_clip *
        vec4(position + float(part == 1) * centre.w * normalize(eye.xyz - eye.w * position), 1.0);
}
