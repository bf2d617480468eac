// Packing and bit scans, which GLSL 3.30 lacks.

// Clamps to 0 to 1.
uint pack_unorm16(vec2 pair)
{
    uvec2 levels = uvec2(clamp(pair, 0.0, 1.0) * 65535.0 + 0.5);
    return levels.x | levels.y << 16u;
}

vec2 unpack_unorm16(uint word)
{
    return vec2(word & 65535u, word >> 16u) / 65535.0;
}

// Two vectors as bfloat16s, which have a float's range and 8 bits of precision.
uvec3 pack_bfloat16(vec3 low, vec3 high)
{
    return (floatBitsToUint(low) + 32768u) >> 16u | ((floatBitsToUint(high) + 32768u) & ~65535u);
}

vec3 unpack_bfloat16(uvec3 words, bool is_high)
{
    return uintBitsToFloat(is_high ? words & ~65535u : words << 16u);
}

// Clears one of the set bits, and returns its number.
uint take_bit(inout uint bits)
{
#if __VERSION__ >= 400 || __VERSION__ == 310
    uint number = uint(findMSB(bits));
#else
    uint number = (floatBitsToUint(float(bits & ~(bits - 1u))) >> 23u) - 127u;
#endif
    bits ^= 1u << number;
    return number;
}
