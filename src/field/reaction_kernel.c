// Each cell takes the first of these that meets the tolerance in it: 1, 2, 6, 18, 54 or 162 equal
// sub-steps of the classical Runge-Kutta method, or else sub-steps of its own with the L-stable
// Rosenbrock method RODAS3. What a cell does depends on that cell alone, so cells may be grouped in
// any way.
#include "field/reaction_kernel.h"

#include <string.h>

#include "core/wide.h"

// A sub-step's estimated error in a species is held below TOLERANCE times its value, plus
// NEGLIGIBLE. The implicit method adds TRACE times the sum of all species, or one that starts from
// 0 might never meet it.
#define TOLERANCE 1e-5
#define TRACE 1e-15
#define NEGLIGIBLE (100 * SIL_SMALLEST_REACTANT)

// An implicit sub-step costs about ten explicit ones, and a hard cell takes tens of those.
enum { MOST_EXPLICIT_SUBSTEPS = 162 };

// The loops over the reactions cost as much as the arithmetic of a vector, so each pass through
// them serves a group of several.
enum { VECTORS = 8, GROUP = VECTORS * WD_LANES };

#if defined(__GNUC__) || defined(__clang__)
#define EACH_VECTOR _Pragma("GCC unroll 8") for (ptrdiff_t v = 0; v < VECTORS; v++)
#else
#define EACH_VECTOR for (ptrdiff_t v = 0; v < VECTORS; v++)
#endif

typedef wd group[VECTORS];

SIL_INLINE wd magnitude(wd a) {
    return wd_select(wd_lt(a, wd_set(0)), wd_sub(wd_set(0), a), a);
}

SIL_INLINE wd times(double factor, wd a) {
    return wd_mul(wd_set(factor), a);
}
SIL_INLINE wd above(double least, wd a) {
    return wd_keep(wd_lt(wd_set(least), a), a);
}
SIL_INLINE wd reactant(wd a) {
    return above(SIL_SMALLEST_REACTANT, a);
}

static bool is_any_positive(wd a) {
    double lanes[WD_LANES];
    wd_store(lanes, a);
    bool found = false;
    for (int i = 0; i < WD_LANES; i++) {
        found |= lanes[i] > 0;
    }
    return found;
}

// The explicit method

typedef struct explicit_work {
    group values[SIL_MAX_SPECIES];
    group stages[2][SIL_MAX_SPECIES]; // Where the slopes are taken, in turn.
    group speeds[SIL_MAX_REACTIONS];
    group sum[SIL_MAX_SPECIES];    // Of the stages' slopes, with their weights.
    group slope[SIL_MAX_SPECIES];  // Of the stage before.
    group spread[SIL_MAX_SPECIES]; // The third slope less the second.
    group passed;                  // 1 while every sub-step has met the tolerance, and then 0.
} explicit_work;

SIL_INLINE void find_speeds(const sil_network *network, explicit_work *work, int turn) {
    for (int i = 0; i < network->nonlinear_count; i++) {
        const sil_rate_law *const law = &network->laws[i];
        group speed;
        EACH_VECTOR {
            speed[v] = wd_set(law->rate);
        }
        for (int f = 0; f < law->factor_count; f++) {
            const wd *const factor = work->stages[turn][law->factors[f]];
            if (f >= SIL_SAFE_FACTORS) {
                EACH_VECTOR {
                    speed[v] = above(SIL_SMALLEST_SPEED, speed[v]);
                }
            }
            EACH_VECTOR {
                speed[v] = wd_mul(speed[v], factor[v]);
            }
        }
        EACH_VECTOR {
            work->speeds[i][v] = speed[v];
        }
    }
}

SIL_INLINE void add_term(group sum, double weight, const group source) {
    EACH_VECTOR {
        sum[v] = wd_add(sum[v], times(weight, source[v]));
    }
}

SIL_INLINE void find_slope(const sil_equation *equation, const explicit_work *work, int turn,
                           group slope) {
    EACH_VECTOR {
        slope[v] = wd_set(equation->feed);
    }
    for (int i = 0; i < equation->linear_count; i++) {
        add_term(slope, equation->linear[i].weight, work->stages[turn][equation->linear[i].index]);
    }
    for (int i = 0; i < equation->nonlinear_count; i++) {
        add_term(slope, equation->nonlinear[i].weight, work->speeds[equation->nonlinear[i].index]);
    }
}

