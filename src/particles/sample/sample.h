// Sampling for the drawing code.
#ifndef SIL_PARTICLES_SAMPLE_SAMPLE_H
#define SIL_PARTICLES_SAMPLE_SAMPLE_H

#include "particles/sample/rich/rich.h"

// `sil_sample_blended`, without velocities or needless frames. Fills `trails` for a ribbon.
int sil_sample_for_drawing(const sil_system *system, int index, float alpha, sil_block *block,
                           sil_trails *trails);

#endif
