// From one foreign emitter to as many of ours as it takes.
#ifndef SIL_IMPORT_EMITTERS_H
#define SIL_IMPORT_EMITTERS_H

#include "import/job.h"

// Emitters that share the births. Their schedules are not set yet.
typedef struct sil_parts {
    sil_desc descs[SIL_MAX_EMITTERS];
    double shares[SIL_MAX_EMITTERS];
    int count;
} sil_parts;

// With no room left, the part is listed as lost under `key`.
void sil_add_part(sil_import_job *job, const char *key, const sil_desc *desc, double share,
                  sil_parts *parts);

// Gives each part whose speeds go below 0 a twin that is launched the other way.
void sil_split_backward_speeds(sil_import_job *job, sil_parts *parts);

// Sets the cone from its middle and its full width, which may be more than a turn.
void sil_aim(sil_import_job *job, const char *key, double degrees, double spread, sil_desc *desc);

// Swaps up and down.
void sil_mirror(sil_desc *desc);

#endif
