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

// One law's part in the change of a species.
typedef struct sil_term {
    int law;
    double change;
} sil_term;

// It leaves out the reactions that change nothing and the species that are in no other. So its
// indices of species are its own: first those that change, and then the catalysts.
typedef struct sil_network {
    int species_count, changing_count, law_count, invariant_count;
    size_t species[SIL_MAX_SPECIES]; // Their indices in the definition.
    sil_rate_law laws[SIL_MAX_REACTIONS];
    int term_counts[SIL_MAX_SPECIES];
    sil_term terms[SIL_MAX_SPECIES][SIL_MAX_REACTIONS];
    double invariants[SIL_MAX_SPECIES][SIL_MAX_SPECIES]; // The weights of each conserved sum.
} sil_network;

void sil_build_network(sil_network *network, const sil_field_def *def);

// Corrects the largest values of `after`, so that each conserved sum is that of `before`.
void sil_restore_invariants(const sil_network *network, const double *before, double *after);

// The index in the definition of the fastest reaction at `values`. With `must_grow`, those that
// add to the largest value come first.
size_t sil_find_fastest_reaction(const sil_network *network, const double *values, bool must_grow);

#endif
