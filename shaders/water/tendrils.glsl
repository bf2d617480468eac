// Dye that sinks as ink does: a veil under the surface, and threads that end in vortex rings.
#include "common/color.glsl"
#include "common/noise.glsl"
#include "water/dye.glsl"
#include "water/foam.glsl"

const int VEIL_LAYERS = 4, MOST_THREADS = 7;
const float VEIL_DEPTH = 0.4, THREAD_SPACING = 0.21; // of the dye's
const float EDDY_TILES = 0.42;                       // of the noise, to that depth

uniform float dye_depth, dye_tendrils;

// The light that dye has scattered toward the eye so far, and the share that it lets by.
struct DyeLight {
    vec3 scattered, passed;
};

// What is deeper lies in the shade of what is above it.
void add_dye(inout DyeLight seen, vec4 sheet, vec3 light)
{
    vec3 extinction = dye_absorption(sheet) + DYE_SCATTERING * sheet.a + 1e-6,
         through = exp(-extinction);
    seen.scattered += seen.passed * seen.passed * light * DYE_SCATTERING * sheet.rgb / extinction *
                      (1.0 - through);
    seen.passed *= through;
}

// The dye that a ray passes through, `offset` to the side of a thread's root and below it. Lengths
// are in spacings. Most of a ring's dye is in its skin, so it has a dark outline.
float thread_thickness(vec2 offset, float reach, vec3 own, float soft)
{
    float along = offset.y / reach;
    offset.x -=
        0.11 * min(along, 1.0) * sin(min(offset.y, reach) * (1.5 + 2.0 * own.y) + 20.0 * own.x);
    float width = 0.016 + 0.3 * exp(-4.0 * along) + soft;
    float stem = sqrt(max(1.0 - offset.x * offset.x / (width * width), 0.0)) * 0.11 / sqrt(width) *
                 smoothstep(0.0, 0.3, along) * step(along, 1.0);

    float radius = (0.08 + 0.2 * own.z * own.z) * smoothstep(0.0, 1.2, reach);
    vec2 place = vec2(abs(offset.x), offset.y - reach + 0.9 * radius) / (radius + 1e-4);
    place.y *= 0.55;
    float cap = length(place), curl = length(place - vec2(0.58, -0.1)) / 0.42,
          edge = 0.1 + soft / (radius + 1e-4);
    return stem +
           (1.0 - smoothstep(1.0 - edge, 1.0, cap)) * smoothstep(-0.55, 0.2, place.y) *
               (0.25 + 0.9 * cap * cap * cap) +
           (1.0 - smoothstep(1.0 - 2.0 * edge, 1.0, curl)) * (0.25 + 0.45 * curl * curl);
}

// A thread hangs from each cell of a grid. The ray visits the cells that it passes under, and sees
// each thread where it comes nearest.
vec4 threads_along(vec2 point, vec2 drift, float depth, vec2 eddy)
{
    float spacing = THREAD_SPACING * dye_depth, run = max(length(drift), 1e-6);
    vec2 start = (point + followed) / spacing + 0.3 * eddy, heading = drift / run;
    vec2 cell = floor(start), onward = step(0.0, heading), stride = 1.0 / max(abs(heading), 1e-6),
         crossings = abs(cell + onward - start) * stride;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < MOST_THREADS; i++) {
        vec3 own = hash(ivec2(cell), 0);
        vec2 root = cell + 0.35 + 0.3 * own.xy;
        vec4 dye = dye_at(root * spacing - followed);
        vec2 offset = vec2(dot(root - start, vec2(-heading.y, heading.x)),
                           dot(root - start, heading) * depth / run);
        float reach = smoothstep(0.0, 0.35, dye.a) * (0.4 + 0.55 * fract(31.0 * own.x + own.z)) *
                      depth / spacing;
        if (offset.y > 0.0 && offset.y < 1.3 * reach)
            sum += dye / (0.7 + dye.a) * (0.4 + 0.6 * own.y) * smoothstep(0.0, 0.6, reach) *
                   thread_thickness(offset, reach, own, 0.01 + 0.05 * own.y * own.y);

        float next = min(crossings.x, crossings.y);
        if (next * spacing > run)
            break;
        vec2 crossed = step(crossings, vec2(next));
        cell += crossed * (2.0 * onward - 1.0);
        crossings += crossed * stride;
    }
    return sum;
}

// Dye rolls up into sheets, which are dark where they are seen edge on. Here they follow its
// contours, which `eddy` disturbs.
vec4 rolled(vec4 dye, float eddy)
{
    float phase = 4.2 * log2(dye.a + 0.06) + 9.0 * eddy, fold = 0.5 + 0.5 * sin(phase);
    return dye * mix(1.0,
                     (0.4 + 2.4 * fold * fold * fold) / (1.0 + 0.5 * dye.a) *
                         smoothstep(0.03, 0.1, dye.a),
                     dye_tendrils);
}

// `drift` is how far the ray goes sideways in sinking by `depth`.
vec3 through_tendrils(vec3 behind, vec2 point, vec2 drift, float depth, vec3 light)
{
    DyeLight seen = DyeLight(vec3(0.0), vec3(1.0));
    vec2 eddy = vec2(0.0);
    for (int i = 0; i < VEIL_LAYERS; i++) {
        float share = float(i) / float(VEIL_LAYERS);
        vec2 place = point + drift * VEIL_DEPTH * share;
        vec2 uv = (place + followed) * EDDY_TILES / dye_depth + 0.21 * share + bump_frame[0].xy;
        eddy = textureLod(foam_pattern, uv, 1.0).gr - 0.5;
        vec4 sheet = dye_at(place + dye_depth * dye_tendrils * (0.08 + 0.7 * share) * eddy *
                                        vec2(1.0, 0.35));
        // Billows stand out toward the light, and the creases between them are in shade.
        float billow = smoothstep(-0.3, 0.25, eddy.y);
        add_dye(seen,
                rolled(sheet, eddy.x + share) * (1.7 - 1.3 * share) * (0.5 + billow) /
                    float(VEIL_LAYERS),
                (0.1 + 0.9 * billow * billow) * light * (1.0 - 0.8 * share));
    }
    add_dye(seen, 1.6 * dye_tendrils * threads_along(point, drift, depth, eddy), 0.3 * light);
    return seen.scattered + seen.passed * behind;
}