// Stage 0 to 3. The last one also takes the sub-step, of `h` ticks.
SIL_INLINE void run_stage(const sil_network *network, explicit_work *work, int stage, double h) {
    const wd reach = wd_set(stage < 2 ? h / 2 : stage == 2 ? h : h / 6);
    for (int s = 0; s < network->changing_count; s++) {
        group slope;
        find_slope(&network->equations[s], work, stage % 2, slope);
        EACH_VECTOR {
            const wd k = slope[v];
            const wd sum = stage == 0 ? k : wd_add(work->sum[s][v], stage == 3 ? k : wd_add(k, k));
            const wd next = wd_add(work->values[s][v], wd_mul(reach, stage == 3 ? sum : k));
            work->stages[1 - stage % 2][s][v] = reactant(next);
            if (stage == 3) {
                work->values[s][v] = next;
            } else {
                work->sum[s][v] = sum;
            }
            if (stage == 2) {
                work->spread[s][v] = wd_sub(k, work->slope[s][v]);
            } else if (stage > 0) {
                work->slope[s][v] = k;
            }
        }
    }
    find_speeds(network, work, 1 - stage % 2);
}

// The error is estimated by the third-order method that has the slope at the result in place of the
// fourth. That estimate vanishes by chance for growth at a rate of 2 / h, so the spread counts too.
SIL_INLINE void judge_substep(const sil_network *network, explicit_work *work, double h) {
    group total;
    EACH_VECTOR {
        total[v] = wd_set(NEGLIGIBLE);
    }
    for (int s = 0; s < network->changing_count; s++) {
        EACH_VECTOR {
            total[v] = wd_add(total[v], work->stages[0][s][v]);
        }
    }
    EACH_VECTOR {
        work->passed[v] = wd_keep(wd_lt(total[v], wd_set(SIL_MAX_REACTED)), work->passed[v]);
    }
    // Fast reactions that cancel would round away what they should conserve.
    for (int i = 0; i < network->law_count && network->invariant_count > 0; i++) {
        const sil_rate_law *const law = &network->laws[i];
        const bool is_linear = law->factor_count == 1;
        const wd *const source = is_linear ? work->stages[0][law->factors[0]] : work->speeds[i];
        const double weight = h / 16 * (is_linear ? law->rate : 1);
        if (law->factor_count > 0) {
            EACH_VECTOR {
                work->passed[v] =
                    wd_keep(wd_lt(times(weight, source[v]), total[v]), work->passed[v]);
            }
        }
    }
    for (int s = 0; s < network->changing_count; s++) {
        group slope;
        find_slope(&network->equations[s], work, 0, slope);
        EACH_VECTOR {
            const wd value = work->values[s][v];
            const wd error =
                wd_add(times(h / 6 / TOLERANCE, magnitude(wd_sub(slope[v], work->slope[s][v]))),
                       times(h / 1000 / TOLERANCE, magnitude(work->spread[s][v])));
            const wd allowed = wd_add(value, wd_set(NEGLIGIBLE / TOLERANCE));
            const wd passed = wd_keep(wd_lt(error, allowed), work->passed[v]);
            work->passed[v] = wd_select(wd_lt(value, wd_set(0)), wd_set(0), passed);
        }
    }
}

SIL_INLINE wd count_passed(const explicit_work *work) {
    wd count = wd_set(0);
    EACH_VECTOR {
        count = wd_add(count, work->passed[v]);
    }
    return count;
}

static void run_explicit(const sil_network *network, explicit_work *work, int substeps) {
    const double h = 1.0 / substeps;
    EACH_VECTOR {
        work->passed[v] = wd_set(1);
    }
    for (int s = 0; s < network->species_count; s++) {
        EACH_VECTOR {
            work->stages[0][s][v] = reactant(work->values[s][v]);
        }
    }
    for (int s = network->changing_count; s < network->species_count; s++) {
        memcpy(work->stages[1][s], work->stages[0][s], sizeof(group));
    }
    find_speeds(network, work, 0);
    for (int done = 0; done < substeps && (done == 0 || is_any_positive(count_passed(work)));
         done++) {
        run_stage(network, work, 0, h);
        run_stage(network, work, 1, h);
        run_stage(network, work, 2, h);
        run_stage(network, work, 3, h);
        judge_substep(network, work, h);
    }
}

// The implicit method, one vector at a time, with a sub-step for each lane

typedef wd column[SIL_MAX_SPECIES];

// Keeps a NaN, which then fails the sub-step.
SIL_INLINE wd unless_below(double least, wd a) {
    return wd_select(wd_lt(magnitude(a), wd_set(least)), wd_set(0), a);
}

