// A tick of Gray-Scott on 512 by 512 cells, beside the same scheme in plain C. tests/bench has it
// in NumPy, with the same numbers.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/bench.h"
#include "bench/field_plain.h"
#include "bench/gray_scott_plain.h"
#include "core/error.h"
#include "core/host.h"

enum {
    SIDE = 512,
    CELLS = SIDE * SIDE,
    SEED_GAP = 32,
    SEED_SIDE = 8,
    WARM_TICKS = 100,
    TIMED_TICKS = 10
};

#define FEED 0.035
#define KILL 0.065

static const sil_reaction reactions[] = {
    {.from = {1, 2}, .to = {0, 3}, .rate = 1},
    {.to = {1}, .rate = FEED},
    {.from = {1}, .rate = FEED},
    {.from = {0, 1}, .rate = FEED + KILL},
};

typedef struct workload {
    const char *key;
    bool (*plain)(const sil_field_def *def, double *const *grids); // NULL for the field itself.
    bool is_threaded, keeps_ledger;
} workload;

static const workload workloads[] = {
    {.key = "field_gray_scott_ms_512"},
    {.key = "field_gray_scott_ledger_ms_512", .keeps_ledger = true},
    {.key = "field_gray_scott_threads_ms_512", .is_threaded = true},
    {.key = "field_gray_scott_plain_ms_512", .plain = plain_react},
    {.key = "field_gray_scott_written_out_ms_512", .plain = plain_react_written_out},
};

typedef struct arena {
    sil_species species[2];
    sil_field_def def;
    double start[2][CELLS], expected[2][CELLS], cells[2][CELLS], scratch[CELLS];
} arena;

static void copy_cells(const sil_field *field, double grids[2][CELLS]) {
    for (size_t s = 0; s < 2; s++) {
        memcpy(grids[s], sil_field_get_species_cells(field, s), sizeof grids[s]);
    }
}

// Square seeds grow for a while, so that every workload starts among spots.
static bool prepare(arena *all, bench_run *run) {
    for (int i = 0; i < CELLS; i++) {
        const bool is_seed = i % SEED_GAP < SEED_SIDE && i / SIDE % SEED_GAP < SEED_SIDE;
        all->start[0][i] = is_seed ? 0.5 : 1;
        all->start[1][i] = is_seed ? 0.25 : 0;
    }
    for (size_t s = 0; s < 2; s++) {
        all->species[s] = sil_default_species(s);
        all->species[s].has_diffusion = true;
        all->species[s].diffusion = s == 0 ? 0.16 : 0.08;
        all->species[s].initial = all->start[s];
    }
    sil_field_def *const def = &all->def;
    *def = sil_default_field_def();
    def->host = run->host;
    def->width = def->height = SIDE;
    def->spacing = 1;
    def->climate = (sil_climate){0};
    def->species = all->species;
    def->species_count = 2;
    def->reactions = reactions;
    def->reaction_count = SIL_COUNT_OF(reactions);
    sil_field *const field = sil_create_field(def, &run->error);
    for (int tick = 1; field != NULL && tick <= WARM_TICKS + TIMED_TICKS; tick++) {
        sil_field_step(field);
        if (tick >= WARM_TICKS) {
            copy_cells(field, tick == WARM_TICKS ? all->start : all->expected);
        }
    }
    const bool ok = field != NULL && !sil_field_has_stopped(field, &run->error);
    if (ok && bench_wants(run, "field_gray_scott_mass")) {
        bench_print(run, "field_gray_scott_mass", sil_field_get_species_mass(field, 1));
    }
    sil_destroy_field(field);
    return ok;
}

static bool plain_tick(arena *all, const workload *work) {
    for (size_t s = 0; s < 2; s++) {
        plain_substep(&(plain_field){SIDE, SIDE, .a = all->species[s].diffusion, .f = 1,
                                     .cells = all->cells[s], .scratch = all->scratch});
    }
    return work->plain(&all->def, (double *const[]){all->cells[0], all->cells[1]});
}

// Lowers `best` to the seconds of the fastest tick, and checks the result.
static bool time_ticks(arena *all, const workload *work, bench_run *run, double *best) {
    sil_field_def def = all->def;
    def.host = work->is_threaded ? run->host : run->single_host;
    def.keeps_ledger = work->keeps_ledger;
    sil_field *const field = sil_create_field(&def, &run->error);
    if (field == NULL) {
        return false;
    }
    copy_cells(field, all->cells);
    bool ok = true;
    for (int tick = 0; tick < TIMED_TICKS; tick++) {
        const double began = bench_seconds();
        if (work->plain != NULL) {
            ok &= plain_tick(all, work);
        } else {
            sil_field_step(field);
        }
        *best = fmin(*best, bench_seconds() - began);
    }
    if (work->plain == NULL) {
        copy_cells(field, all->cells);
    }
    sil_destroy_field(field);
    for (int i = 0; i < 2 * CELLS; i++) {
        ok &= fabs(all->cells[i / CELLS][i % CELLS] - all->expected[i / CELLS][i % CELLS]) < 1e-9;
    }
    return ok || SIL_FAIL(&run->error, "%s: the result differs from the field's", work->key);
}

bool bench_gray_scott(bench_run *run) {
    enum { TURNS = 3, WORKLOADS = SIL_COUNT_OF(workloads) };
    bool is_wanted = bench_wants(run, "field_gray_scott_mass");
    double best[WORKLOADS];
    for (int i = 0; i < WORKLOADS; i++) {
        is_wanted |= bench_wants(run, workloads[i].key);
        best[i] = HUGE_VAL;
    }
    if (!is_wanted) {
        return true;
    }
    arena *const all = malloc(sizeof *all);
    bool ok = all != NULL ? prepare(all, run)
                          : SIL_FAIL_MEMORY(&run->error, "out of memory for Gray-Scott");
    for (int turn = 0; ok && turn < TURNS * WORKLOADS; turn++) {
        const workload *const work = &workloads[turn % WORKLOADS];
        ok = !bench_wants(run, work->key) || time_ticks(all, work, run, &best[turn % WORKLOADS]);
    }
    for (int i = 0; ok && i < WORKLOADS; i++) {
        if (bench_wants(run, workloads[i].key)) {
            bench_print(run, workloads[i].key, best[i] * 1e3);
        }
    }
    free(all);
    return ok;
}
