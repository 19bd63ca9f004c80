// The reactions in the form that the kernel runs, and the sums that their counts conserve.
#ifndef SIL_FIELD_NETWORK_H
#define SIL_FIELD_NETWORK_H

#include "sillage/field.h"

// A smaller concentration does not react, and a smaller speed is 0. The product of such a speed and
// three such concentrations is not yet subnormal, so flush-to-zero changes nothing.
#define SIL_SMALLEST_REACTANT 1e-60
#define SIL_SMALLEST_SPEED 1e-100
enum { SIL_SAFE_FACTORS = 3 };

typedef struct sil_rate_law {
    size_t reaction; // Its index in the definition.
    double rate;     // Per tick.
    int factor_count;
    uint8_t factors[SIL_MAX_SPECIES * SIL_MAX_REACTION_COUNT]; // Each species, `from` times.
    double changes[SIL_MAX_SPECIES];                           // `to` less `from`.
} sil_rate_law;

typedef struct sil_term {
    int index;
    double weight;
} sil_term;

// How fast one species changes: the sum of these. Reactions of order 0 and 1 are the most common,
// and need no speed of their own this way.
typedef struct sil_equation {
    double feed;
    int linear_count, nonlinear_count;
    sil_term linear[SIL_MAX_SPECIES];      // Each weighs a concentration.
    sil_term nonlinear[SIL_MAX_REACTIONS]; // Each weighs a law's speed.
} sil_equation;

// It leaves out the reactions that change nothing and the species that are in no other. So its
// indices of species are its own: first those that change, and then the catalysts.
typedef struct sil_network {
    int species_count, changing_count, law_count, invariant_count;
    size_t species[SIL_MAX_SPECIES]; // Their indices in the definition.
    int nonlinear_count;             // The laws of order 2 and more, which come first.
    sil_rate_law laws[SIL_MAX_REACTIONS];
    sil_equation equations[SIL_MAX_SPECIES];
    double invariants[SIL_MAX_SPECIES][SIL_MAX_SPECIES]; // The weights of each conserved sum.
} sil_network;

void sil_build_network(sil_network *network, const sil_field_def *def);

// Corrects the largest values of `after`, so that each conserved sum is that of `before`.
void sil_restore_invariants(const sil_network *network, const double *before, double *after);

// The index in the definition of the fastest reaction at `values`. With `must_grow`, those that
// add to the largest value come first.
size_t sil_find_fastest_reaction(const sil_network *network, const double *values, bool must_grow);

#endif
