// Writing and reading birth records.
#ifndef SIL_PARTICLES_BIRTHS_H
#define SIL_PARTICLES_BIRTHS_H

#include "particles/rich.h"
#include "particles/state.h"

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

// The time of one of the births that `move` brings by distance.
double sil_birth_time_in(const sil_track *root, const sil_move *move, int64_t birth);

// Copies the records of up to a block of births. Those from `uncaptured` on belong to the last
// step, and are worked out from it.
void sil_read_records(const sil_system *system, const sil_track *root, sil_births births,
                      int64_t uncaptured, sil_record_block *block);

#endif
