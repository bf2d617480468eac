// How the layers' tiles hold a normal, so that 8 bits have an exact flat.

vec2 pack_tilt(vec2 tilt)
{
    return (128.0 + 127.0 * tilt) / 255.0;
}

vec2 unpack_tilt(vec2 stored)
{
    return (255.0 * stored - 128.0) / 127.0;
}
