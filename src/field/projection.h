// The nearest wind that is free of divergence and crosses no wall.
//
// Subtracting the gradient of a potential takes nearly all of the divergence away. What is left is
// passed along a spanning tree of the free cells, from its leaves to its roots at the open edges.
// So the result is free of divergence to rounding, whether or not the potential has converged.
#ifndef SIL_FIELD_PROJECTION_H
#define SIL_FIELD_PROJECTION_H

#include "field/multigrid.h"

typedef struct sil_projector {
    sil_lattice lattice;
    sil_multigrid solver;
    uint8_t *solid;    // The walls that winds go round. The caller sets them.
    uint8_t *passable; // For each cell, the set of its sides that wind can cross.
    uint8_t *drains;   // For each cell, the side that leads towards its tree's root.
    int32_t *order;    // The free cells, each after the one that it drains into.
    ptrdiff_t free_count;
} sil_projector;

// Release it after a failure too.
bool sil_allocate_projector(sil_projector *projector, const sil_lattice *lattice,
                            const sil_host *host);

// Accepts zeros.
void sil_release_projector(sil_projector *projector, const sil_host *host);

// After a change of `solid`.
void sil_prepare_projector(sil_projector *projector);

// A speed for each face, in place.
void sil_project_wind(sil_projector *projector, double *faces);

#endif
