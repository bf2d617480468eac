// A thread's place in a workgroup of that width, which is a multiple of 8. A texture unit serves
// four threads at a time, and is fastest if they are a 2x2 quad, as fragments are. So each 32
// threads cover 8x4 places in quads.
ivec2 thread_place(int width)
{
    int index = int(gl_LocalInvocationIndex), block = index >> 5, blocks = width >> 3;
    return ivec2(8 * (block % blocks) + (index & 1) + ((index >> 1) & 6),
                 4 * (block / blocks) + ((index >> 1) & 1) + ((index >> 3) & 2));
}
