#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/csv_numbers.h"
#include "support/support.h"

static void assert_like_printf(float value) {
    char expected[NUMBER_TEXT_CAPACITY];
    char actual[NUMBER_TEXT_CAPACITY];
    snprintf(expected, sizeof expected, "%.9g", value == 0 ? 0 : (double)value);
    *put_float(actual, value) = '\0';
    assert_string_equal(actual, expected);
}

static void floats_match_printf(NO_STATE) {
    test_random random = {1};
    for (int i = 0; i < 200000; i++) {
        // Few bits give short numbers and exact ties.
        const int bits = random_int(&random, 0, 1 << random_int(&random, 1, 24));
        assert_like_printf(ldexpf((float)(i % 2 ? bits : -bits), random_int(&random, -45, 12)));
    }
}

static void floats_around_each_power_of_ten_match_printf(NO_STATE) {
    for (int exponent = -45; exponent <= 38; exponent++) {
        const float power = (float)pow(10, exponent);
        assert_like_printf(nextafterf(power, 0));
        assert_like_printf(power);
        assert_like_printf(nextafterf(power, INFINITY));
    }
    assert_like_printf(-0.0F);
}

static void whole_numbers_take_all_64_bits(NO_STATE) {
    char text[NUMBER_TEXT_CAPACITY];
    *put_whole(text, UINT64_MAX) = '\0';
    assert_string_equal(text, "18446744073709551615");
}

TEST_MAIN(TEST(floats_match_printf), TEST(floats_around_each_power_of_ten_match_printf),
          TEST(whole_numbers_take_all_64_bits))
