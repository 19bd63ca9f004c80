// A sub-step as weights: each new cell is a weighted sum of itself and its four neighbours.
#ifndef SIL_FIELD_STENCIL_H
#define SIL_FIELD_STENCIL_H

#include "sillage/field.h"

// Which of its two neighbours along one axis a cell has.
enum { SIL_HAS_LOWER = 1, SIL_HAS_UPPER = 2, SIL_HAS_BOTH = 3 };

// Smaller values become 0, long before they reach the slow subnormal numbers.
#define SIL_SMALLEST_VALUE 1e-200

typedef struct sil_substep sil_substep;

typedef struct sil_stencil {
    double from_left, from_right, from_below, from_above;
    double kept[SIL_HAS_BOTH + 1][SIL_HAS_BOTH + 1]; // By the neighbours along z, then along x.
    double smallest;                                 // Results up to this become 0.
    const sil_substep *substep;                      // For the kernels of faces_kernel.h.
} sil_stencil;

// Transport is linear, so the decay of a whole call can wait for its last sub-step. Rounding the
// factor once, instead of once a sub-step, keeps the mass right over a million of them.
typedef struct sil_transport_plan {
    int32_t substeps;
    sil_stencil early, last;
    double diffused;         // Through a face in a sub-step.
    double factor, survival; // What decay leaves after the call, and after one sub-step.
} sil_transport_plan;

// `def` is valid, and `substeps` are enough for it.
sil_transport_plan sil_plan_substeps(const sil_field_def *def, sil_wind wind, double substeps);

// exp(-exponent) within two units in the last place, with the same bits on every platform, for an
// exponent of 0 or more. Gives 0 from 708 on, where the result nears the subnormal numbers.
double sil_decay_factor(double exponent);

#endif
