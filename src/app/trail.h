// Where an emitter has lately been, so that another effect can be given the same way.
#ifndef SIL_APP_TRAIL_H
#define SIL_APP_TRAIL_H

#include "sillage/scene.h"

// Before these, the emitter counts as having stood at the oldest.
enum { SIL_TRAIL_TICKS = 30 * SIL_TICKS_PER_SECOND };

// By the system's age in ticks. Starts zeroed.
typedef struct sil_trail {
    uint64_t first, last;
    sil_emitter_state states[SIL_TRAIL_TICKS];
} sil_trail;

// After each tick. An age that does not follow the last one starts a new trail.
void sil_extend_trail(sil_trail *trail, const sil_system *system, uint64_t age);

// Whether it leads up to that age.
bool sil_trail_reaches(const sil_trail *trail, uint64_t age);

sil_emitter_state sil_trail_at(const sil_trail *trail, uint64_t age);

sil_emitter_path sil_path_of_trail(sil_trail *trail);

#endif
