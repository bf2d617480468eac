// Reads the state, the foam and the fluid's velocity. Writes two textures for drawing and probes:
//
//     the surface: its slopes along x and y, its height, and its foam
//     the flow: its velocity, with the fluid's; how hard it churns, from 0 to 1; and its depth
//
// A dry cell beside water takes the water's level and a negative depth, so the surface runs flat
// into a bank, and the depth is zero at the waterline. Under a hull, the surface is where the water
// would stand without it, so that it meets the hull at its own waterline.
#include "common/flow.glsl"
#include "water/churn.glsl"
#include "water/shallow/head.glsl"

// Foam starts and is full at these: the rate in m/s at which flowing water loses height, and a
// front's speed of closing over a cell, as a fraction of the speed of its waves.
const vec2 FALLING = vec2(0.12, 0.6), BREAKING = vec2(0.12, 0.45);

uniform sampler2D foam, bed, velocity;
uniform bool has_velocity;

// The mean level of the eight neighbours that are wet and lie below this cell's floor.
float neighbor_level(ivec2 cell, vec4 own, float bed_height)
{
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        vec4 other = fetch(state, cell + ivec2(i % 3, i / 3) - 1);
        sum += vec2(other.x, 1.0) * float(depth_of(other) > dry_depth() && other.x <= own.w);
    }
    return sum.y > 0.0 ? sum.x / sum.y : bed_height - min(cell_size.x, cell_size.y) * 0.1;
}

vec4 kernel(ivec2 cell, out vec4 flow)
{
    vec4 own = texelFetch(state, cell, 0), east = fetch(state, cell + X),
         west = fetch(state, cell - X), north = fetch(state, cell + Y),
         south = fetch(state, cell - Y);
    vec4 exists =
        vec4(has_face(cell, 0), has_face(cell - X, 0), has_face(cell, 1), has_face(cell - Y, 1));
    vec4 faces = exists * vec4(own.y, west.y, own.z, south.z);
    // On an open edge, the water leaves as fast as it comes.
    faces += vec4(OPEN_RIGHT, OPEN_LEFT, OPEN_TOP, OPEN_BOTTOM) * (1.0 - exists) * faces.yxwz;

    Neighbors around = neighbors_of(cell, own);
    vec4 is_joined = sign(around.depth + abs(faces));
    float pressed = hull_head(cell, own);
    vec4 rise = is_joined * (around.height - own.x - pressed +
                             vec4(hull_head(cell + X, east), hull_head(cell - X, west),
                                  hull_head(cell + Y, north), hull_head(cell - Y, south)));
    vec2 slope = (rise.xz - rise.yw) / (2.0 * cell_size);

    vec2 speed = 0.5 * (faces.xz + faces.yw), closing = faces.yw - faces.xz;
    float shear =
        0.5 * ((is_joined.z * (north.y - own.y) + is_joined.w * (own.y - south.y)) / cell_size.y +
               (is_joined.x * (east.z - own.z) + is_joined.y * (own.z - west.z)) / cell_size.x);
    vec2 stretch = -closing / cell_size;
    float depth = depth_of(own), bed_height = texelFetch(bed, cell, 0).x;
    float churn = max(
        max(strain_churn(speed, length(vec2(stretch.x - stretch.y, shear))),
            smoothstep(FALLING.x, FALLING.y, -dot(speed, slope))),
        smoothstep(BREAKING.x, BREAKING.y, (closing.x + closing.y) / sqrt(GRAVITY * depth + 0.3)));
    churn *= smoothstep(0.0, 0.1, depth / min(cell_size.x, cell_size.y));
    if (has_hulls)
        churn = max(churn, min(texelFetch(hulls, cell, 0).y, 1.0));
    if (has_velocity) {
        vec2 uv = (vec2(cell) + 0.5) / vec2(grid), current = flow_at(velocity, uv);
        speed += current;
        churn =
            max(churn,
                gradient_churn(current, flow_gradient(velocity, uv, vec2(grid) * cell_size, 1.5)));
    }

    float is_wet = float(depth > dry_depth());
    float height = depth > dry_depth()
                       ? own.x + pressed
                       : neighbor_level(cell, own, own.w == SOLID ? own.x : bed_height);
    flow = clamp(vec4(is_wet * vec3(speed, churn), height - bed_height), -6e4, 6e4);
    return clamp(vec4(is_wet * slope, height, min(texelFetch(foam, cell, 0).x, 1.0)), -6e4, 6e4);
}
