// Where an emitter has lately been, so that another effect can be given the same way.
#ifndef SIL_PLAYER_EMITTER_HISTORY_H
#define SIL_PLAYER_EMITTER_HISTORY_H

#include "sillage/scene.h"

// Before these, the emitter counts as having stood at the oldest.
enum { SIL_HISTORY_TICKS = 30 * SIL_TICKS_PER_SECOND };

// By the system's age in ticks. Starts zeroed.
typedef struct sil_emitter_history {
    uint64_t first, last;
    sil_emitter_state states[SIL_HISTORY_TICKS];
} sil_emitter_history;

// After each tick. An age that does not follow the last one starts a new trail.
void sil_extend_history(sil_emitter_history *history, const sil_system *system, uint64_t age);

// Whether it leads up to that age.
bool sil_history_reaches(const sil_emitter_history *history, uint64_t age);

sil_emitter_state sil_history_at(const sil_emitter_history *history, uint64_t age);

sil_emitter_path sil_path_of_history(sil_emitter_history *history);

#endif
