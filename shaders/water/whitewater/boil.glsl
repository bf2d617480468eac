// The air that a fall drives under comes up a little downstream, and lifts the water in mounds.
#include "water/surface.glsl"
#include "water/whitewater/plunge.glsl"

const float BOIL_HEIGHT = 0.025; // of a tile of the second bumps
const float STREAK_TILES = 0.5;  // to one of those

uniform sampler2D foam_pattern;

// It is only drawn. `ripple` is ripples_at the point.
float boil_height(vec2 point, vec4 ripple)
{
    if (BED == 0 || FOAM == 0 || ripple.w < 0.05)
        return 0.0;
    vec2 angles = 8.0 * bump_frame[1].z * point;
    vec2 waves =
        sin(angles + 1.5 * sin(0.6 * angles.yx) + 6.2831853 * vec2(2.0, -3.0) * flow_frame.z);
    return min(BOIL_HEIGHT / bump_frame[1].z, 0.5 * max(depth_at(point), 0.0)) * ripple.w *
           churn_upstream(point) * (0.6 + 0.3 * (waves.x + waves.y));
}

// How much white water a reflected ray meets. The mirrored picture has no water in it.
float white_water_along(vec2 point, float level, vec3 ray, float eye_distance)
{
    float near = 0.0, far = 0.05 * eye_distance, clearance = 1e-4;
    for (int i = 0; i < 4 * BED * FOAM; i++) {
        float next = level + far * abs(ray.y) - ripples_at(point + far * to_domain(ray)).z;
        if (next < 0.0) {
            point += mix(near, far, clearance / (clearance - next)) * to_domain(ray);
            float streaks =
                textureLod(foam_pattern, STREAK_TILES * bump_frame[1].z * point + flow_frame.z, 0.0)
                    .r;
            return smoothstep(0.1, 0.7, ripples_at(point).w) *
                   (0.04 + (0.15 + 1.1 * streaks * streaks) * churn_at(point));
        }
        clearance = next + 1e-6;
        near = far;
        far *= 2.2;
    }
    return 0.0;
}
