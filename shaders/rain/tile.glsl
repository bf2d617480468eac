// The tiles' encoding of a normal's x and y. In 8 bits, 128 is exactly 0.

vec2 pack_normal(vec2 normal_xy)
{
    return (128.0 + 127.0 * normal_xy) / 255.0;
}

vec2 unpack_normal(vec2 stored)
{
    return (255.0 * stored - 128.0) / 127.0;
}
