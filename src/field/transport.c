#include "field/transport.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/host.h"
#include "field/mass.h"

// Near a steady state a cell rounds the same way in every sub-step, by up to 4.4e-16 of itself. In
// longer calls that could add up to 1e-12 of the mass, so there the drift is measured and undone.
enum { MOST_SUBSTEPS_WITHOUT_DRIFT = 1000 };

static const sil_transport_kernels *widest_kernels_for(int32_t width, sil_simd cap) {
    sil_simd simd = sil_best_simd(cap);
    while (simd != SIL_SIMD_SCALAR && sil_transport_for(simd)->min_width > width) {
        simd = sil_best_simd((sil_simd)(simd - 1));
    }
    return simd == SIL_SIMD_SCALAR ? &sil_transport_scalar : sil_transport_for(simd);
}

bool sil_allocate_grid(sil_grid *grid, const sil_field_def *def) {
    const sil_sweep_shape shape =
        sil_shape_sweep(def->width, def->height, sil_worker_count(&def->host));
    *grid = (sil_grid){
        .kernels = widest_kernels_for(def->width, def->host.simd_cap),
        .faces_kernels = sil_faces_for(sil_best_simd(def->host.simd_cap)),
    };
    if (def->keeps_ledger) {
        grid->tallies = sil_allocate(&def->host, (size_t)def->height, sizeof *grid->tallies);
    }
    return (grid->tallies != NULL || !def->keeps_ledger) &&
           sil_allocate_sweep(&grid->sweep, &shape, &def->host);
}

bool sil_allocate_face_rows(sil_grid *grid, const sil_host *host) {
    const sil_sweep_shape *const shape = &grid->sweep.shape;
    const size_t count = (size_t)((3 + shape->most_bands) * sil_flux_room(shape->width));
    if (grid->face_rows == NULL) {
        grid->face_rows = sil_allocate(host, count, sizeof *grid->face_rows);
        if (grid->face_rows == NULL) {
            return false;
        }
        memset(grid->face_rows, 0, count * sizeof *grid->face_rows);
    }
    return true;
}

void sil_release_grid(sil_grid *grid, const sil_host *host) {
    sil_release_sweep(&grid->sweep, host);
    sil_release(host, grid->tallies);
    sil_release(host, grid->face_rows);
}

static size_t cell_count(const sil_grid *grid) {
    return (size_t)(grid->sweep.shape.width * grid->sweep.shape.height);
}

double sil_grid_mass(const sil_grid *grid) {
    return sil_sum_cells(grid->sweep.cells, cell_count(grid));
}

static void restore_mass(sil_grid *grid, double mass) {
    const double drifted = sil_grid_mass(grid);
    const double ratio = drifted > 0 ? mass / drifted : 1;
    for (size_t i = 0; i < cell_count(grid); i++) {
        grid->sweep.cells[i] *= ratio;
    }
    // The scaling has also put back the mass of the tiny values that were set to 0.
    for (ptrdiff_t z = 0; grid->tallies != NULL && drifted > 0 && z < grid->sweep.shape.height;
         z++) {
        grid->tallies[z].flushed = 0;
    }
}

typedef struct call {
    sil_grid *grid;
    const sil_host *host;
    sil_row_kernel *kernel;
    const sil_flux_solver *flux; // In place of the sweep with `kernel`, or NULL.
    bool leaks;                  // Through an open edge, so that the mass may not be restored.
    double *seam_rows; // Where the top and the bottom row are copied to, if they are neighbours.
} call;

static void copy_seam_rows(const call *job) {
    const sil_sweep *const sweep = &job->grid->sweep;
    const ptrdiff_t width = sweep->shape.width;
    const size_t size = (size_t)width * sizeof *sweep->cells;
    memcpy(job->seam_rows, sweep->cells + (sweep->shape.height - 1) * width, size);
    memcpy(job->seam_rows + width, sweep->cells, size);
}

// `count` sub-steps in as few passes as the grid allows, the final one with the stencil `last`.
static void run_substeps(const call *job, int32_t count, const sil_stencil *early,
                         const sil_stencil *last) {
    if (job->flux != NULL) {
        sil_run_flux_substeps(job->flux, job->grid->sweep.cells, count, early->substep,
                              last->substep, job->host);
        return;
    }
    // Across a seam, each sub-step's first row needs the last row of the one before.
    const int most = job->seam_rows != NULL ? 1 : job->grid->sweep.shape.most_depth;
    for (int32_t left = count; left > 0; left -= most) {
        const sil_pass pass = {
            .kernel = job->kernel,
            .depth = left < most ? left : most,
            .early = early,
            .last = left <= most ? last : early,
        };
        if (job->seam_rows != NULL) {
            copy_seam_rows(job);
        }
        sil_run_pass(&job->grid->sweep, &pass, job->host);
    }
}

