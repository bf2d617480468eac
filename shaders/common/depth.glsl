// Between clip space and what a depth buffer stores.
uniform bool zero_to_one;

float stored_depth(vec4 clip)
{
    return zero_to_one ? clip.z / clip.w : 0.5 + 0.5 * clip.z / clip.w;
}

float clip_depth(float stored)
{
    return zero_to_one ? stored : 2.0 * stored - 1.0;
}
