// Reads the binned particles. Writes each one's cell and index, sorted within runs of RUN.
#include "common/array_pass.glsl"

INPUT_ARRAY(0, spare_positions_block, spare_positions);
out vec4 target;

uniform int bound;

void main()
{
    uint first = thread_index() / uint(RUN) * uint(RUN), cells[RUN];
    for (int i = 0; i < RUN; i++) {
        uint index = first + uint(i);
        cells[i] = index < uint(bound) ? LOAD(spare_positions, index).w : 0xffffffffu;
    }
    target = vec4(0.0);
    for (int i = 0; i < RUN; i++) {
        uint slot = first;
        for (int k = 0; k < RUN; k++)
            slot += uint(k < i ? cells[k] <= cells[i] : cells[k] < cells[i]);
        if (slot == thread_index())
            target = vec4(cells[i], first + uint(i), 0.0, 0.0);
    }
}
