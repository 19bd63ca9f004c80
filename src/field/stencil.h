// A sub-step as weights: each new cell is a weighted sum of itself and its four neighbours.
#ifndef SIL_FIELD_STENCIL_H
#define SIL_FIELD_STENCIL_H

#include "sillage/field.h"

// Which of its two neighbours along one axis a cell has.
enum { SIL_HAS_LOWER = 1, SIL_HAS_UPPER = 2, SIL_HAS_BOTH = 3 };

typedef struct sil_stencil {
    double from_left, from_right, from_below, from_above;
    double kept[SIL_HAS_BOTH + 1][SIL_HAS_BOTH + 1]; // By the neighbours along z, then along x.
} sil_stencil;

// Transport is linear, so the decay of a whole call can wait for its last sub-step. Rounding the
// factor once, instead of once a sub-step, keeps the mass right over a million of them.
typedef struct sil_transport_plan {
    int32_t substeps;
    sil_stencil early, last;
} sil_transport_plan;

// `def` is valid.
sil_transport_plan sil_plan_transport(const sil_field_def *def);

#endif