// Never subnormal, and nor is any sum of such products.
SIL_INLINE wd product(wd a, wd b) {
    return unless_below(1e-250, wd_mul(a, b));
}

// A stage may be negative, and the method is stable only if the laws hold there too.
static void find_changes(const sil_network *network, const column at, wd h, column changes) {
    column factors;
    for (int s = 0; s < network->species_count; s++) {
        factors[s] = unless_below(SIL_SMALLEST_REACTANT, at[s]);
    }
    wd speeds[SIL_MAX_REACTIONS];
    for (int i = 0; i < network->nonlinear_count; i++) {
        const sil_rate_law *const law = &network->laws[i];
        speeds[i] = product(wd_set(law->rate), h);
        for (int f = 0; f < law->factor_count; f++) {
            speeds[i] = product(speeds[i], factors[law->factors[f]]);
        }
    }
    for (int s = 0; s < network->changing_count; s++) {
        const sil_equation *const equation = &network->equations[s];
        wd change = wd_set(equation->feed);
        for (int i = 0; i < equation->linear_count; i++) {
            change = wd_add(change,
                            times(equation->linear[i].weight, factors[equation->linear[i].index]));
        }
        change = product(change, h);
        for (int i = 0; i < equation->nonlinear_count; i++) {
            change = wd_add(
                change, times(equation->nonlinear[i].weight, speeds[equation->nonlinear[i].index]));
        }
        changes[s] = change;
    }
}

// 2 I - h J. A species that is absent and stays so gets no column of J, since the growth that it
// would have if it were there must not shorten the sub-step.
static void fill_matrix(const sil_network *network, const column at, const column changes, wd h,
                        column matrix[SIL_MAX_SPECIES]) {
    const int count = network->changing_count;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
            matrix[i][j] = wd_set(i == j ? 2 : 0);
        }
    }
    for (const sil_rate_law *law = network->laws; law < network->laws + network->law_count; law++) {
        for (int f = 0; f < law->factor_count && law->factors[f] < count; f++) {
            const int j = law->factors[f];
            const wdm is_there = wd_lt(wd_set(0), wd_add(reactant(at[j]), magnitude(changes[j])));
            wd derivative = wd_keep(is_there, product(wd_set(law->rate), h));
            for (int other = 0; other < law->factor_count; other++) {
                if (other != f) {
                    derivative = product(derivative, reactant(at[law->factors[other]]));
                }
            }
            for (int i = 0; i < count; i++) {
                if (law->changes[i] != 0) {
                    matrix[i][j] = wd_sub(matrix[i][j], times(law->changes[i], derivative));
                }
            }
        }
    }
}

// LU in place, with the pivots' reciprocals on the diagonal. Returns the least pivot, which falls
// below 2 as far as something grows within the sub-step.
static wd factorize(column matrix[SIL_MAX_SPECIES], int count) {
    wd least = wd_set(2);
    for (int k = 0; k < count; k++) {
        least = wd_min(matrix[k][k], least);
        matrix[k][k] = unless_below(1e-250, wd_div(wd_set(1), matrix[k][k]));
        for (int i = k + 1; i < count; i++) {
            matrix[i][k] = product(matrix[i][k], matrix[k][k]);
            for (int j = k + 1; j < count; j++) {
                matrix[i][j] = wd_sub(matrix[i][j], product(matrix[i][k], matrix[k][j]));
            }
        }
    }
    return least;
}

static void solve(column matrix[SIL_MAX_SPECIES], int count, column x) {
    for (int i = 1; i < count; i++) {
        for (int j = 0; j < i; j++) {
            x[i] = wd_sub(x[i], product(matrix[i][j], x[j]));
        }
    }
    for (int i = count; i-- > 0;) {
        for (int j = i + 1; j < count; j++) {
            x[i] = wd_sub(x[i], product(matrix[i][j], x[j]));
        }
        x[i] = product(x[i], matrix[i][i]);
    }
}

