// The reactions of a step: the cells are cut into parts for the threads, whatever their number.
#ifndef SIL_FIELD_REACTIONS_H
#define SIL_FIELD_REACTIONS_H

#include "field/reaction_kernel.h"

enum { SIL_MAX_REACTION_PARTS = 64 };

// Why a field's steps have stopped. All zeros while they have not.
typedef struct sil_field_stop {
    sil_stop_cause cause;
    size_t reaction, cell;
    uint64_t tick; // Counted from 1.
} sil_field_stop;

typedef struct sil_reactor {
    sil_reaction reactions[SIL_MAX_REACTIONS];
    sil_network network;
    const sil_reaction_kernels *kernels;
    sil_part_result results[SIL_MAX_REACTION_PARTS];
} sil_reactor;

// `def` is valid. NULL when out of memory. Free it with `sil_release`.
sil_reactor *sil_create_reactor(const sil_field_def *def);

// Runs the reactions for a tick on the grids in `cells`. With a ledger, `made` gets the change in
// each species' mass. After a stop, some cells have reacted and the others are as they were.
sil_field_stop sil_react(sil_reactor *reactor, const sil_field_def *def,
                         double *const cells[SIL_MAX_SPECIES], double made[SIL_MAX_SPECIES]);

void sil_explain_stop(const sil_field_stop *stop, const sil_field_def *def, sil_error *error);

#endif
