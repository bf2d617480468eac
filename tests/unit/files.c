/* Arrays, text, PNG files, and names with frame numbers. */
#include "core/random.h"
#include "io/image.h"
#include "io/npy.h"
#include "io/output.h"
#include "io/utf8.h"
#include "support/check.h"

#include <iconv.h>

static problem why;

static bool parse_array(const char *header, const void *data, size_t size, npy_array *array)
{
    file_bytes file = {scratch(11 + strlen(header) + size, 1), 10 + strlen(header) + size};
    sprintf(file.bytes, "\x93NUMPY\x01%c%c%c%s", 0, (int)strlen(header), 0, header);
    memcpy(file.bytes + 10 + strlen(header), data, size);
    bool ok = npy_parse("a.npy", &file, array, &why);
    if (ok)
        until_test_ends(array->values, free);
    return ok;
}

TEST(arrays_are_read_in_either_order_and_precision)
{
    npy_array array;
    const double by_columns[] = {0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11};
    require(parse_array("{'descr': '<f8', 'fortran_order': True, 'shape': (2, 3, 2), }", by_columns,
                        sizeof by_columns, &array));
    for (int i = 0; i < 12; i++)
        assert_near(array.values[i], i, 0);
    require(parse_array("{\"shape\": (1,1), \"descr\": \">f4\", \"fortran_order\": False}",
                        "\x3f\xc0\x00\x00", 4, &array));
    assert_near(array.values[0], 1.5, 0);
}

TEST(arrays_of_every_common_type_are_read)
{
    static const struct {
        const char *type, *bytes;
        double value;
    } CASES[] = {{"|b1", "\x01", 1},
                 {"|u1", "\xfe", 254},
                 {"|i1", "\x80", -128},
                 {"<i2", "\xfe\xff", -2},
                 {">i2", "\x01\x80", 384},
                 {">u2", "\xff\xfe", 65534},
                 {">i4", "\xff\xff\xff\x00", -256},
                 {"<u4", "\0\0\0\x80", 0x1p31},
                 {"<i8", "\0\0\0\0\0\0\0\x80", -0x1p63},
                 {"<i8", "\x07\0\0\0\0\0\0\0", 7},
                 {">u8", "\x80\0\0\0\0\0\0\0", 0x1p63},
                 {"<f2", "\x00\x3e", 1.5},
                 {">f2", "\xfb\xff", -65504},
                 {"<f2", "\x01\x00", 0x1p-24}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char header[64];
        snprintf(header, sizeof header, "{'descr': '%s', 'shape': (1,)}", CASES[i].type);
        npy_array array;
        require(parse_array(header, CASES[i].bytes, (size_t)(CASES[i].type[2] - '0'), &array));
        assert_near(array.values[0], CASES[i].value, 0);
    }
}

