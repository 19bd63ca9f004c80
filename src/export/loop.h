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

#endif
