// The solver keeps 2x2 cells in a texel: x is the bottom left, y the bottom right, z the top left
// and w the top right.

ivec2 lane_cell(ivec2 texel, int lane)
{
    return 2 * texel + ivec2(lane & 1, lane >> 1);
}

float lane_of(vec4 lanes, ivec2 cell)
{
    vec2 row = (cell.y & 1) == 0 ? lanes.xy : lanes.zw;
    return (cell.x & 1) == 0 ? row.x : row.y;
}

float unpacked(sampler2D field, ivec2 cell)
{
    return lane_of(texelFetch(field, cell >> 1, 0), cell);
}

// A texel's four values, from a function of the cell. GLSL 3.30 cannot continue a line.
// clang-format off
#define PACKED(f, t) vec4(f(lane_cell(t, 0)), f(lane_cell(t, 1)), f(lane_cell(t, 2)), f(lane_cell(t, 3)))
// clang-format on
