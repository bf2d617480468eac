// Reads the hollow's surface, and moves it out by `shell`.
#include "bottle/vertex.glsl"

void main()
{
    emit_vertex(shell);
}
