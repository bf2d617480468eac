// Reads the map of load_vorticity.glsl, and the velocity in the middle of a step. Writes the map a
// step longer. Its z is now the curl that the step's rough advection lacks.
#include "fluid/flow_map/runge_kutta.glsl"
#include "fluid/flow_map/smooth_velocity.glsl"

// The map gives way to plain interpolation between these stretches, since it would alias.
const vec2 STRETCH_LIMITS = vec2(2.0, 4.0);
// The correction fades out between these values of curl times dt: a step then turns the fluid by
// more than a radian, and cannot be traced.
const vec2 ROTATION_LIMITS = vec2(2.0, 4.0);
const float MAX_DETAIL =
    0.25; // that the map adds, as a fraction of the curl's range around the point

uniform sampler2D map, first_curl, prediction;

vec2 traced_velocity(vec2 position)
{
    return smooth_velocity(position);
}

// Lagrange's weights along both axes, for nodes -1 to 2, and -2 to 3.
void cubic_weights(vec2 f, out vec2 weights[4])
{
    vec2 inner = f * (f - 1.0), outer = (f + 1.0) * (f - 2.0);
    weights[0] = inner * (2.0 - f) / 6.0;
    weights[1] = outer * (f - 1.0) / 2.0;
    weights[2] = outer * f / -2.0;
    weights[3] = inner * (f + 1.0) / 6.0;
}

void quintic_weights(vec2 f, out vec2 weights[6])
{
    vec2 inner = f * (f - 1.0), middle = (f + 1.0) * (f - 2.0), outer = (f + 2.0) * (f - 3.0);
    weights[0] = inner * middle * (f - 3.0) / -120.0;
    weights[1] = inner * outer * (f - 2.0) / 24.0;
    weights[2] = middle * outer * (f - 1.0) / -12.0;
    weights[3] = middle * outer * f / 12.0;
    weights[4] = inner * outer * (f + 1.0) / -24.0;
    weights[5] = inner * middle * (f + 2.0) / 120.0;
}

// The columns and rows of a stencil are wrapped apart, so each is wrapped once.
float first_curl_at(ivec2 corner, vec2 offset)
{
    vec2 weights[6];
    ivec2 nodes[6];
    quintic_weights(offset - floor(offset), weights);
    for (int i = 0; i < 6; i++)
        nodes[i] = wrap_or_clamp_corner(corner + ivec2(floor(offset)) + i - 2);
    float sum = 0.0;
    for (int y = 0; y < 6; y++) {
        float row = 0.0;
        for (int x = 0; x < 6; x++)
            row += weights[x].x * texelFetch(first_curl, ivec2(nodes[x].x, nodes[y].y), 0).x;
        sum += weights[y].y * row;
    }
    return sum;
}

struct MapSample {
    vec4 value;
    vec2 curl_range;
    float stretch;
};

MapSample map_at(ivec2 corner, vec2 offset)
{
    vec2 weights[4];
    ivec2 nodes[4];
    cubic_weights(offset - floor(offset), weights);
    for (int i = 0; i < 4; i++)
        nodes[i] = wrap_or_clamp_corner(corner + ivec2(floor(offset)) + i - 1);
    MapSample found = MapSample(vec4(0.0), vec2(1e30, -1e30), 0.0);
    vec4 jacobian = vec4(1.0, 0.0, 0.0, 1.0);
    for (int y = 0; y < 4; y++) {
        vec4 row = vec4(0.0);
        for (int x = 0; x < 4; x++) {
            vec4 node = texelFetch(map, ivec2(nodes[x].x, nodes[y].y), 0);
            row += weights[x].x * node;
            found.curl_range =
                vec2(min(found.curl_range.x, node.z), max(found.curl_range.y, node.z));
            vec2 side = vec2(x, y) - 1.5;
            if (abs(side.x) < 1.0 && abs(side.y) < 1.0)
                jacobian += node.xyxy * side.xxyy;
        }
        found.value += weights[y].y * row;
    }
    found.stretch = largest_stretch(jacobian);
    return found;
}

vec4 kernel(ivec2 corner)
{
    vec2 offset = trace_step(vec2(corner));
    MapSample before = map_at(corner, offset);
    vec2 origin = before.value.xy + offset;
    float first = first_curl_at(corner, origin);

    // Interpolating the curl has blurred it by as much as it has the curl that the map carries.
    float maximum = MAX_DETAIL * (before.curl_range.y - before.curl_range.x);
    float detail = clamp(first - before.value.w, -maximum, maximum) *
                   (1.0 - smoothstep(STRETCH_LIMITS.x, STRETCH_LIMITS.y, before.stretch));
    // The trace spreads a vortex that turns by an angle over angle^6 / 72 more area, so the curl is
    // thinned to keep its circulation.
    float angle = min(0.5 * abs(before.value.z) * dt / cell_size, 2.0),
          cubed = angle * angle * angle;
    float curl = (before.value.z + detail) * (1.0 - cubed * cubed / 72.0);
    float missing = curl - texelFetch(prediction, corner, 0).z;

    float strongest =
        max(max(-before.curl_range.x, before.curl_range.y), abs(texelFetch(map, corner, 0).z));
    float turn = min(strongest * dt / cell_size, ROTATION_LIMITS.y);
    float confidence = 1.0 - smoothstep(ROTATION_LIMITS.x, ROTATION_LIMITS.y, turn);
#if OBSTACLES
    confidence *= float(!trace_to_solid(vec2(corner) + 0.01, offset).hit);
#endif
    return vec4(origin, confidence > 0.0 ? confidence * missing : 0.0, first);
}
