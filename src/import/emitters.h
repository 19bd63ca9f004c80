// One foreign emitter may need several of ours. emitters.c splits it into parts that look or move
// differently, and births.c gives each part its birth rates.
#ifndef SIL_IMPORT_EMITTERS_H
#define SIL_IMPORT_EMITTERS_H

#include "import/job.h"

// Emitters that each take a share of the births. Their rates and lifetimes are not set yet.
typedef struct sil_parts {
    sil_desc descs[SIL_MAX_EMITTERS];
    double shares[SIL_MAX_EMITTERS];
    int count;
} sil_parts;

// With no room left, the part is listed as lost under `key`.
void sil_add_part(sil_import_job *job, const char *key, const sil_desc *desc, double share,
                  sil_parts *parts);

// Gives each part whose speeds go below 0 a copy that is launched the other way.
void sil_split_backward_speeds(sil_import_job *job, sil_parts *parts);

// Sets the cone from its middle and its full width, which may be more than a turn.
void sil_aim(sil_import_job *job, const char *key, double degrees, double spread, sil_desc *desc);

// Swaps up and down.
void sil_mirror(sil_desc *desc);

// A foreign emitter tries to emit at a fixed rate, and a try fails while its pool is full.
typedef struct sil_imported_births {
    double rate;              // Tries a second, in waves of `per_wave`.
    double per_wave;          // A whole number.
    double delay, duration;   // The duration counts from the delay, and may be infinite.
    double shortest, longest; // Lifetimes. A try that draws 0 or less is never seen.
    double cap;               // The size of the pool.
    bool is_burst;            // All tries of the duration come at once.
} sil_imported_births;

// Makes the import's emitters. Where the cap holds births back, the rate changes with time, and
// each part becomes one emitter for each span of time that has an even rate.
void sil_schedule_births(sil_import_job *job, sil_imported_births births, const sil_parts *parts);

#endif
