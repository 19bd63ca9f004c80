// Mass action as it is written in the manual, by the midpoint rule in long double. Each sub-step is
// also taken in two halves, which gives its error and removes most of it.
#include "field/reference_reactions.h"

#include <inttypes.h>
#include <math.h>

#include "field/settings.h"

typedef struct mixture {
    long double of[SIL_MAX_SPECIES];
} mixture;

// `start` after `duration` at the speeds that the reactions have in `at`.
static mixture advanced(const sil_field_def *def, mixture start, const mixture *at,
                        long double duration) {
    for (size_t i = 0; i < def->reaction_count; i++) {
        const sil_reaction *const reaction = &def->reactions[i];
        long double extent = (long double)reaction->rate * duration;
        for (size_t s = 0; s < sil_species_count(def); s++) {
            for (int32_t count = 0; count < reaction->from[s]; count++) {
                extent *= at->of[s];
            }
        }
        for (size_t s = 0; s < sil_species_count(def); s++) {
            start.of[s] += (reaction->to[s] - reaction->from[s]) * extent;
        }
    }
    return start;
}

static mixture by_midpoint(const sil_field_def *def, mixture start, long double duration) {
    const mixture middle = advanced(def, start, &start, duration / 2);
    return advanced(def, start, &middle, duration);
}

// Takes the sub-step if it is accurate enough.
static bool try_substep(const sil_field_def *def, mixture *cell, long double duration) {
    const mixture whole = by_midpoint(def, *cell, duration);
    const mixture halves = by_midpoint(def, by_midpoint(def, *cell, duration / 2), duration / 2);
    long double total = 0;
    for (size_t s = 0; s < sil_species_count(def); s++) {
        total += whole.of[s] != cell->of[s] ? cell->of[s] : 0;
    }
    mixture next = *cell;
    for (size_t s = 0; s < sil_species_count(def); s++) {
        const long double error = halves.of[s] - whole.of[s];
        if (!(fabsl(error) < 1e-7L * halves.of[s] + 1e-18L * total + 1e-100L)) {
            return false;
        }
        next.of[s] = fmaxl(halves.of[s] + error / 3, 0);
    }
    *cell = next;
    return true;
}

static bool react_in_cell(const sil_field_def *def, mixture *cell) {
    long double left = (long double)def->tick_duration;
    long double duration = left;
    for (int tries = 0; tries < SIL_MAX_SUBSTEPS && left > 0; tries++) {
        duration = fminl(duration, left);
        const bool passed = try_substep(def, cell, duration);
        left -= passed ? duration : 0;
        duration *= passed ? 1.1L : 0.5L;
    }
    bool fits = true;
    for (size_t s = 0; s < sil_species_count(def); s++) {
        fits &= cell->of[s] <= (long double)DBL_MAX;
    }
    return left == 0 && fits;
}

bool sil_reference_react(const sil_field_def *def, const uint8_t *solid, double *grids,
                         sil_error *error) {
    const size_t count = sil_cell_count(def);
    for (size_t i = 0; i < count && def->reaction_count > 0; i++) {
        if (solid != NULL && solid[i] != 0) {
            continue;
        }
        mixture cell = {{0}};
        for (size_t s = 0; s < sil_species_count(def); s++) {
            cell.of[s] = (long double)grids[s * count + i];
        }
        if (!react_in_cell(def, &cell)) {
            return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                               "field.reactions run away in cell %" PRIu64
                               ", or need more than the reference solver's %d sub-steps",
                               (uint64_t)i, SIL_MAX_SUBSTEPS);
        }
        for (size_t s = 0; s < sil_species_count(def); s++) {
            grids[s * count + i] = (double)cell.of[s];
        }
    }
    return true;
}
