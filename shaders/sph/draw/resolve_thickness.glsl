// Reads the summed thicknesses, and clears them. Writes them in spacings.

layout(std430, binding = 4) restrict buffer sums_block
{
    uvec4 sums[];
};

uniform ivec2 pixels;

vec4 kernel(ivec2 pixel)
{
    int at = pixel.y * pixels.x + pixel.x;
    vec4 sum = vec4(sums[at]) / 4096.0;
    sums[at] = uvec4(0u);
    return min(sum, 6e4);
}
