// The plain C layer rounds without libm, and must agree with it.
#include "support/support.h"

#include "core/wide.h"

static void check_float(float value) {
    assert_int_equal(wf_to_bits(wf_round(value)), wf_to_bits(rintf(value)));
}

static void check_double(double value) {
    const double rounded = wd_round(value);
    assert_true(rounded == rint(value) && !signbit(rounded) == !signbit(value));
}

static void rounding_agrees_with_libm_around_every_power_of_two(NO_STATE) {
    for (int exponent = -3; exponent < 60; exponent++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            for (int step = -9; step <= 9; step++) {
                const double power = ldexp(sign, exponent);
                check_float((float)(power + step * 0.25));
                check_float((float)(power * (1 + step * 0x1p-24)));
                check_double(power + step * 0.25);
                check_double(power * (1 + step * 0x1p-53));
            }
        }
    }
}

static void rounding_keeps_zeros_infinities_and_nan(NO_STATE) {
    const float values[] = {0.0F, -0.0F, INFINITY, -INFINITY};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        check_float(values[i]);
        check_double(values[i]);
    }
    assert_true(isnan(wf_round(NAN)) && isnan(wd_round(NAN)));
}

TEST_MAIN(TEST(rounding_agrees_with_libm_around_every_power_of_two),
          TEST(rounding_keeps_zeros_infinities_and_nan))
