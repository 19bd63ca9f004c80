#include "field/transport.h"

#include <string.h>

#include "core/host.h"
#include "field/mass.h"
#include "field/settings.h"

// Near a steady state a cell rounds the same way in every sub-step, by up to 4.4e-16 of itself. In
// longer calls that could add up to 1e-12 of the mass, so there the drift is measured and undone.
enum { MOST_SUBSTEPS_WITHOUT_DRIFT = 1000 };

// Zeros on both sides for the kernel to read. A whole cache line keeps the rows aligned.
static const size_t margin = SIL_CACHE_LINE / sizeof(double);

static const sil_transport_kernels *widest_kernels_for(int32_t width, sil_simd cap) {
    sil_simd simd = sil_best_simd(cap);
    while (sil_transport_for(simd)->min_width > width) {
        simd = sil_best_simd((sil_simd)(simd - 1));
    }
    return sil_transport_for(simd);
}

bool sil_allocate_grid(sil_grid *grid, const sil_field_def *def) {
    const size_t spare_row = (size_t)def->width;
    const size_t count = margin + sil_cell_count(def) + spare_row + margin;
    double *const memory = sil_allocate(&def->host, count, sizeof *memory);
    if (memory == NULL) {
        return false;
    }
    memset(memory, 0, count * sizeof *memory);
    *grid = (sil_grid){
        .memory = memory,
        .sweep = {.cells = memory + margin, .width = def->width, .height = def->height},
        .kernels = widest_kernels_for(def->width, def->host.simd_cap),
    };
    return true;
}

void sil_release_grid(sil_grid *grid, const sil_host *host) {
    sil_release(host, grid->memory);
}

static void substep(sil_grid *grid, const sil_stencil *stencil) {
    sil_sweep *const sweep = &grid->sweep;
    grid->kernels->substep(sweep, stencil);
    sweep->cells += sweep->upwards ? -sweep->width : sweep->width;
    sweep->upwards = !sweep->upwards;
}

static size_t cell_count(const sil_grid *grid) {
    return (size_t)(grid->sweep.width * grid->sweep.height);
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

void sil_transport_grid(sil_grid *grid, const sil_transport_plan *plan) {
    const bool may_drift = plan->substeps > MOST_SUBSTEPS_WITHOUT_DRIFT;
    const double mass = may_drift ? sil_grid_mass(grid) : 0;
    for (int32_t done = 1; done < plan->substeps; done++) {
        substep(grid, &plan->early);
    }
    if (may_drift) {
        restore_mass(grid, mass);
    }
    substep(grid, &plan->last);
}
