// What follows from a diffusion for each cell.
#ifndef SIL_FIELD_DIFFUSION_H
#define SIL_FIELD_DIFFUSION_H

#include "field/terrain.h"

// Through one side of a cell. Walls change nothing, and a face on an edge that does not wrap has
// the value of its one cell.
double sil_face_diffusion(const sil_lattice *lattice, const double *grid, ptrdiff_t x, ptrdiff_t z,
                          sil_side side);

// The sub-steps that the cell which drains fastest needs in that uniform wind. `def` is one species
// with a grid. Without a terrain, the flow is the one that `def` asks for.
double sil_grid_substeps(const sil_field_def *def, const sil_terrain *terrain, sil_wind uniform);

// The most for any of `def`'s species that has a grid, at the worst of the wind's keys. 1 if none
// has.
double sil_most_grid_substeps(const sil_field_def *def, const sil_terrain *terrain);

#endif
