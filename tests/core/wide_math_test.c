// The plain C build against libm. The other builds are held to its bits by the sampler's tests.
#include "support/support.h"

#include "core/wide_math.h"

#define RADIANS (3.14159265358979323846 / 180)

static void exp_is_accurate_and_ends_at_forty(NO_STATE) {
    for (int i = 0; i <= 400000; i++) {
        const float x = (float)i / 10000;
        assert_near(wf_exp_negative(x) / exp(-(double)x), 1, 3e-7);
    }
    assert_true(wf_exp_negative(0) == 1);
    assert_true(wf_exp_negative(nextafterf(40, 41)) == 0 && wf_exp_negative(1e30F) == 0);
}

static void headings_are_accurate_and_exact_at_quarters(NO_STATE) {
    for (int i = -100000; i <= 100000; i++) {
        const float quarters = (float)i / 10000;
        const wf_heading heading = wf_heading_of_quarters(quarters);
        const double tolerance = i % 10000 == 0 ? 1e-15 : 2e-7;
        assert_near(heading.cos, cos(quarters * 90.0 * RADIANS), tolerance);
        assert_near(heading.sin, sin(quarters * 90.0 * RADIANS), tolerance);
    }
    const wf_heading huge = wf_heading_of_degrees(1e21F);
    assert_near(hypotf(huge.cos, huge.sin), 1, 1e-6);
}

static void atan2_is_accurate_all_round(NO_STATE) {
    for (int i = -17999; i < 18000; i++) {
        const double length = pow(10, i % 20);
        const float x = (float)(length * cos(i / 100.0 * RADIANS));
        const float y = (float)(length * sin(i / 100.0 * RADIANS));
        assert_near(wf_atan2_degrees(y, x, 0), i / 100.0, 4e-5);
    }
    assert_true(wf_atan2_degrees(0, 0, 7) == 7 && wf_atan2_degrees(0, -1, 7) == 180);
}

TEST_MAIN(TEST(exp_is_accurate_and_ends_at_forty),
          TEST(headings_are_accurate_and_exact_at_quarters), TEST(atan2_is_accurate_all_round))