// One sub-step of RODAS3, of order 3, whose last stage is the estimate of its error. Returns the
// least pivot.
static wd try_substep(const sil_network *network, const column values, wd h, column next,
                      column error) {
    const int count = network->changing_count;
    column matrix[SIL_MAX_SPECIES];
    column k1;
    column k2;
    column k3;
    find_changes(network, values, h, k1);
    fill_matrix(network, values, k1, h, matrix);
    const wd least_pivot = factorize(matrix, count);
    memcpy(k2, k1, (size_t)count * sizeof *k1);
    memcpy(next, values, (size_t)network->species_count * sizeof *next);
    solve(matrix, count, k1);
    for (int s = 0; s < count; s++) {
        k2[s] = wd_add(k2[s], times(4, k1[s]));
        next[s] = wd_add(values[s], times(2, k1[s]));
    }
    solve(matrix, count, k2);
    find_changes(network, next, h, k3);
    for (int s = 0; s < count; s++) {
        k1[s] = wd_sub(k1[s], k2[s]);
        k3[s] = wd_add(k3[s], k1[s]);
    }
    solve(matrix, count, k3);
    for (int s = 0; s < count; s++) {
        next[s] = wd_add(next[s], k3[s]);
    }
    find_changes(network, next, h, error);
    for (int s = 0; s < count; s++) {
        error[s] = wd_add(error[s], wd_sub(k1[s], times(8.0 / 3, k3[s])));
    }
    solve(matrix, count, error);
    for (int s = 0; s < count; s++) {
        next[s] = wd_add(next[s], error[s]);
    }
    return least_pivot;
}

// The worst error as a share of what is allowed: the sub-step passes below 1. A species that is
// being used up needs no more digits than a thousandth of its peak has. It may overshoot 0 by a
// trace.
static wd excess_of(int count, const column values, const column peaks, const column next,
                    const column error, wd least_pivot) {
    wd total = wd_set(0);
    for (int s = 0; s < count; s++) {
        total = wd_add(total, reactant(values[s]));
    }
    const wd floor = wd_add(times(TRACE, total), wd_set(NEGLIGIBLE));
    // The method would damp a growth that is too fast for it, unseen while that is only a trace.
    const wd growth = wd_min(times(1 / 0.15, wd_sub(wd_set(2), least_pivot)), wd_set(10));
    const wd square = wd_mul(growth, growth);
    wd worst = wd_add(wd_mul(square, square), wd_set(1e-4));
    for (int s = 0; s < count; s++) {
        const wd size = wd_max(reactant(next[s]), times(1e-3, reactant(peaks[s])));
        const wd share = wd_div(magnitude(error[s]), wd_add(times(TOLERANCE, size), floor));
        worst = wd_max(worst, wd_min(share, wd_set(1e4)));
        worst = wd_max(worst,
                       wd_select(wd_lt(wd_set(0), wd_add(next[s], floor)), wd_set(0), wd_set(8)));
    }
    return worst;
}

// A long sub-step passes over a fast oscillation without a sign of error, and ends at its centre.
// Sub-steps that start as short as the fastest rate, and grow from there, cannot miss it. Species
// that can only change along one line do not oscillate.
static wd first_substep(const sil_network *network, const column values) {
    const int count = network->changing_count;
    wd fastest = wd_set(2);
    if (count - network->invariant_count > 1) {
        column changes;
        column matrix[SIL_MAX_SPECIES];
        find_changes(network, values, wd_set(1), changes);
        fill_matrix(network, values, changes, wd_set(1), matrix);
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < count; j++) {
                fastest = wd_max(magnitude(matrix[i][j]), fastest);
            }
        }
    }
    return wd_div(wd_set(2), wd_min(fastest, wd_set(1e140)));
}

// Returns a sil_stop_cause for each lane.
static wd run_implicit(const sil_network *network, column values) {
    const int count = network->changing_count;
    const wd zero = wd_set(0);
    column peaks;
    memcpy(peaks, values, (size_t)count * sizeof *peaks);
    wd left = wd_set(1); // Of the tick. 0 once a lane has finished or failed.
    wd h = first_substep(network, values);
    wd most_growth = wd_set(5);
    wd cause = wd_set(SIL_NOT_STOPPED);
    for (int done = 0; done < SIL_MAX_REACTION_SUBSTEPS && is_any_positive(left); done++) {
        column next;
        column error;
        const wdm is_running = wd_lt(zero, left);
        h = wd_min(h, left);
        const wd least_pivot = try_substep(network, values, h, next, error);
        const wd excess = excess_of(count, values, peaks, next, error, least_pivot);
        const wdm passes = wd_lt(excess, wd_keep(is_running, wd_set(1)));
        // A sub-step this short means speeds that overflow, or nearly.
        wd runaway = wd_keep(wd_lt(h, wd_set(1e-150)), left);
        for (int s = 0; s < count; s++) {
            const wd value = wd_select(passes, above(1e-250, next[s]), values[s]);
            const wdm is_too_high = wd_lt(wd_max(peaks[s], wd_set(SIL_MAX_REACTED)), value);
            runaway = wd_select(is_too_high, wd_set(1), runaway);
            peaks[s] = wd_max(peaks[s], value);
            values[s] = value;
        }
        const wdm ran_away = wd_lt(zero, runaway);
        cause = wd_select(ran_away, wd_set(SIL_RAN_AWAY), cause);
        left = wd_select(ran_away, zero, wd_sub(left, wd_keep(passes, h)));
        const wd root = wd_sqrt(excess);
        const wd growth = wd_div(wd_set(0.9), wd_select(passes, wd_sqrt(root), root));
        h = wd_mul(h, wd_min(growth, most_growth));
        most_growth = wd_select(passes, wd_set(5), wd_set(1));
    }
    return wd_select(wd_lt(zero, left), wd_set(SIL_TOO_MANY_SUBSTEPS), cause);
}

