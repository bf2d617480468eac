// Water is merged as metaballs are (Blinn 1982): each body adds a weight that is 1 on its own edge
// and dies away outside, and the water is where their sum passes 1. A splat is that weight times
// the normal's x and y, 1, and the pixel's width in radii.
const float MERGE_REACH = 0.00042; // metres
const float PIN_SIZE = 0.0021, PIN_PULL = 0.00055;

// `inside` and `reach` are in one unit.
vec4 splat_of(vec2 normal_xy, float inside, float reach, float pixel)
{
    float weight = clamp(1.0 + inside / reach, 0.0, 30.0);
    return weight * weight * vec4(normal_xy, 1.0, pixel);
}
