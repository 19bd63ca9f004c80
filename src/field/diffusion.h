// What follows from a diffusion for each cell. A face has the harmonic mean of its two cells,
// whatever the walls, and on an edge that does not wrap the value of its one cell.
#ifndef SIL_FIELD_DIFFUSION_H
#define SIL_FIELD_DIFFUSION_H

#include "field/terrain.h"

// The sub-steps that the cell which drains fastest needs in that uniform wind. `def` is one species
// with a grid. Without a terrain, the flow is the one that `def` asks for.
double sil_grid_substeps(const sil_field_def *def, const sil_terrain *terrain, sil_wind uniform);

// The most for any of `def`'s species that has a grid, at the worst of the wind's keys. 1 if none
// has.
double sil_most_grid_substeps(const sil_field_def *def, const sil_terrain *terrain);

// The largest cell Péclet number of any face that the wind may cross. `def` is one species with a
// grid.
double sil_top_grid_peclet(const sil_field_def *def, const sil_terrain *terrain);

#endif
