// Reads the totals of dye lost and of room, and the ledger. Writes the ledger: in texel 0 the share
// of its room that each texel takes now (Bermejo and Conde 2002), and in texel 1 what is still
// owed.
uniform sampler2D totals, ledger;
uniform float fade;

vec4 kernel(ivec2 texel)
{
    vec4 owed = texelFetch(ledger, ivec2(1, 0), 0) + texelFetch(totals, ivec2(0, 0), 0);
    vec4 room = texelFetch(totals, ivec2(0, 1), 0);
    vec4 paid = clamp(owed, -room, room);
    return texel.x == 0 ? paid / max(room, 1e-20) : fade * (owed - paid);
}
