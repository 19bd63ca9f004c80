#include "field/network.h"

#include <math.h>
#include <string.h>

#include "field/settings.h"

typedef double row[SIL_MAX_SPECIES];

// Gauss-Jordan elimination that takes the columns in `order`. Row i then has a 1 in the column
// `pivots[i]`, where all others have 0. Returns the rank.
static int reduce(row *rows, int row_count, const int *order, int columns, int *pivots) {
    int rank = 0;
    for (int place = 0; place < columns && rank < row_count; place++) {
        const int column = order[place];
        int best = rank;
        for (int i = rank + 1; i < row_count; i++) {
            best = fabs(rows[i][column]) > fabs(rows[best][column]) ? i : best;
        }
        const double pivot = rows[best][column];
        if (pivot == 0) {
            continue;
        }
        for (int j = 0; j < columns; j++) {
            const double value = rows[best][j] / pivot;
            rows[best][j] = rows[rank][j];
            rows[rank][j] = value;
        }
        for (int i = 0; i < row_count; i++) {
            const double factor = i == rank ? 0 : rows[i][column];
            for (int j = 0; j < columns && factor != 0; j++) {
                // The entries are ratios of small whole numbers, so a tiny rest is rounding.
                const double rest = rows[i][j] - factor * rows[rank][j];
                rows[i][j] = fabs(rest) > 1e-11 * fabs(rows[i][j]) ? rest : 0;
            }
        }
        pivots[rank++] = column;
    }
    return rank;
}

// The null space of the changes: one sum for each column without a pivot.
static void find_invariants(sil_network *network) {
    static const int order[SIL_MAX_SPECIES] = {0, 1, 2, 3, 4, 5, 6, 7};
    row rows[SIL_MAX_REACTIONS];
    int pivots[SIL_MAX_SPECIES];
    for (int i = 0; i < network->law_count; i++) {
        memcpy(rows[i], network->laws[i].changes, sizeof rows[i]);
    }
    const int rank = reduce(rows, network->law_count, order, network->changing_count, pivots);
    for (int column = 0, next = 0; column < network->changing_count; column++) {
        if (next < rank && pivots[next] == column) {
            next++;
            continue;
        }
        double *const weights = network->invariants[network->invariant_count++];
        weights[column] = 1;
        for (int i = 0; i < rank; i++) {
            weights[pivots[i]] = -rows[i][column];
        }
    }
}

static double rate_per_tick(const sil_field_def *def, const sil_reaction *reaction) {
    const double rate = reaction->rate * def->tick_duration;
    const bool changes = memcmp(reaction->from, reaction->to, sizeof reaction->to) != 0;
    // An infinite rate would make NaN of an empty cell.
    return changes && rate > SIL_SMALLEST_SPEED ? fmin(rate, 1e300) : 0;
}

static void choose_species(sil_network *network, const sil_field_def *def) {
    bool changes[SIL_MAX_SPECIES] = {false};
    bool is_read[SIL_MAX_SPECIES] = {false};
    for (size_t i = 0; i < def->reaction_count; i++) {
        const sil_reaction *const reaction = &def->reactions[i];
        for (size_t s = 0; s < SIL_MAX_SPECIES && rate_per_tick(def, reaction) > 0; s++) {
            changes[s] |= reaction->from[s] != reaction->to[s];
            is_read[s] |= reaction->from[s] > 0;
        }
    }
    for (size_t s = 0; s < SIL_MAX_SPECIES; s++) {
        if (changes[s]) {
            network->species[network->species_count++] = s;
        }
    }
    network->changing_count = network->species_count;
    for (size_t s = 0; s < SIL_MAX_SPECIES; s++) {
        if (is_read[s] && !changes[s]) {
            network->species[network->species_count++] = s;
        }
    }
}

static void add_law(sil_network *network, const sil_field_def *def, size_t index) {
    const sil_reaction *const reaction = &def->reactions[index];
    sil_rate_law *const law = &network->laws[network->law_count];
    law->reaction = index;
    law->rate = rate_per_tick(def, reaction);
    for (int s = 0; s < network->species_count; s++) {
        const int32_t from = reaction->from[network->species[s]];
        for (int32_t i = 0; i < from; i++) {
            law->factors[law->factor_count++] = (uint8_t)s;
        }
        law->changes[s] = reaction->to[network->species[s]] - from;
    }
    network->law_count++;
}

