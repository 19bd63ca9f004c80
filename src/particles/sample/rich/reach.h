// How far the particles of a rich emitter get from their origin: loosely, but never too little.
#ifndef SIL_PARTICLES_SAMPLE_RICH_REACH_H
#define SIL_PARTICLES_SAMPLE_RICH_REACH_H

#include "particles/system/track.h"

typedef struct sil_interval {
    double min, max;
} sil_interval;

// What a generation can be, and so what it can hand on. The emitter is the one before the root.
typedef struct sil_extent {
    sil_interval x, y; // Of the centres.
    double speed, scale;
    sil_interval anchor_y; // The heights from which a ground's is measured.
} sil_extent;

sil_extent sil_next_extent(const sil_track *track, const sil_extent *parent);

// Half the diagonal of the largest quad.
double sil_largest_radius(const sil_track *track, const sil_extent *own);

#endif
