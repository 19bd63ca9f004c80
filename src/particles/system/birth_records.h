// Writing and reading birth records, which track.h describes.
#ifndef SIL_PARTICLES_SYSTEM_BIRTH_RECORDS_H
#define SIL_PARTICLES_SYSTEM_BIRTH_RECORDS_H

#include "particles/sample/rich/rich.h"
#include "particles/system/state.h"

// When a birth is recorded: when it happens, or for a prewarmed birth when the effect first shows.
static inline double sil_capture_time(const sil_schedule *schedule, int64_t birth) {
    const double time = sil_birth_time(schedule, birth);
    return time > sil_opening_time(schedule) ? time : sil_opening_time(schedule);
}

// What a birth's record holds in SIL_COLUMN_KEPT.
float sil_kept_value(const sil_track *root, int64_t birth, float amount);

// One axis of the velocity that a record holds, for a move that takes `counts` of the clock.
float sil_speed_between(float from, float to, double counts);

// Fills a track's records as if the emitter had always stood where `still` ends.
void sil_fill_track(const sil_system *system, const sil_track *track, const sil_move *still);

// The same for all tracks.
void sil_fill_records(sil_system *system, const sil_move *still);

// Records the births of `move`, from birth `first` on. Returns the first birth after it.
int64_t sil_capture_births(const sil_system *system, const sil_track *root, const sil_move *move,
                           int64_t first);

// The same for all the births of a system's last step, keeping the records that they write over.
void sil_capture_step(const sil_system *system, sil_track *root, const sil_move *move);

// That for every root with records.
void sil_capture_last_step(sil_system *system);

// For emission by distance: the time of a birth that happens during `move`.
double sil_birth_time_in(const sil_track *root, const sil_move *move, int64_t birth);

// How many births a root had had at `time`, which lies within the last step.
int64_t sil_births_within_step(const sil_system *system, const sil_track *root, double time);

// Where the records of a root's births are after the last step. The three ranges follow each other,
// and the first two are births that lost their slots in that step. If a step takes a ring of 20
// from 50 births to 80, then 30 to 49 are replaced, 50 to 59 are passing, and 60 to 79 are held.
typedef struct sil_record_ranges {
    sil_births replaced; // In `root->replaced`. None after restoring a snapshot that lacks them.
    sil_births passing;  // Also born in the step, so their records are worked out from it.
    sil_births held;     // In the ring.
} sil_record_ranges;

sil_record_ranges sil_find_record_ranges(const sil_system *system, const sil_track *root);

// Copies the records of up to a block of births, which lie within those ranges.
void sil_read_records(const sil_system *system, const sil_track *root, sil_births births,
                      sil_record_block *block);

// The same for the births that lie at rising `offsets` from `first`.
void sil_gather_records(const sil_system *system, const sil_track *root, int64_t first,
                        const uint32_t *offsets, int count, sil_record_block *block);

#endif
