// Reads the outside of traced glass. Gives its fragments the fraction of the sun that reaches the
// liquid, and that reaches the glass.
#include "bottle/vertex.glsl"
#include "lighting/sun_shadow.glsl"

out vec2 sunlit;

uniform mat4 to_world;
uniform vec3 half_size;

// Light that is scattered inside has come by every way in, so a shadow's edge does not show there.
void main()
{
    emit_vertex(0.0);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 point =
            i < 3 ? vec3(spiral(i, 3), 0.3 * float(i) - 0.6).xzy * half_size : scale * corner.xyz;
        sum += host_sun_visibility((to_world * vec4(point, 1.0)).xyz) *
               (i < 3 ? vec2(1.0 / 3.0, 0.0) : vec2(0.0, 1.0));
    }
    sunlit = sum;
}