// A block of cells

// The free cells that have not yet reacted, in order.
typedef struct pending {
    size_t count;
    size_t cells[SIL_REACTION_BLOCK];
} pending;

// Lanes past the end of the list repeat its last cell.
SIL_INLINE wd gather(const double *grid, const pending *list, size_t first) {
    double lanes[WD_LANES];
    for (size_t i = 0; i < WD_LANES; i++) {
        lanes[i] = grid[list->cells[first + i < list->count ? first + i : list->count - 1]];
    }
    return wd_load(lanes);
}

static void add_pending(const sil_reaction_job *job, pending *list, size_t cell) {
    if (job->solid == NULL || job->solid[cell] == 0) {
        list->cells[list->count++] = cell;
    }
}

static bool has_solid(const sil_reaction_job *job, size_t first) {
    uint8_t any = 0;
    for (size_t i = 0; job->solid != NULL && i < GROUP; i++) {
        any |= job->solid[first + i];
    }
    return any != 0;
}

// One sub-step for a group of neighbours, which is all that most cells need.
static void react_in_place(const sil_reaction_job *job, explicit_work *work, size_t first,
                           pending *list) {
    const sil_network *const network = job->network;
    for (int s = 0; s < network->species_count; s++) {
        const double *const cells = job->cells[s] + first;
        EACH_VECTOR {
            work->values[s][v] = wd_load(cells + v * WD_LANES);
        }
    }
    run_explicit(network, work, 1);
    double passed[GROUP];
    if (has_solid(job, first)) {
        for (size_t i = 0; i < GROUP; i++) {
            passed[i] = job->solid[first + i] == 0;
        }
        EACH_VECTOR {
            work->passed[v] = wd_mul(work->passed[v], wd_load(passed + v * WD_LANES));
        }
    }
    for (int s = 0; s < network->changing_count; s++) {
        double *const cells = job->cells[s] + first;
        EACH_VECTOR {
            double *const to = cells + v * WD_LANES;
            wd_store(to,
                     wd_select(wd_lt(wd_set(0), work->passed[v]), work->values[s][v], wd_load(to)));
        }
    }
    if (is_any_positive(wd_sub(wd_set(VECTORS), count_passed(work)))) {
        EACH_VECTOR {
            wd_store(passed + v * WD_LANES, work->passed[v]);
        }
        for (size_t i = 0; i < GROUP; i++) {
            if (passed[i] == 0) {
                add_pending(job, list, first + i);
            }
        }
    }
}

// Takes the cells that pass off the list.
static void react_explicitly(const sil_reaction_job *job, explicit_work *work, int substeps,
                             pending *list) {
    const sil_network *const network = job->network;
    size_t kept = 0;
    for (size_t first = 0; first < list->count; first += GROUP) {
        const size_t count = list->count - first < GROUP ? list->count - first : GROUP;
        for (int s = 0; s < network->species_count; s++) {
            for (size_t v = 0; v < VECTORS; v++) {
                work->values[s][v] = gather(job->cells[s], list, first + v * WD_LANES);
            }
        }
        run_explicit(network, work, substeps);
        double passed[GROUP];
        EACH_VECTOR {
            wd_store(passed + v * WD_LANES, work->passed[v]);
        }
        for (int s = 0; s < network->changing_count; s++) {
            double values[GROUP];
            EACH_VECTOR {
                wd_store(values + v * WD_LANES, work->values[s][v]);
            }
            for (size_t i = 0; i < count; i++) {
                if (passed[i] != 0) {
                    job->cells[s][list->cells[first + i]] = values[i];
                }
            }
        }
        for (size_t i = 0; i < count; i++) {
            if (passed[i] == 0) {
                list->cells[kept++] = list->cells[first + i];
            }
        }
    }
    list->count = kept;
}

