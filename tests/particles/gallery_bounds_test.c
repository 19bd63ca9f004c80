#include "bench/coverage.h"
#include "sillage/presets.h"
#include "support/support.h"

static void bounds_have_at_most_four_times_the_area_that_is_drawn(NO_STATE) {
    for (size_t i = 0; i < sil_gallery_count(); i++) {
        static sil_effect effect;
        assert_true(sil_find_effect(sil_gallery_name(i), &effect));
        bench_coverage found;
        assert_true(bench_measure_coverage(&effect, &found));
        const sil_bounds outer = found.reported;
        const sil_bounds inner = found.drawn;
        print_message("%-13s %5.1f x %4.1f for %4.1f x %4.1f: %.2f\n", sil_gallery_name(i),
                      outer.max.x - outer.min.x, outer.max.y - outer.min.y,
                      inner.max.x - inner.min.x, inner.max.y - inner.min.y,
                      bench_area_ratio(&found));
        assert_true(outer.min.x <= inner.min.x && inner.min.x < inner.max.x &&
                    inner.max.x <= outer.max.x);
        assert_true(outer.min.y <= inner.min.y && inner.min.y < inner.max.y &&
                    inner.max.y <= outer.max.y);
        assert_true(bench_area_ratio(&found) <= 4);
    }
}

TEST_MAIN(TEST(bounds_have_at_most_four_times_the_area_that_is_drawn))
