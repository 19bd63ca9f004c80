// The solver's cycles. A large level does not fit into the cache, so the work on it is cut into
// stages of one row each, and several stages cross it together.
#include "field/multigrid.h"

#include <math.h>
#include <string.h>

#include "core/host.h"

enum { MOST_CYCLES = 300 };

// The first level's `given` are the errors that `potential` leaves.
typedef struct search {
    const sil_multigrid *solver;
    double tolerance;
    double error;     // The sum of the errors' sizes, or as much of it as passes the tolerance.
    double fit;       // The errors times the cycle's answer to them.
    double kept;      // The share of the old direction in the new.
    double curvature; // The direction times its excess.
    double stride;    // How far to go along the direction.
} search;

// It may read what the stage before has left in the rows from z - 1 to z + 1.
typedef void row_stage(search *state, const sil_level *level, ptrdiff_t z);

static bool wraps_x(const search *state) {
    return state->solver->lattice.edges.left == SIL_EDGE_WRAP;
}

static bool wraps_z(const search *state) {
    return state->solver->lattice.edges.bottom == SIL_EDGE_WRAP;
}

// Each stage follows a row behind the one before. Where the first row is next to the last, it has
// to wait until that one has finished.
static void run_stages(search *state, const sil_level *level, row_stage *const *stages,
                       size_t count) {
    const ptrdiff_t lag = wraps_z(state) ? level->height : 1;
    const ptrdiff_t end = level->height + lag * (ptrdiff_t)(count - 1);
    for (ptrdiff_t front = 0; front < end; front++) {
        for (size_t i = 0; i < count; i++) {
            const ptrdiff_t z = front - lag * (ptrdiff_t)i;
            if (z >= 0 && z < level->height) {
                stages[i](state, level, z);
            }
        }
    }
}

static void copy_row_ends(const search *state, const sil_level *level, double *values,
                          ptrdiff_t z) {
    if (wraps_x(state)) {
        values[sil_place_of(level, -1, z)] = values[sil_place_of(level, level->width - 1, z)];
        values[sil_place_of(level, level->width, z)] = values[sil_place_of(level, 0, z)];
    }
}

// Red-black Gauss-Seidel: updates the cells of one colour. They are neighbours only across the seam
// of an axis of odd length, and there the order matters. On the way back up the levels it is
// reversed, which keeps the cycle symmetric.
static void relax(const search *state, const sil_level *level, ptrdiff_t row, ptrdiff_t colour,
                  bool backwards) {
    const ptrdiff_t z = backwards && wraps_z(state) ? level->height - 1 - row : row;
    const ptrdiff_t half = (z + colour) % 2;
    const bool ends_meet = wraps_x(state) && half == 0 && level->width % 2 == 1;
    copy_row_ends(state, level, level->answer, z);
    if (!ends_meet) {
        level->kernels->relax(level, z, half, 0, level->groups);
        return;
    }
    // The first group has one end of the row, and the other groups have the other.
    level->kernels->relax(level, z, half, backwards, backwards ? level->groups : 1);
    copy_row_ends(state, level, level->answer, z);
    level->kernels->relax(level, z, half, !backwards, backwards ? 1 : level->groups);
}

static void relax_red(search *state, const sil_level *level, ptrdiff_t z) {
    relax(state, level, z, 0, false);
}

static void relax_black(search *state, const sil_level *level, ptrdiff_t z) {
    relax(state, level, z, 1, false);
}

static void relax_red_backwards(search *state, const sil_level *level, ptrdiff_t z) {
    relax(state, level, z, 0, true);
}

static void relax_black_backwards(search *state, const sil_level *level, ptrdiff_t z) {
    relax(state, level, z, 1, true);
}

static void clear_answer(search *state, const sil_level *level, ptrdiff_t z) {
    (void)state;
    memset(level->answer + sil_place_of(level, 0, z), 0, 2 * (size_t)level->half * sizeof(double));
}

static void pass_errors_down(search *state, const sil_level *level, ptrdiff_t z) {
    if (level->width * level->height == 1) {
        return;
    }
    double *const sums = state->solver->coarse_row;
    if (z % 2 == 0) {
        memset(sums, 0, (size_t)level->half * sizeof *sums);
    }
    copy_row_ends(state, level, level->answer, z);
    level->kernels->add_errors(level, z, sums);
    if (z % 2 == 1 || z + 1 == level->height) {
        const sil_level *const coarse = level + 1;
        double *const even = coarse->given + sil_place_of(coarse, 0, z / 2);
        double *const odd = even + coarse->half;
        for (ptrdiff_t i = 0; 2 * i < coarse->width; i++) {
            even[i] = sums[2 * i];
            odd[i] = sums[2 * i + 1];
        }
    }
}