TEST(a_broken_array_is_refused_with_the_cause)
{
    static const char *const CASES[][2] = {
        {"{'descr': '<c8', 'shape': (1, 1)}", "holds the type '<c8'"},
        {"{'descr': '|f1', 'shape': (2, 2)}", "holds the type '|f1'"},
        {"{'descr': '<f4', 'shape': (2, 2)}", "its shape needs 16"},
        {"{'descr': '<f4', 'shape': (99999999999, 200)}", "a shape that no field has"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        npy_array array;
        require(!parse_array(CASES[i][0], "abcd", 4, &array));
        assert_mentions(why.text, CASES[i][1]);
    }
}

TEST(a_name_is_never_a_format)
{
    static const char *const CASES[][2] = {{"a_%04d.png", "a_0007.png"},
                                           {"%d", "7"},
                                           {"100%%_%d%s%n.png", "100%_7%s%n.png"},
                                           {"my%20dog.png", "my%20dog.png"},
                                           {"a%%d.png", "a%%d.png"}};
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(until_test_ends(pattern_fill(CASES[i][0], 7), free), CASES[i][1]);
    require(!pattern_check("%d_%d.png", &why) && !pattern_check("%099d.png", &why));
}

static const char *random_pattern(random_stream *random)
{
    static const char *const PARTS[] = {"", "", "0", "1", "2", "10", "a"};
    static const char *const NUMBERS[] = {"%d", "%02d", "%03d"};
    const char *before = PARTS[(int)random_between(random, 0, 6.99f)];
    const char *number = NUMBERS[(int)random_between(random, 0, 2.99f)];
    return until_test_ends(
        string_format("%s%s%s", before, number, PARTS[(int)random_between(random, 0, 6.99f)]),
        free);
}

TEST(two_sequences_overlap_exactly_when_their_lists_of_names_do)
{
    int overlaps = 0;
    for (int seed = 0; seed < 500; seed++) {
        random_stream random = random_start(seed, 0);
        const char *patterns[2];
        int last[2];
        char names[2][130][16];
        for (int side = 0; side < 2; side++) {
            patterns[side] = random_pattern(&random);
            last[side] = (int)random_between(&random, 0, 129);
            for (int frame = 0; frame <= last[side]; frame++) {
                char *name = pattern_fill(patterns[side], frame);
                snprintf(names[side][frame], sizeof names[side][frame], "%s", name);
                free(name);
            }
        }
        bool expected = false;
        for (int i = 0; i <= last[0]; i++) {
            for (int j = 0; j <= last[1]; j++)
                expected = expected || strcmp(names[0][i], names[1][j]) == 0;
        }
        assert_int_equal(pattern_overlap(patterns[0], last[0], patterns[1], last[1]) >= 0,
                         expected);
        overlaps += expected;
    }
    assert_between(overlaps, 25, 475); /* both answers occur */
}

/* The C library's conversion. Returns its size, or -1. */
static long convert(const char *to, const char *from, file_bytes text, char *converted)
{
    size_t space = 64;
    iconv_t converter = iconv_open(to, from);
    size_t status = iconv(converter, &text.bytes, &text.size, &converted, &space);
    iconv_close(converter);
    return status == (size_t)-1 ? -1 : 64 - (long)space;
}

TEST(text_is_decoded_as_iconv_does_it)
{
    static const char BYTES[] =
        "a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc1\xc2\xd8\xdb\xdc\xdf\xe0\xed\xf0\xf4";
    static const char *const STARTS[] = {"ab", "\xff\xfe", "\xfe\xff"};
    enum {
        KINDS = sizeof BYTES - 1
    };
    for (int i = 0; i < 3 * KINDS * KINDS * KINDS * KINDS; i += 7) {
        char bytes[7] = {STARTS[i % 3][0], STARTS[i % 3][1]};
        size_t size = i % 5 == 0 ? 5 : 6;
        for (int k = 2, rest = i / 3; k < (int)size; k++, rest /= KINDS)
            bytes[k] = BYTES[rest % KINDS];
        char expected[64];
        const file_bytes text = {bytes, size};
        bool is_utf8 = convert("UTF-16LE", "UTF-8", text, expected) >= 0;
        const char *const encodings[] = {is_utf8 ? "UTF-8" : "ISO-8859-1", "UTF-16LE", "UTF-16BE"};
        long length = convert("UTF-8", encodings[i % 3], text, expected);

        file_bytes file = {strdup(bytes), size};
        bool matches = utf8_decode("a", &file, &why)
                           ? (long)file.size == length && !memcmp(file.bytes, expected, file.size)
                           : length < 0;
        free(file.bytes);
        require(matches);
        utf8_repair(bytes);
        require(convert("UTF-16LE", "UTF-8", text, expected) >= 0);
        require(is_utf8 == !strchr(bytes, '?'));
    }
}

/* Bands of noise and of three slopes, so that each filter wins somewhere. stb reads it back. */
TEST(a_png_of_either_depth_holds_its_pixels)
{
    for (int i = 0; i < 4; i++) {
        image picture = {.width = i < 2 ? 37 : 1, .height = 40, .depth = (image_depth)(i % 2)};
        size_t row = (size_t)picture.width * image_pixel_size(&picture);
        uint8_t *bytes = scratch(row, 40);
        for (size_t k = 0; k < 40 * row; k++) {
            size_t x = k % row / image_pixel_size(&picture);
            size_t y = k / row;
            const size_t bands[] = {k * k * k >> 3, x * x * 7, y * y * 9, x * x + y * y,
                                    9 * (x - y)};
            bytes[k] = (uint8_t)(bands[y / 8] + k % 4);
        }
        picture.pixels = (void *)bytes;
        file_bytes png;
        image loaded;
        require(image_encode(&picture, "a renderer", &png, &why));
        until_test_ends(png.bytes, free);
        require(image_decode("a.png", png, &loaded, &why));
        until_test_ends(loaded.pixels, free);
        require(loaded.depth == picture.depth && image_area(&loaded) == image_area(&picture));
        require(memcmp(loaded.pixels, bytes, 40 * row) == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(text_is_decoded_as_iconv_does_it),
        UNIT_TEST(a_png_of_either_depth_holds_its_pixels),
        UNIT_TEST(arrays_are_read_in_either_order_and_precision),
        UNIT_TEST(arrays_of_every_common_type_are_read),
        UNIT_TEST(a_broken_array_is_refused_with_the_cause),
        UNIT_TEST(a_name_is_never_a_format),
        UNIT_TEST(two_sequences_overlap_exactly_when_their_lists_of_names_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
