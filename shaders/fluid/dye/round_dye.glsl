// Dithered rounding of dye to half floats. A step changes dye by less than their precision, so a
// driver that rounds to nearest would never fade it, and one that truncates would fade it too fast.
// This picks one of the two nearest half floats, with the right mean over successive steps.
const float LARGEST_HALF = 65504.0;

uniform float dither; // from 0 to 1, and different in each step

vec4 round_dye(vec4 dye)
{
#if HALF_DYE
    const uint DROPPED = 0x1fffu; // the bits of the mantissa that a half float lacks
    uvec4 bits = floatBitsToUint(clamp(dye, -LARGEST_HALF, LARGEST_HALF));
    return uintBitsToFloat((bits + uint(dither * float(DROPPED))) & ~DROPPED);
#else
    return dye;
#endif
}
