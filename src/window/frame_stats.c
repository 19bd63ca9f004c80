#include "window/frame_stats.h"

#include <inttypes.h>

#include "platform/process.h"
#include "player/pacer.h"

static const int64_t bucket_width = SIL_MILLISECOND / 20;

static double milliseconds(int64_t time) {
    return (double)time / (double)SIL_MILLISECOND;
}

void sil_count_frame(sil_frame_stats *stats, int64_t work, int64_t shown) {
    stats->last_shown = shown;
    if (stats->frames++ == 0) {
        stats->first_shown = shown;
        return;
    }
    const int64_t bucket = work / bucket_width;
    stats->buckets[bucket < SIL_FRAME_BUCKETS ? bucket : SIL_FRAME_BUCKETS - 1]++;
    stats->total_work += work;
    stats->longest_work = work > stats->longest_work ? work : stats->longest_work;
}

double sil_work_percentile(const sil_frame_stats *stats, double share) {
    uint64_t counted = 0;
    for (int64_t bucket = 0; bucket < SIL_FRAME_BUCKETS - 1; bucket++) {
        const int64_t edge = (bucket + 1) * bucket_width;
        counted += stats->buckets[bucket];
        if (edge < stats->longest_work && (double)counted >= share * (double)(stats->frames - 1)) {
            return milliseconds(edge);
        }
    }
    return milliseconds(stats->longest_work);
}

void sil_print_frame_stats(const sil_frame_stats *stats, const char *renderer, FILE *file) {
    fprintf(file, "renderer=%s\n", renderer);
    if (stats->frames > 0) {
        fprintf(file, "first_frame_ms=%.1f\n", milliseconds(stats->first_shown - stats->opened));
    }
    fprintf(file, "frames=%" PRIu64 "\n", stats->frames);
    if (stats->frames > 1) {
        const double timed = (double)(stats->frames - 1);
        fprintf(file, "fps=%.1f\n",
                1000.0 * timed / milliseconds(stats->last_shown - stats->first_shown));
        fprintf(file, "frame_ms_mean=%.2f\n", milliseconds(stats->total_work) / timed);
        fprintf(file, "frame_ms_p99=%.2f\n", sil_work_percentile(stats, 0.99));
        fprintf(file, "frame_ms_max=%.2f\n", milliseconds(stats->longest_work));
    }
    fprintf(file, "peak_memory_mb=%.1f\n", (double)sil_peak_memory() / 1e6);
}
