// Changing an effect as little as it takes for it to repeat.
#ifndef SIL_EXPORT_LOOP_H
#define SIL_EXPORT_LOOP_H

#include "export/plan.h"

// A period of about `seconds` that suits the effect's own loops and repeats.
double sil_natural_loop(const sil_effect *effect, double seconds);

// Makes a valid effect repeat every `seconds`, and notes each change. Emitters that emit by
// distance need `speed`, the mean speed along the path.
bool sil_close_loop(sil_effect *effect, double seconds, double speed, sil_notes *notes,
                    sil_error *error);

// The least time from `seconds` on after which all that shows of the world repeats, or `seconds` if
// it has no such period. `world` may be NULL.
double sil_world_loop(const sil_world *world, const sil_effect *effect, double seconds);

// Adds a note if the world keeps a loop of `seconds` from closing.
void sil_check_world_loop(const sil_world *world, const sil_effect *effect, double seconds,
                          sil_notes *notes);

#endif