static int32_t order_of(const sil_reaction *reaction) {
    int32_t order = 0;
    for (int s = 0; s < SIL_MAX_SPECIES; s++) {
        order += reaction->from[s];
    }
    return order;
}

static void write_equation(sil_network *network, int species) {
    sil_equation *const equation = &network->equations[species];
    double weights[SIL_MAX_SPECIES] = {0};
    for (int i = 0; i < network->law_count; i++) {
        const sil_rate_law *const law = &network->laws[i];
        const double change = law->changes[species];
        if (law->factor_count == 0) {
            equation->feed += change * law->rate;
        } else if (law->factor_count == 1) {
            weights[law->factors[0]] += change * law->rate;
        } else if (change != 0) {
            equation->nonlinear[equation->nonlinear_count++] = (sil_term){i, change};
        }
    }
    for (int s = 0; s < network->species_count; s++) {
        if (weights[s] != 0) {
            equation->linear[equation->linear_count++] = (sil_term){s, weights[s]};
        }
    }
}

static void add_laws(sil_network *network, const sil_field_def *def, bool nonlinear) {
    for (size_t i = 0; i < def->reaction_count; i++) {
        const sil_reaction *const reaction = &def->reactions[i];
        if (rate_per_tick(def, reaction) > 0 && (order_of(reaction) > 1) == nonlinear) {
            add_law(network, def, i);
        }
    }
}

void sil_build_network(sil_network *network, const sil_field_def *def) {
    memset(network, 0, sizeof *network);
    choose_species(network, def);
    add_laws(network, def, true);
    network->nonlinear_count = network->law_count;
    add_laws(network, def, false);
    for (int s = 0; s < network->changing_count; s++) {
        write_equation(network, s);
    }
    find_invariants(network);
}

void sil_restore_invariants(const sil_network *network, const double *before, double *after) {
    const int count = network->changing_count;
    int largest_first[SIL_MAX_SPECIES];
    for (int s = 0; s < count; s++) {
        int place = s;
        for (; place > 0 && after[largest_first[place - 1]] < after[s]; place--) {
            largest_first[place] = largest_first[place - 1];
        }
        largest_first[place] = s;
    }
    row sums[SIL_MAX_SPECIES];
    int pivots[SIL_MAX_SPECIES];
    memcpy(sums, network->invariants, sizeof sums);
    const int rank = reduce(sums, network->invariant_count, largest_first, count, pivots);
    for (int i = 0; i < rank; i++) {
        double missing = 0;
        for (int s = 0; s < count; s++) {
            const double change = before[s] - after[s];
            missing += fabs(change) > 1e-250 ? sums[i][s] * change : 0;
        }
        const double value = missing != 0 ? after[pivots[i]] + missing : after[pivots[i]];
        after[pivots[i]] = value > 1e-250 ? value : 0;
    }
}

size_t sil_find_fastest_reaction(const sil_network *network, const double *values, bool must_grow) {
    int largest = 0;
    for (int s = 1; s < network->changing_count; s++) {
        largest = values[s] > values[largest] ? s : largest;
    }
    size_t fastest = 0;
    double top_speed = -1;
    bool top_grows = false;
    for (const sil_rate_law *law = network->laws; law < network->laws + network->law_count; law++) {
        double speed = law->rate;
        for (int i = 0; i < law->factor_count; i++) {
            speed = values[law->factors[i]] > SIL_SMALLEST_REACTANT && speed > SIL_SMALLEST_SPEED
                        ? speed * values[law->factors[i]]
                        : 0;
        }
        const bool grows = must_grow && speed > 0 && law->changes[largest] > 0;
        if (grows != top_grows ? grows : speed > top_speed) {
            fastest = law->reaction;
            top_speed = speed;
            top_grows = grows;
        }
    }
    return fastest;
}
