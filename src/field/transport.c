#include "field/transport.h"

#include "core/host.h"
#include "field/mass.h"

// Near a steady state a cell rounds the same way in every sub-step, by up to 4.4e-16 of itself. In
// longer calls that could add up to 1e-12 of the mass, so there the drift is measured and undone.
enum { MOST_SUBSTEPS_WITHOUT_DRIFT = 1000 };

static const sil_transport_kernels *widest_kernels_for(int32_t width, sil_simd cap) {
    sil_simd simd = sil_best_simd(cap);
    while (sil_transport_for(simd)->min_width > width) {
        simd = sil_best_simd((sil_simd)(simd - 1));
    }
    return sil_transport_for(simd);
}

bool sil_allocate_grid(sil_grid *grid, const sil_field_def *def) {
    const sil_sweep_shape shape =
        sil_shape_sweep(def->width, def->height, sil_worker_count(&def->host));
    grid->kernels = widest_kernels_for(def->width, def->host.simd_cap);
    return sil_allocate_sweep(&grid->sweep, &shape, &def->host);
}

void sil_release_grid(sil_grid *grid, const sil_host *host) {
    sil_release_sweep(&grid->sweep, host);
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
}

// `count` sub-steps in as few passes as the grid allows, the final one with the stencil `last`.
static void run_substeps(sil_grid *grid, const sil_host *host, int32_t count,
                         const sil_stencil *early, const sil_stencil *last) {
    const int most = grid->sweep.shape.most_depth;
    for (int32_t left = count; left > 0; left -= most) {
        const sil_pass pass = {
            .kernel = grid->kernels->uniform,
            .depth = left < most ? left : most,
            .early = early,
            .last = left <= most ? last : early,
        };
        sil_run_pass(&grid->sweep, &pass, host);
    }
}

void sil_transport_grid(sil_grid *grid, const sil_transport_plan *plan, const sil_host *host) {
    if (plan->substeps <= MOST_SUBSTEPS_WITHOUT_DRIFT) {
        run_substeps(grid, host, plan->substeps, &plan->early, &plan->last);
        return;
    }
    const double mass = sil_grid_mass(grid);
    run_substeps(grid, host, plan->substeps - 1, &plan->early, &plan->early);
    restore_mass(grid, mass);
    run_substeps(grid, host, 1, &plan->last, &plan->last);
}
