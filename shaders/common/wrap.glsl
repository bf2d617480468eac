// The periodic index from 0 to count - 1. GLSL leaves % undefined for a negative operand.
int wrap_index(int index, int count)
{
    int rest = abs(index) % count;
    return index < 0 && rest > 0 ? count - rest : rest;
}
