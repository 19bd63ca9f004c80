// A tick of the reactions in some cells, for each instruction set.
#ifndef SIL_FIELD_REACTION_KERNEL_H
#define SIL_FIELD_REACTION_KERNEL_H

#include "core/dispatch.h"
#include "field/mass.h"
#include "field/network.h"

enum {
    SIL_REACTION_BLOCK = 256,         // Cells that go through the stages together.
    SIL_MAX_REACTION_SUBSTEPS = 10000 // In one cell and tick, the rejected ones included.
};

// No reaction may raise a concentration past this.
#define SIL_MAX_REACTED 1e100

typedef enum sil_stop_cause { SIL_NOT_STOPPED, SIL_RAN_AWAY, SIL_TOO_MANY_SUBSTEPS } sil_stop_cause;

typedef struct sil_reaction_job {
    const sil_network *network;
    double *const *cells; // For each species.
    const uint8_t *solid; // Or NULL.
    bool keeps_ledger;
} sil_reaction_job;

typedef struct sil_part_result {
    sil_total made[SIL_MAX_SPECIES];
    sil_stop_cause cause;
    size_t cell;                     // The first that failed,
    double reached[SIL_MAX_SPECIES]; // and how far it had come.
} sil_part_result;

typedef struct sil_reaction_kernels {
    // The cells from `first` to before `end`. It gives up at the first that fails.
    void (*react)(const sil_reaction_job *job, size_t first, size_t end, sil_part_result *result);
} sil_reaction_kernels;

SIL_DECLARE_KERNELS(sil_reaction_kernels, sil_reaction)

#endif
