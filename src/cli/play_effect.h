// One effect, played from time 0 with its emitter on a path.
#ifndef SIL_CLI_PLAY_EFFECT_H
#define SIL_CLI_PLAY_EFFECT_H

#include "io/tables/path_file.h"
#include "sillage/system.h"

// NULL when out of memory. On a path without points, the emitter stands at the origin. `world`
// may be NULL.
sil_system *start_system(const sil_effect *effect, uint64_t seed, const sil_path *path,
                         sil_world *world, const sil_host *host, sil_error *error);

// For a system that has just started: the fixed updates before `time`, and then one at `time`.
void advance_system(sil_system *system, const sil_path *path, double time);

// One update.
void step_system(sil_system *system, const sil_path *path, double time);
void step_with_events(sil_system *system, const sil_path *path, double time, sil_event_fn *listener,
                      void *user);

#endif
