// For a draw of quads with no mesh: which quad a vertex belongs to, and its corner, from -1 to 1.

int quad_index()
{
    return gl_VertexID / 6;
}

vec2 quad_corner()
{
    int vertex = gl_VertexID % 6;
    vertex = vertex < 3 ? vertex : 6 - vertex;
    return 2.0 * vec2(vertex & 1, vertex >> 1) - 1.0;
}
