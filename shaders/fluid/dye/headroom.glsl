// Limiter headroom in 8 bits a channel: the square root of its fraction of the dye, rounded down.
vec4 encode_headroom(vec4 headroom, vec4 dye)
{
    return floor(255.0 * sqrt(min(headroom / max(abs(dye), 1e-30), 1.0))) / 255.0;
}

vec4 decode_headroom(vec4 code, vec4 dye)
{
    return code * code * abs(dye);
}
