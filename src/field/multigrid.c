#include "field/multigrid.h"

#include <math.h>
#include <string.h>

#include "core/host.h"
#include "core/wide.h"

enum { MOST_CYCLES = 300 };

static size_t size_of(const sil_level *level) {
    return (size_t)(level->width * level->height);
}

bool sil_allocate_multigrid(sil_multigrid *solver, const sil_lattice *lattice,
                            const sil_host *host) {
    *solver = (sil_multigrid){.level_count = 1,
                              .levels = {{.width = lattice->width, .height = lattice->height}}};
    const size_t cells = size_of(solver->levels);
    size_t total = cells;
    for (sil_level *level = solver->levels; size_of(level) > 1; level++) {
        level[1] = (sil_level){.width = (level->width + 1) / 2, .height = (level->height + 1) / 2};
        total += size_of(level + 1);
        solver->level_count++;
    }
    sil_links *links = sil_allocate(host, total, sizeof *links);
    solver->levels[0].links = links;
    solver->potential = sil_allocate(host, 2 * (cells + total), sizeof(double));
    if (links == NULL || solver->potential == NULL) {
        return false;
    }
    solver->direction = solver->potential + cells;
    double *values = solver->direction + cells;
    for (sil_level *level = solver->levels; level < solver->levels + solver->level_count; level++) {
        level->links = links;
        level->given = values;
        level->answer = values + size_of(level);
        links += size_of(level);
        values += 2 * size_of(level);
    }
    return true;
}

void sil_release_multigrid(sil_multigrid *solver, const sil_host *host) {
    sil_release(host, solver->levels[0].links);
    sil_release(host, solver->potential);
}

typedef struct neighbours {
    ptrdiff_t own, left, right, below, above;
} neighbours;

SIL_INLINE neighbours neighbours_of(const sil_level *level, ptrdiff_t x, ptrdiff_t z) {
    const ptrdiff_t width = level->width;
    const ptrdiff_t own = z * width + x;
    return (neighbours){own, x > 0 ? own - 1 : own + width - 1, x + 1 < width ? own + 1 : own - x,
                        z > 0 ? own - width : (level->height - 1) * width + x,
                        z + 1 < level->height ? own + width : x};
}

// Also cuts the links of a cell to itself, on an axis of one cell that wraps.
static void total_links(const sil_level *level) {
    sil_links *const links = level->links;
    for (ptrdiff_t z = 0; z < level->height; z++) {
        for (ptrdiff_t x = 0; x < level->width; x++) {
            const neighbours at = neighbours_of(level, x, z);
            sil_links *const own = &links[at.own];
            own->left = level->width > 1 ? own->left : 0;
            own->below = level->height > 1 ? own->below : 0;
            const float total = own->left + links[at.right].left + own->below +
                                links[at.above].below + own->outside;
            own->inverse_total = total > 0 ? 1 / total : 0;
        }
    }
}

// A coarse link is twice as long, and so conducts half of what its fine links do together.
static void merge_links(const sil_level *fine, const sil_level *coarse) {
    memset(coarse->links, 0, size_of(coarse) * sizeof *coarse->links);
    for (ptrdiff_t z = 0; z < fine->height; z++) {
        for (ptrdiff_t x = 0; x < fine->width; x++) {
            const sil_links *const part = &fine->links[z * fine->width + x];
            sil_links *const whole = &coarse->links[z / 2 * coarse->width + x / 2];
            whole->left += x % 2 == 0 ? part->left / 2 : 0;
            whole->below += z % 2 == 0 ? part->below / 2 : 0;
            whole->outside += part->outside / 2;
        }
    }
}

void sil_link_multigrid(sil_multigrid *solver, const sil_lattice *lattice, const uint8_t *solid) {
    for (ptrdiff_t z = 0; z < lattice->height; z++) {
        for (ptrdiff_t x = 0; x < lattice->width; x++) {
            float inward[SIL_SIDES] = {0};
            float outside = 0;
            for (int side = 0; side < SIL_SIDES; side++) {
                if (sil_is_passable(lattice, solid, x, z, (sil_side)side)) {
                    const bool leaves = sil_neighbour_of(lattice, x, z, (sil_side)side) < 0;
                    *(leaves ? &outside : &inward[side]) += 1;
                }
            }
            solver->levels[0].links[z * lattice->width + x] =
                (sil_links){inward[SIL_LEFT], inward[SIL_BOTTOM], outside, 0};
        }
    }
    total_links(solver->levels);
    for (int i = 1; i < solver->level_count; i++) {
        merge_links(&solver->levels[i - 1], &solver->levels[i]);
        total_links(&solver->levels[i]);
    }
}

