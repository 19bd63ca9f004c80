// Poisson's equation on the free cells: conjugate gradients, preconditioned by a multigrid cycle.
//
// For each cell, the sum over its passable faces of (its potential - the neighbour's) is given.
// Beyond an open edge the potential is 0. One thread does it in a fixed order, so the bits are the
// same everywhere.
#ifndef SIL_FIELD_MULTIGRID_H
#define SIL_FIELD_MULTIGRID_H

#include "field/faces.h"

enum { SIL_MOST_LEVELS = 28 };

// How well a cell is joined to others. At an edge, `left` and `below` lead round to the far side.
typedef struct sil_links {
    float left, below, outside;
    float inverse_total; // Of all its links, or 0 without any.
} sil_links;

typedef struct sil_level {
    ptrdiff_t width, height;
    sil_links *links;
    double *given, *answer;
} sil_level;

typedef struct sil_multigrid {
    int level_count;
    sil_level levels[SIL_MOST_LEVELS]; // Each merges blocks of 2 by 2 cells of the one before.
    double *potential, *direction;
} sil_multigrid;

// Release it after a failure too.
bool sil_allocate_multigrid(sil_multigrid *solver, const sil_lattice *lattice,
                            const sil_host *host);

// Accepts zeros.
void sil_release_multigrid(sil_multigrid *solver, const sil_host *host);

void sil_link_multigrid(sil_multigrid *solver, const sil_lattice *lattice, const uint8_t *solid);

// Takes the sums from `levels[0].given`, and improves `potential` until all errors in them add up
// to at most `tolerance`, or for a few hundred cycles.
void sil_solve_multigrid(sil_multigrid *solver, double tolerance);

#endif
