// Notes to the user on settings that are valid, but probably not what was meant.
#ifndef SIL_PLAYER_ADVICE_H
#define SIL_PLAYER_ADVICE_H

#include "sillage/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

// Which notes a run has had, so that none is given twice. Starts zeroed.
typedef struct sil_advice {
    bool of_substeps, of_capacity, of_ribbon;
    bool started_empty; // Then a first deposit of just the capacity loses nothing.
} sil_advice;

// Whether ticks of that many sub-steps would keep their user waiting, and if so what to change.
bool sil_advise_on_substeps(const sil_field_def *def, double substeps, sil_error *note);

// Whether an emitter can draw nothing as it is set, and if so what to change. `sil_take_advice`
// gives the same note for the effects of a scene.
bool sil_advise_on_effect(const sil_effect *effect, sil_error *note);

// Gives the next note that is due, if any. Call it until it is false: before the first tick, so
// that a slow run is announced at once, and after each. It only looks at the scene.
bool sil_take_advice(sil_advice *advice, const sil_scene *scene, sil_error *note);

#ifdef __cplusplus
}
#endif

#endif