// Rounding in a stiff system, and the overshoots that became 0, change the conserved sums a little.
static void finish_cell(const sil_reaction_job *job, size_t cell, double *after) {
    const sil_network *const network = job->network;
    double before[SIL_MAX_SPECIES];
    for (int s = 0; s < network->changing_count; s++) {
        before[s] = job->cells[s][cell];
    }
    sil_restore_invariants(network, before, after);
    for (int s = 0; s < network->changing_count; s++) {
        job->cells[s][cell] = after[s];
    }
}

static void react_implicitly(const sil_reaction_job *job, const pending *list,
                             sil_part_result *result) {
    const int species_count = job->network->species_count;
    for (size_t first = 0; first < list->count; first += WD_LANES) {
        column values;
        double causes[WD_LANES];
        double lanes[SIL_MAX_SPECIES][WD_LANES];
        for (int s = 0; s < species_count; s++) {
            values[s] = gather(job->cells[s], list, first);
        }
        wd_store(causes, run_implicit(job->network, values));
        for (int s = 0; s < species_count; s++) {
            wd_store(lanes[s], values[s]);
        }
        for (size_t i = 0; i < WD_LANES && first + i < list->count; i++) {
            for (int s = 0; s < species_count; s++) {
                result->reached[s] = lanes[s][i];
            }
            result->cell = list->cells[first + i];
            result->cause = (sil_stop_cause)(int)causes[i];
            if (result->cause != SIL_NOT_STOPPED) {
                return;
            }
            finish_cell(job, result->cell, result->reached);
        }
    }
}

// In WD_MAX_LANES running sums, whatever the width of a vector.
static double sum_changes(const double *before, const double *after, size_t count) {
    enum { SUMS = WD_MAX_LANES / WD_LANES };
    wd sums[SUMS];
    for (size_t i = 0; i < SUMS; i++) {
        sums[i] = wd_set(0);
    }
    size_t done = 0;
    for (; done + WD_MAX_LANES <= count; done += WD_MAX_LANES) {
        for (size_t i = 0; i < SUMS; i++) {
            const size_t at = done + i * WD_LANES;
            sums[i] = wd_add(sums[i], wd_sub(wd_load(after + at), wd_load(before + at)));
        }
    }
    double lanes[WD_MAX_LANES];
    for (size_t i = 0; i < SUMS; i++) {
        wd_store(lanes + i * WD_LANES, sums[i]);
    }
    double sum = 0;
    for (size_t i = 0; i < WD_MAX_LANES; i++) {
        sum += lanes[i];
    }
    for (; done < count; done++) {
        sum += after[done] - before[done];
    }
    return sum;
}

static void react_in_block(const sil_reaction_job *job, size_t first, size_t end,
                           sil_part_result *result) {
    explicit_work work;
    pending list;
    list.count = 0;
    for (; first + GROUP <= end; first += GROUP) {
        react_in_place(job, &work, first, &list);
    }
    // Those that have failed already fail again, and the cells past the last group get their try.
    if (first < end) {
        for (; first < end; first++) {
            add_pending(job, &list, first);
        }
        react_explicitly(job, &work, 1, &list);
    }
    for (int substeps = 2; substeps <= MOST_EXPLICIT_SUBSTEPS && list.count > 0; substeps *= 3) {
        react_explicitly(job, &work, substeps, &list);
    }
    react_implicitly(job, &list, result);
}

static void react(const sil_reaction_job *job, size_t first, size_t end, sil_part_result *result) {
    const int tallied = job->keeps_ledger ? job->network->changing_count : 0;
    double before[SIL_MAX_SPECIES][SIL_REACTION_BLOCK];
    for (; first < end && result->cause == SIL_NOT_STOPPED; first += SIL_REACTION_BLOCK) {
        const size_t count = end - first < SIL_REACTION_BLOCK ? end - first : SIL_REACTION_BLOCK;
        for (int s = 0; s < tallied; s++) {
            memcpy(before[s], job->cells[s] + first, count * sizeof(double));
        }
        react_in_block(job, first, first + count, result);
        for (int s = 0; s < tallied; s++) {
            sil_add_to_total(&result->made[s],
                             sum_changes(before[s], job->cells[s] + first, count));
        }
    }
}

const sil_reaction_kernels SIL_KERNEL(sil_reaction) = {react};