// The equation's left side for one cell.
SIL_INLINE double excess_at(const sil_links *links, const double *values, neighbours at) {
    const double own = values[at.own];
    return ((double)links[at.own].left * (own - values[at.left]) +
            (double)links[at.right].left * (own - values[at.right])) +
           ((double)links[at.own].below * (own - values[at.below]) +
            (double)links[at.above].below * (own - values[at.above])) +
           (double)links[at.own].outside * own;
}

SIL_INLINE void relax_cell(const sil_level *level, ptrdiff_t x, ptrdiff_t z) {
    const neighbours at = neighbours_of(level, x, z);
    level->answer[at.own] += (level->given[at.own] - excess_at(level->links, level->answer, at)) *
                             (double)level->links[at.own].inverse_total;
}

// Red-black Gauss-Seidel: updates the cells of one colour. On the way back up the levels it runs in
// reverse order, which keeps the cycle symmetric.
static void relax(const sil_level *level, ptrdiff_t colour, bool backwards) {
    for (ptrdiff_t i = 0; i < level->height; i++) {
        const ptrdiff_t z = backwards ? level->height - 1 - i : i;
        const ptrdiff_t first = (z + colour) % 2;
        const ptrdiff_t count = (level->width - first + 1) / 2;
        for (ptrdiff_t k = 0; k < count; k++) {
            relax_cell(level, first + 2 * (backwards ? count - 1 - k : k), z);
        }
    }
}

static void pass_errors_down(const sil_level *fine, const sil_level *coarse) {
    memset(coarse->given, 0, size_of(coarse) * sizeof *coarse->given);
    for (ptrdiff_t z = 0; z < fine->height; z++) {
        double *const given = coarse->given + z / 2 * coarse->width;
        for (ptrdiff_t x = 0; x < fine->width; x++) {
            const neighbours at = neighbours_of(fine, x, z);
            given[x / 2] += fine->given[at.own] - excess_at(fine->links, fine->answer, at);
        }
    }
}

static void pass_answers_up(const sil_level *fine, const sil_level *coarse) {
    for (ptrdiff_t z = 0; z < fine->height; z++) {
        const double *const answer = coarse->answer + z / 2 * coarse->width;
        for (ptrdiff_t x = 0; x < fine->width; x++) {
            fine->answer[z * fine->width + x] += answer[x / 2];
        }
    }
}

static void run_cycle(const sil_multigrid *solver) {
    const sil_level *const levels = solver->levels;
    for (int i = 0; i < solver->level_count; i++) {
        if (i > 0) {
            pass_errors_down(&levels[i - 1], &levels[i]);
        }
        memset(levels[i].answer, 0, size_of(&levels[i]) * sizeof(double));
        relax(&levels[i], 0, false);
        relax(&levels[i], 1, false);
    }
    for (int i = solver->level_count - 2; i >= 0; i--) {
        pass_answers_up(&levels[i], &levels[i + 1]);
        relax(&levels[i], 1, true);
        relax(&levels[i], 0, true);
    }
}

// Writes the left sides for `direction` over the finest answer, and returns their product with it.
static double apply_to_direction(const sil_multigrid *solver) {
    const sil_level *const level = solver->levels;
    double product = 0;
    for (ptrdiff_t z = 0; z < level->height; z++) {
        for (ptrdiff_t x = 0; x < level->width; x++) {
            const neighbours at = neighbours_of(level, x, z);
            level->answer[at.own] = excess_at(level->links, solver->direction, at);
            product += level->answer[at.own] * solver->direction[at.own];
        }
    }
    return product;
}

void sil_solve_multigrid(sil_multigrid *solver, double tolerance) {
    const size_t count = size_of(solver->levels);
    double *const errors = solver->levels[0].given;
    const double *const answer = solver->levels[0].answer;
    double error = 0;
    for (size_t i = 0; i < count; i++) {
        solver->potential[i] = 0;
        solver->direction[i] = 0;
        error += fabs(errors[i]);
    }
    double last_fit = 1;
    for (int cycle = 0; cycle < MOST_CYCLES && error > tolerance; cycle++) {
        run_cycle(solver);
        double fit = 0;
        for (size_t i = 0; i < count; i++) {
            fit += errors[i] * answer[i];
        }
        const double kept = fit / last_fit;
        for (size_t i = 0; i < count; i++) {
            solver->direction[i] = answer[i] + kept * solver->direction[i];
        }
        const double curvature = apply_to_direction(solver);
        if (!(fit > 0 && curvature > 0)) {
            return;
        }
        const double stride = fit / curvature;
        error = 0;
        for (size_t i = 0; i < count; i++) {
            solver->potential[i] += stride * solver->direction[i];
            errors[i] -= stride * answer[i];
            error += fabs(errors[i]);
        }
        last_fit = fit;
    }
}
