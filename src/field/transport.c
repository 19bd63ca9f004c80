#include "field/transport.h"

#include <string.h>

#include "core/host.h"
#include "field/settings.h"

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

void sil_transport_grid(sil_grid *grid, const sil_transport_plan *plan) {
    sil_sweep *const sweep = &grid->sweep;
    for (int32_t left = plan->substeps; left > 0; left--) {
        grid->kernels->substep(sweep, left > 1 ? &plan->early : &plan->last);
        sweep->cells += sweep->upwards ? -sweep->width : sweep->width;
        sweep->upwards = !sweep->upwards;
    }
}