static void take_coarse_answer(search *state, const sil_level *level, ptrdiff_t z) {
    double *const row = state->solver->coarse_row;
    if (z % 2 == 0) {
        const sil_level *const coarse = level + 1;
        const double *const even = coarse->answer + sil_place_of(coarse, 0, z / 2);
        const double *const odd = even + coarse->half;
        for (ptrdiff_t i = 0; 2 * i < coarse->width; i++) {
            row[2 * i] = even[i];
            row[2 * i + 1] = odd[i];
        }
    }
    for (ptrdiff_t half = 0; half < 2; half++) {
        double *const answer = level->answer + sil_place_of(level, half, z);
        level->kernels->add_scaled(answer, answer, 1, row, level->groups * level->kernels->lanes);
    }
}

// Takes the stride that the last cycle found. Its answer holds the direction's excess.
static void advance_errors(search *state, const sil_level *level, ptrdiff_t z) {
    const ptrdiff_t first = sil_place_of(level, 0, z);
    double *const errors = level->given + first;
    level->kernels->add_scaled(errors, errors, -state->stride, level->answer + first,
                               2 * level->half);
    double error = state->error;
    for (ptrdiff_t i = 0; 2 * i < level->width && error <= state->tolerance; i++) {
        error = error + fabs(errors[i]) + fabs(errors[level->half + i]);
    }
    state->error = error;
}

// The same stride. This waits until the direction has to be read anyway.
static void advance_potential(search *state, const sil_level *level, ptrdiff_t z) {
    const ptrdiff_t first = sil_place_of(level, 0, z);
    double *const potential = state->solver->potential + first;
    level->kernels->add_scaled(potential, potential, state->stride,
                               state->solver->direction + first, 2 * level->half);
}

static void measure_fit(search *state, const sil_level *level, ptrdiff_t z) {
    const double *const errors = level->given + sil_place_of(level, 0, z);
    const double *const answer = level->answer + sil_place_of(level, 0, z);
    double fit = state->fit;
    for (ptrdiff_t even = 0, odd = level->half; 2 * even < level->width; even++, odd++) {
        fit = fit + errors[even] * answer[even] + errors[odd] * answer[odd];
    }
    state->fit = fit;
}

static void turn_direction(search *state, const sil_level *level, ptrdiff_t z) {
    const ptrdiff_t first = sil_place_of(level, 0, z);
    double *const direction = state->solver->direction + first;
    level->kernels->add_scaled(direction, level->answer + first, state->kept, direction,
                               2 * level->half);
}

static void measure_curvature(search *state, const sil_level *level, ptrdiff_t z) {
    double *const direction = state->solver->direction;
    copy_row_ends(state, level, direction, z);
    state->curvature = level->kernels->apply(level, z, direction, state->curvature);
}

// Only the first level has the first stage down and the last stage up.
static row_stage *const down[] = {advance_errors, clear_answer, relax_red, relax_black,
                                  pass_errors_down};
static row_stage *const up[] = {take_coarse_answer, relax_black_backwards, relax_red_backwards,
                                measure_fit};
static row_stage *const turn[] = {advance_potential, turn_direction, measure_curvature};

// The rest of a cycle, after the way down the first level.
static void finish_cycle(search *state) {
    const sil_level *const levels = state->solver->levels;
    const int last = state->solver->level_count - 1;
    for (int i = 1; i <= last; i++) {
        run_stages(state, &levels[i], down + 1, SIL_COUNT_OF(down) - 1);
    }
    state->fit = 0;
    for (int i = last - 1; i >= 0; i--) {
        run_stages(state, &levels[i], up, SIL_COUNT_OF(up) - (i > 0));
    }
    if (last == 0) {
        measure_fit(state, levels, 0);
    }
}

void sil_solve_multigrid(sil_multigrid *solver, double tolerance) {
    search state = {.solver = solver, .tolerance = tolerance};
    double last_fit = 1;
    for (int cycle = 0;; cycle++) {
        state.error = 0;
        run_stages(&state, solver->levels, down, SIL_COUNT_OF(down));
        if (cycle == MOST_CYCLES || !(state.error > tolerance)) {
            run_stages(&state, solver->levels, turn, 1); // Only the potential's last stride.
            return;
        }
        finish_cycle(&state);
        state.kept = state.fit / last_fit;
        state.curvature = 0;
        run_stages(&state, solver->levels, turn, SIL_COUNT_OF(turn));
        if (!(state.fit > 0 && state.curvature > 0)) {
            return;
        }
        state.stride = state.fit / state.curvature;
        last_fit = state.fit;
    }
}
