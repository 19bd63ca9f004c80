// When a foreign emitter's particles are born.
#ifndef SIL_IMPORT_BIRTHS_H
#define SIL_IMPORT_BIRTHS_H

#include "import/emitters.h"

typedef struct sil_imported_births {
    double rate;              // Tries a second, in waves of `per_wave`.
    double per_wave;          // A whole number.
    double delay, duration;   // The duration counts from the delay, and may be infinite.
    double shortest, longest; // Lifetimes. A try that draws 0 or less is never seen.
    double cap;               // No try succeeds while this many live.
    bool is_burst;            // All tries of the duration come at once.
} sil_imported_births;

// Makes the import's emitters. Where the cap holds births back, the rate changes with time, and
// each part becomes an emitter for each stretch of it.
void sil_schedule_births(sil_import_job *job, sil_imported_births births, const sil_parts *parts);

#endif
