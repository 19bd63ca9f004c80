// Poisson's equation on the free cells: conjugate gradients, preconditioned by a multigrid cycle.
//
// For each cell, the sum over its passable faces of (its potential - the neighbour's) is given.
// Beyond an open edge the potential is 0. One thread does it in a fixed order, so the bits are the
// same everywhere. Saved scenes and recordings depend on those bits.
#ifndef SIL_FIELD_MULTIGRID_H
#define SIL_FIELD_MULTIGRID_H

#include "field/faces.h"
#include "field/multigrid_kernel.h"

enum { SIL_MOST_LEVELS = 28 };

typedef struct sil_multigrid {
    sil_lattice lattice;
    int level_count;
    sil_level levels[SIL_MOST_LEVELS]; // Each merges blocks of 2 by 2 cells of the one before.
    double *potential, *direction;     // Laid out like the first level.
    double *coarse_row; // On its way between two levels, in the order of its columns.
    double *values;     // The memory of all the doubles.
    size_t value_count;
} sil_multigrid;

// Release it after a failure too.
bool sil_allocate_multigrid(sil_multigrid *solver, const sil_lattice *lattice,
                            const sil_host *host);

// Accepts zeros.
void sil_release_multigrid(sil_multigrid *solver, const sil_host *host);

// `passable` has a byte for each cell, with the set of its sides that can be crossed.
void sil_link_multigrid(sil_multigrid *solver, const uint8_t *passable);

// Before each problem. Then its sums go into `levels[0].given`, at `sil_place_of` each cell.
void sil_clear_multigrid(sil_multigrid *solver);

// Improves `potential` until all errors in the sums add up to at most `tolerance`, or for a few
// hundred cycles.
void sil_solve_multigrid(sil_multigrid *solver, double tolerance);

#endif
