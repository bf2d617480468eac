/* Arrays, and names with frame numbers. */
#include "platform/npy.h"
#include "platform/output.h"
#include "support/check.h"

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

TEST(a_broken_array_is_refused_with_the_cause)
{
    static const char *const CASES[][2] = {
        {"{'descr': '<i4', 'shape': (1, 1)}", "float32 or float64"},
        {"{'descr': '<f4', 'shape': (2, 2)}", "its shape needs 16"},
        {"{'descr': '<f4', 'shape': (99999999999, 2)}", "a shape that no field has"}};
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

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT_TEST(arrays_are_read_in_either_order_and_precision),
                                       UNIT_TEST(a_broken_array_is_refused_with_the_cause),
                                       UNIT_TEST(a_name_is_never_a_format)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
