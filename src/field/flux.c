#include "field/flux.h"

#include <string.h>

#include "core/host.h"
#include "field/settings.h"

enum {
    BAND_CELLS = 1 << 15, // Some 50 microseconds, several times what it takes to wake a thread.
    BAND_ROWS = 32,       // A band repeats part of the work of four of its neighbours' rows.
};

bool sil_needs_flux_solver(const sil_field_def *def) {
    bool needs = sil_uses_flux_solver(def);
    for (size_t i = 0; i < def->species_count; i++) {
        needs |= def->species[i].diffusion_grid != NULL;
    }
    return needs;
}

static int count_bands(const sil_field_def *def) {
    const int with_work = (int)(sil_cell_count(def) / BAND_CELLS);
    const int with_rows = def->height / BAND_ROWS;
    int bands = sil_worker_count(&def->host);
    bands = with_work < bands ? with_work : bands;
    bands = with_rows < bands ? with_rows : bands;
    return bands > 1 ? bands : 1;
}

bool sil_allocate_flux_solver(sil_flux_solver *solver, const sil_field_def *def) {
    if (solver->spare != NULL) {
        return true;
    }
    const int bands = count_bands(def);
    const size_t in_rows = (size_t)bands * SIL_FLUX_ROWS * (size_t)sil_flux_row_room(def->width);
    double *const rows = sil_allocate(&def->host, in_rows + sil_cell_count(def), sizeof *rows);
    if (rows == NULL) {
        return false;
    }
    memset(rows, 0, in_rows * sizeof *rows);
    const sil_flux_kernels *const widest = sil_flux_for(sil_best_simd(def->host.simd_cap));
    *solver = (sil_flux_solver){
        .kernels = def->width >= widest->min_width ? widest : &sil_flux_scalar,
        .bands = bands,
        .spare = rows + in_rows,
        .rows = rows,
    };
    return true;
}

void sil_release_flux_solver(sil_flux_solver *solver, const sil_host *host) {
    sil_release(host, solver->rows);
}

typedef struct stage_run {
    const sil_flux_solver *solver;
    sil_flux_stage *stage;
    sil_flux_job whole; // Without rows.
} stage_run;

static void run_band(int index, int worker, void *context) {
    (void)worker;
    const stage_run *const run = context;
    sil_flux_job job = run->whole;
    const sil_lattice *const lattice = &job.step->lattice;
    job.first = (ptrdiff_t)((int64_t)lattice->height * index / run->solver->bands);
    job.end = (ptrdiff_t)((int64_t)lattice->height * (index + 1) / run->solver->bands);
    job.rows = run->solver->rows + sil_flux_row_room(lattice->width) * SIL_FLUX_ROWS * index;
    run->stage(&job);
}

void sil_run_flux_substeps(const sil_flux_solver *solver, double *cells, int32_t count,
                           const sil_substep *early, const sil_substep *last,
                           const sil_host *host) {
    const sil_flux_kernels *const kernels = solver->kernels;
    sil_flux_stage *const final_stage = early->limited ? kernels->limited : kernels->upwind;
    const bool diffuses_first = early->limited && (early->diffusion != NULL || early->diffused > 0);
    const int32_t stages_each = diffuses_first ? 2 : 1;
    const int32_t stages = count * stages_each;
    double *const grids[2] = {cells, solver->spare};
    for (int32_t done = 0; done < stages; done++) {
        const bool completes = (done + 1) % stages_each == 0;
        stage_run run = {
            .solver = solver,
            .stage = completes ? final_stage : kernels->diffuse,
            .whole = {.step = done + 1 < stages ? early : last,
                      .from = grids[done % 2],
                      .to = grids[1 - done % 2],
                      .completes = completes},
        };
        sil_run_tasks(host, run_band, solver->bands, &run);
    }
    if (stages % 2 != 0) {
        memcpy(cells, solver->spare,
               (size_t)(early->lattice.width * early->lattice.height) * sizeof *cells);
    }
}
