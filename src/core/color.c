#include "core/color.h"

#include "core/numeric.h"

const char *const tarn_palette_choices[] = {"aurora",  "ember",   "ocean", "orchid",
                                            "pigment", "rainbow", NULL};

/* Each runs from its deepest colour to its palest, so that it also serves as a ramp. */
static const uint32_t STOPS[PALETTE_COUNT][PALETTE_STOPS] = {
    {0x5b2bff, 0x1273ff, 0x00b4f0, 0x20f0d0, 0xff3fb0},
    {0xa3103c, 0xf02a1c, 0xff6a14, 0xffae26, 0xffe08a},
    {0x1b2fb0, 0x0a66e0, 0x00a8d8, 0x35dcc8, 0xc4f5e8},
    {0x5a24f0, 0xb020f0, 0xff2090, 0xff5a3c, 0xffc030},
    {0x2438b8, 0xc4176e, 0xe8402a, 0x0f9e7a, 0xf7b818},
    {0x8a2cff, 0x1f7bff, 0x19d95b, 0xffd21f, 0xff2e3a},
};

/* IEC 61966-2-1. */
float tarn_srgb_decode(float encoded)
{
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

float tarn_srgb_encode(float linear)
{
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

linear_color tarn_linear_color(const float srgb[3], float scale)
{
    linear_color color;
    for (int i = 0; i < 3; i++)
        color.rgb[i] = tarn_srgb_decode(srgb[i]) * scale;
    return color;
}

const char *const *tarn_palette_names(void)
{
    return tarn_palette_choices;
}

void tarn_palette_color(tarn_palette palette, double position, float color[3])
{
    if (!color)
        return;
    const uint32_t *stops = STOPS[(unsigned)palette < PALETTE_COUNT ? palette : 0];
    float along = is_finite(position) ? wrap_phase(position) * PALETTE_STOPS : 0;
    int stop = (int)along;
    for (int i = 0; i < 3; i++) {
        int shift = 16 - 8 * i;
        float from = (float)(stops[stop % PALETTE_STOPS] >> shift & 0xff);
        float to = (float)(stops[(stop + 1) % PALETTE_STOPS] >> shift & 0xff);
        color[i] = mix_float(from, to, along - (float)stop) / 255;
    }
}
