// Writing and reading birth records.
#ifndef SIL_PARTICLES_SYSTEM_BIRTH_RECORDS_H
#define SIL_PARTICLES_SYSTEM_BIRTH_RECORDS_H

#include "particles/sample/rich/rich.h"
#include "particles/system/state.h"

// When a birth takes its record: a prewarmed one, when it first shows.
static inline double sil_capture_time(const sil_schedule *schedule, int64_t birth) {
    const double time = sil_birth_time(schedule, birth);
    return time > sil_opening_time(schedule) ? time : sil_opening_time(schedule);
}

// Makes a track's records those of an emitter that has always been as it is after `still`.
void sil_fill_track(const sil_system *system, const sil_track *track, const sil_move *still);

// The same for all tracks.
void sil_fill_records(sil_system *system, const sil_move *still);

// Records the births of `move`, from birth `first` on. Returns the first birth after it.
int64_t sil_capture_births(const sil_system *system, const sil_track *root, const sil_move *move,
                           int64_t first);

// The same for all the births of a system's last step, keeping the records that they write over.
void sil_capture_step(const sil_system *system, sil_track *root, const sil_move *move);

// The time of one of the births that `move` brings by distance.
double sil_birth_time_in(const sil_track *root, const sil_move *move, int64_t birth);

// How many births a root had had at `time`, which lies within the last step.
int64_t sil_births_within_step(const sil_system *system, const sil_track *root, double time);

// Where the records of a root's births are after the last step. The three ranges follow each other,
// and the first two are those of births that lost their slots in the step.
typedef struct sil_record_ranges {
    sil_births replaced; // In `root->replaced`. None after restoring a snapshot that lacks them.
    sil_births passing;  // Also born in the step, so their records are worked out from it.
    sil_births held;     // In the ring.
} sil_record_ranges;

sil_record_ranges sil_find_record_ranges(const sil_system *system, const sil_track *root);

// Copies the records of up to a block of births, which lie within those ranges.
void sil_read_records(const sil_system *system, const sil_track *root, sil_births births,
                      sil_record_block *block);

#endif
