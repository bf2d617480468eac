/* cmocka, and assertions on numbers. */
#ifndef TARN_TESTS_CHECK_H
#define TARN_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/numeric.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Unlike cmocka's own, the compiler and the analyser can see that it does not return. */
_Noreturn void check_failed(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#define require(condition) \
    ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, "not true: %s", #condition))

/* If set, it gets a line for each range check: the place, the low bound, the value, the high bound.
 */
extern FILE *check_log;

/* NaN is in no range. */
void check_range(double value, double low, double high, const char *what, const char *file,
                 int line);
void check_mentions(const char *text, const char *part, const char *file, int line);

#define assert_between(value, low, high) check_range(value, low, high, #value, __FILE__, __LINE__)
#define assert_below(value, limit) assert_between(value, -INFINITY, limit)
#define assert_above(value, limit) assert_between(value, limit, INFINITY)
#define assert_near(value, expected, margin) \
    assert_between(value, (expected) - (margin), (expected) + (margin))
#define assert_mentions(text, part) check_mentions(text, part, __FILE__, __LINE__)

/* Calls `release` on the object when the test ends, the latest first. Returns the object. */
void *until_test_ends(void *object, void (*release)(void *));

/* Zeroed memory, which is freed when the test ends. */
void *scratch(size_t count, size_t size);

/* The teardown: releases all that until_test_ends holds. */
int end_test(void **state);

#define UNIT_TEST(name) cmocka_unit_test_teardown(name, end_test)

#endif
