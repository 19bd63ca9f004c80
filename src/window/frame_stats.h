// How long frames take, in constant memory. Times are in nanoseconds.
#ifndef SIL_WINDOW_FRAME_STATS_H
#define SIL_WINDOW_FRAME_STATS_H

#include <stdint.h>
#include <stdio.h>

// Steps of 0.05 ms; the last holds every frame of 200 ms or more.
enum { SIL_FRAME_BUCKETS = 4001 };

// Starts zeroed but for `opened`.
typedef struct sil_frame_stats {
    int64_t opened, first_shown, last_shown;
    uint64_t frames;
    int64_t total_work, longest_work; // These and the buckets leave the first frame out.
    uint32_t buckets[SIL_FRAME_BUCKETS];
} sil_frame_stats;

void sil_count_frame(sil_frame_stats *stats, int64_t work, int64_t shown);

// The work that `share` (0 to 1) of the frames stayed within, in milliseconds.
double sil_work_percentile(const sil_frame_stats *stats, double share);

// As key=value lines.
void sil_print_frame_stats(const sil_frame_stats *stats, const char *renderer, FILE *file);

#endif
