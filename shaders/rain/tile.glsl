// How the layers' tiles hold a normal, so that 8 bits have an exact flat.

vec2 pack_normal(vec2 normal_xy)
{
    return (128.0 + 127.0 * normal_xy) / 255.0;
}

vec2 unpack_normal(vec2 stored)
{
    return (255.0 * stored - 128.0) / 127.0;
}