static void run_call(const call *job, const sil_transport_plan *plan) {
    if (plan->substeps <= MOST_SUBSTEPS_WITHOUT_DRIFT || job->leaks) {
        run_substeps(job, plan->substeps, &plan->early, &plan->last);
        return;
    }
    const double mass = sil_grid_mass(job->grid);
    run_substeps(job, plan->substeps - 1, &plan->early, &plan->early);
    restore_mass(job->grid, mass);
    run_substeps(job, 1, &plan->last, &plan->last);
}

static sil_losses sum_tallies(const sil_grid *grid) {
    sil_total decayed = {0};
    sil_total outflow = {0};
    for (ptrdiff_t z = 0; grid->tallies != NULL && z < grid->sweep.shape.height; z++) {
        sil_add_to_total(&decayed, grid->tallies[z].decayed + grid->tallies[z].flushed);
        sil_add_to_total(&outflow, grid->tallies[z].outflow);
    }
    return (sil_losses){decayed.sum, outflow.sum};
}

static void use_faces(call *job, sil_substep *step, const sil_terrain *terrain) {
    const sil_edges *const edges = &step->lattice.edges;
    const ptrdiff_t width = step->lattice.width;
    double *const zeros = job->grid->face_rows;
    job->kernel = job->grid->faces_kernels->faces;
    job->leaks = edges->left == SIL_EDGE_OPEN || edges->right == SIL_EDGE_OPEN ||
                 edges->bottom == SIL_EDGE_OPEN || edges->top == SIL_EDGE_OPEN;
    job->seam_rows = edges->top == SIL_EDGE_WRAP ? zeros + width : NULL;
    step->shares = terrain->shares;
    step->solid = terrain->solid;
    step->under = job->seam_rows != NULL ? job->seam_rows : zeros;
    step->over = job->seam_rows != NULL ? job->seam_rows + width : zeros;
    step->fluxes = zeros + 3 * sil_flux_room(width);
}

static sil_losses transport_in_full(sil_grid *grid, sil_transport_plan plan,
                                    const sil_terrain *terrain, const sil_flux_solver *flux,
                                    const sil_field_def *def) {
    call job = {
        .grid = grid, .host = &def->host, .kernel = grid->faces_kernels->tallied, .flux = flux};
    const double duration = def->tick_duration / plan.substeps;
    sil_substep early = {
        .lattice = sil_lattice_of(def),
        .diffused = plan.diffused > SIL_SMALLEST_SHARE ? plan.diffused : 0,
        .factor = 1,
        .survival = plan.survival,
        .tallies = grid->tallies,
        .uniform = grid->kernels->uniform,
        .limited = def->advection == SIL_ADVECTION_LIMITED,
        .diffusion = def->diffusion_grid,
        .share_per_diffusion = fmin(duration / (def->spacing * def->spacing), DBL_MAX),
    };
    if (terrain != NULL) {
        use_faces(&job, &early, terrain);
    }
    sil_substep last = early;
    last.factor = plan.factor;
    plan.early.substep = &early;
    plan.last.substep = &last;
    if (grid->tallies != NULL) {
        plan.early.smallest = plan.last.smallest = 0; // The tally flushes, and counts it.
        for (int32_t z = 0; z < def->height; z++) {
            grid->tallies[z] = (sil_row_tally){.survival = 1};
        }
    }
    run_call(&job, &plan);
    return sum_tallies(grid);
}

sil_losses sil_transport_grid(sil_grid *grid, const sil_transport_plan *plan,
                              const sil_terrain *terrain, const sil_field_def *def) {
    if (terrain != NULL || grid->tallies != NULL) {
        return transport_in_full(grid, *plan, terrain, NULL, def);
    }
    run_call(&(call){.grid = grid, .host = &def->host, .kernel = grid->kernels->uniform}, plan);
    return (sil_losses){0};
}

sil_losses sil_transport_by_fluxes(sil_grid *grid, const sil_transport_plan *plan,
                                   const sil_terrain *terrain, const sil_flux_solver *solver,
                                   const sil_field_def *def) {
    return transport_in_full(grid, *plan, terrain, solver, def);
}
