// Reads a host's model. Moves a single wall out by `shell` around the hollow, and leaves solid
// parts, such as a stem, as they are.
#include "bottle/sdf.glsl"
#include "bottle/vertex.glsl"

const float TAPER = 4.0; // shells from the hollow, over which that fades

void main()
{
    float gap = sample_sdf(scale * corner.xyz).w;
    emit_vertex(shell * (1.0 - smoothstep(0.0, TAPER * shell + cell_size, gap)));
}
