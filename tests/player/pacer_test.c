#include "player/pacer.h"
#include "support/support.h"

// Ten seconds in frames of random length, none a stall.
static int ticks_in_ten_seconds(test_random *random, bool slow_motion) {
    sil_pacer pacer = {0};
    int ticks = 0;
    for (int64_t left = 10 * SIL_SECOND; left > 0;) {
        const int64_t drawn = random_int(random, 1, 50000000);
        const int64_t elapsed = drawn < left ? drawn : left;
        ticks += sil_pacer_advance(&pacer, elapsed, slow_motion);
        assert_true(sil_pacer_alpha(&pacer) >= 0 && sil_pacer_alpha(&pacer) <= 1);
        left -= elapsed;
    }
    return ticks;
}

static void the_tick_rate_does_not_depend_on_the_frame_rate(NO_STATE) {
    test_random random = {1};
    for (int round = 0; round < 50; round++) {
        assert_int_equal(ticks_in_ten_seconds(&random, false), 600);
        assert_int_equal(ticks_in_ten_seconds(&random, true), 60);
    }
}

static void alpha_is_the_share_of_a_tick_that_has_passed(NO_STATE) {
    sil_pacer pacer = {0};
    assert_int_equal(sil_pacer_advance(&pacer, 25 * SIL_MILLISECOND, false), 1);
    assert_near(sil_pacer_alpha(&pacer), 0.5, 1e-7);
    assert_int_equal(sil_pacer_advance(&pacer, 25 * SIL_MILLISECOND, true), 0);
    assert_near(sil_pacer_alpha(&pacer), 0.65, 1e-7);
}

static void a_stall_is_caught_up_only_so_far(NO_STATE) {
    sil_pacer pacer = {0};
    assert_int_equal(sil_pacer_advance(&pacer, INT64_MAX, false), SIL_MAX_CATCH_UP_TICKS);
    assert_int_equal(sil_pacer_advance(&pacer, SIL_MILLISECOND, false), 0);
    assert_int_equal(sil_pacer_advance(&pacer, -SIL_SECOND, false), 0);
}

static void a_step_shown_whole_never_moves_backwards(NO_STATE) {
    sil_pacer pacer = sil_pacer_at_step_end();
    assert_int_equal(sil_pacer_advance(&pacer, 0, false), 0);
    assert_near(sil_pacer_alpha(&pacer), 1, 0);
    assert_int_equal(sil_pacer_advance(&pacer, 1, false), 1);
}

static void frames_keep_their_beat_and_do_not_rush_after_a_stall(NO_STATE) {
    const int64_t ms = SIL_MILLISECOND;
    assert_int_equal(sil_next_frame_time(100 * ms, 103 * ms, 50), 120 * ms);
    assert_int_equal(sil_next_frame_time(100 * ms, 125 * ms, 50), 120 * ms);
    assert_int_equal(sil_next_frame_time(100 * ms, 900 * ms, 50), 900 * ms);
}

TEST_MAIN(TEST(the_tick_rate_does_not_depend_on_the_frame_rate),
          TEST(alpha_is_the_share_of_a_tick_that_has_passed),
          TEST(a_stall_is_caught_up_only_so_far), TEST(a_step_shown_whole_never_moves_backwards),
          TEST(frames_keep_their_beat_and_do_not_rush_after_a_stall))
