#include <stdio.h>

#include "player/pacer.h"
#include "support/support.h"
#include "window/frame_stats.h"
#include "window/hud/hud.h"

static void the_figures_leave_out_the_first_frame(NO_STATE) {
    static sil_frame_stats stats;
    const int64_t ms = SIL_MILLISECOND;
    sil_count_frame(&stats, 900 * ms, 50 * ms);
    for (int64_t frame = 1; frame <= 100; frame++) {
        sil_count_frame(&stats, frame == 7 ? 301 * ms : ms, (50 + 20 * frame) * ms);
    }
    char text[512] = "";
    FILE *file = fmemopen(text, sizeof text, "w");
    sil_print_frame_stats(&stats, "cpu", file);
    fclose(file);
    assert_contains(text, "renderer=cpu\nfirst_frame_ms=50.0\nframes=101\nfps=50.0\n"
                          "frame_ms_mean=4.00\nframe_ms_p99=1.05\nframe_ms_max=301.00\n");
    assert_near(sil_work_percentile(&stats, 1.0), 301, 0);
}

static void numbers_are_grouped_and_kept_short(NO_STATE) {
    assert_string_equal(sil_count_figure(999).text, "999");
    assert_string_equal(sil_count_figure(UINT64_MAX).text, "18,446,744,073,709,551,615");
    assert_string_equal(sil_amount_figure(1e300).text, "1.0e+300");
    sil_figure figure;
    assert_string_equal(sil_bytes_figure(99999, &figure), "B");
    assert_string_equal(figure.text, "99,999");
    assert_string_equal(sil_bytes_figure(8400000, &figure), "MB");
    assert_string_equal(figure.text, "8.4");
}

TEST_MAIN(TEST(the_figures_leave_out_the_first_frame), TEST(numbers_are_grouped_and_kept_short))
