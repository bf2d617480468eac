// The buffer of neighbour lists, which is laid out word by word.
layout(std430, binding = 4) restrict buffer lists_block
{
    uint lists[];
};

// How many particles have a list: all, unless the driver's buffers are too small.
uniform int listed;

uint list_word(uint index, int word)
{
    return uint(word * listed) + index;
}
