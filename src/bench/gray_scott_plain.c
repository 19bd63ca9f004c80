#include "bench/gray_scott_plain.h"

#include <math.h>

#include "core/wide.h"

typedef void slope_fn(const sil_field_def *def, const double *at, double *slope);

static void slope_by_lists(const sil_field_def *def, const double *at, double *slope) {
    for (size_t s = 0; s < def->species_count; s++) {
        slope[s] = 0;
    }
    for (size_t i = 0; i < def->reaction_count; i++) {
        const sil_reaction *const reaction = &def->reactions[i];
        double speed = reaction->rate;
        for (size_t s = 0; s < def->species_count; s++) {
            for (int32_t count = 0; count < reaction->from[s]; count++) {
                speed *= at[s];
            }
        }
        for (size_t s = 0; s < def->species_count; s++) {
            slope[s] += (reaction->to[s] - reaction->from[s]) * speed;
        }
    }
}

static inline void slope_written_out(const sil_field_def *def, const double *at, double *slope) {
    const sil_reaction *const reactions = def->reactions;
    const double speed = reactions[0].rate * at[0] * at[1] * at[1];
    slope[0] = -speed + reactions[1].rate - reactions[2].rate * at[0];
    slope[1] = speed - reactions[3].rate * at[1];
}

static inline double reactant(double value) {
    return value > 1e-60 ? value : 0;
}

// Inlined, so that each caller has its slope and its count of species compiled in.
SIL_INLINE bool run_substeps(const sil_field_def *def, slope_fn *find_slope, size_t count,
                             double *values, int substeps) {
    const double h = 1.0 / substeps;
    double k[5][SIL_MAX_SPECIES];
    double at[SIL_MAX_SPECIES] = {0};
    for (size_t s = 0; s < count; s++) {
        at[s] = reactant(values[s]);
    }
    find_slope(def, at, k[0]);
    for (int done = 0; done < substeps; done++) {
        for (int stage = 1; stage < 4; stage++) {
            for (size_t s = 0; s < count; s++) {
                at[s] = reactant(values[s] + (stage < 3 ? h / 2 : h) * k[stage - 1][s]);
            }
            find_slope(def, at, k[stage]);
        }
        for (size_t s = 0; s < count; s++) {
            values[s] += h / 6 * (k[0][s] + 2 * k[1][s] + 2 * k[2][s] + k[3][s]);
            at[s] = reactant(values[s]);
        }
        find_slope(def, at, k[4]);
        for (size_t s = 0; s < count; s++) {
            const double error =
                h / 6 * fabs(k[4][s] - k[3][s]) + h / 1000 * fabs(k[2][s] - k[1][s]);
            if (values[s] < 0 || !(error < 1e-5 * values[s] + 1e-58)) {
                return false;
            }
            k[0][s] = k[4][s];
        }
    }
    return true;
}

SIL_INLINE bool react(const sil_field_def *def, slope_fn *find_slope, size_t count,
                      double *const *grids) {
    static const int substeps[] = {1, 2, 6};
    for (size_t i = 0; i < (size_t)def->width * (size_t)def->height; i++) {
        double values[SIL_MAX_SPECIES];
        bool passed = false;
        for (int attempt = 0; attempt < 3 && !passed; attempt++) {
            for (size_t s = 0; s < count; s++) {
                values[s] = grids[s][i];
            }
            passed = run_substeps(def, find_slope, count, values, substeps[attempt]);
        }
        if (!passed) {
            return false;
        }
        for (size_t s = 0; s < count; s++) {
            grids[s][i] = values[s];
        }
    }
    return true;
}

bool plain_react(const sil_field_def *def, double *const *grids) {
    return react(def, slope_by_lists, def->species_count, grids);
}

bool plain_react_written_out(const sil_field_def *def, double *const *grids) {
    return react(def, slope_written_out, 2, grids);
}
