// Reads the splats' sums in fixed point, and clears them. Writes them as floats.
layout(std430, binding = 4) restrict buffer splats_block
{
    ivec4 splats[];
};

uniform ivec2 pixels;

vec4 kernel(ivec2 pixel)
{
    int at = pixel.y * pixels.x + pixel.x;
    vec4 sum = vec4(splats[at]) / 4096.0;
    if (sum != vec4(0.0))
        splats[at] = ivec4(0);
    return clamp(sum, -6e4, 6e4);
}
