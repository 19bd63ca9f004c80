#include "field/sweep.h"

#include <string.h>

#include "core/host.h"

enum {
    DEEPEST_PASS = 8,
    CELLS_IN_CACHE = 4096, // A grid this small stays in the first cache and needs no deep passes.
    CELLS_A_TURN = 256,    // Enough to pay for a call of the kernel.
    ROWS_A_DEPTH = 8,      // In a band. It then repeats under an eighth of its neighbours' work.
    BAND_WORK = 1 << 18,   // Some 50 microseconds, several times what it takes to wake a thread.
};

static ptrdiff_t least(ptrdiff_t a, ptrdiff_t b) {
    return a < b ? a : b;
}

static ptrdiff_t most(ptrdiff_t a, ptrdiff_t b) {
    return a > b ? a : b;
}

sil_sweep_shape sil_shape_sweep(ptrdiff_t width, ptrdiff_t height, int workers) {
    const ptrdiff_t cells = width * height;
    const ptrdiff_t depth = most(1, least(DEEPEST_PASS, height / ROWS_A_DEPTH / 2));
    const ptrdiff_t bands_with_work = cells * depth / BAND_WORK;
    const ptrdiff_t bands_with_rows = height / (ROWS_A_DEPTH * depth);
    const ptrdiff_t bands = most(1, least(workers, least(bands_with_work, bands_with_rows)));
    return (sil_sweep_shape){
        .width = width,
        .height = height,
        .most_depth = cells > CELLS_IN_CACHE ? (int)depth : 1,
        .most_bands = (int)bands,
        .rows_a_turn = most(1, CELLS_A_TURN / width),
        .band_work = BAND_WORK,
    };
}

// With this many spare rows, the deepest pass always has room to slide up or down.
static ptrdiff_t spare_rows(const sil_sweep_shape *shape) {
    return 2 * (ptrdiff_t)shape->most_depth - 1;
}

static ptrdiff_t rows_before_seam(const sil_sweep_shape *shape, int seam) {
    return shape->height + spare_rows(shape) + 2 * (ptrdiff_t)shape->most_depth * seam;
}

bool sil_allocate_sweep(sil_sweep *sweep, const sil_sweep_shape *shape, const sil_host *host) {
    const size_t count = (size_t)(rows_before_seam(shape, shape->most_bands - 1) * shape->width);
    double *const memory = sil_allocate(host, count, sizeof *memory);
    if (memory == NULL) {
        return false;
    }
    memset(memory, 0, count * sizeof *memory);
    *sweep = (sil_sweep){.shape = *shape, .cells = memory, .memory = memory};
    return true;
}

void sil_release_sweep(sil_sweep *sweep, const sil_host *host) {
    sil_release(host, sweep->memory);
}

// Rows are counted in the direction of the sweep. After s sub-steps, row r lies in slot r - s.
typedef struct pass_job {
    const sil_sweep *sweep;
    const sil_pass *pass;
    double *slot_zero;
    ptrdiff_t step;
    int bands;
} pass_job;

typedef struct band {
    int index;
    ptrdiff_t from, to;    // The rows whose results it gives.
    ptrdiff_t first_apart; // The slots from this one on are the next band's, so it uses a copy.
    double *apart;         // That slot in the copy.
} band;

static ptrdiff_t first_row_of(const pass_job *job, int index) {
    return (ptrdiff_t)((int64_t)job->sweep->shape.height * index / job->bands);
}

// Any band but the last.
static band band_before_seam(const pass_job *job, int index) {
    const sil_sweep_shape *const shape = &job->sweep->shape;
    const ptrdiff_t to = first_row_of(job, index + 1);
    const ptrdiff_t depth = job->pass->depth;
    const ptrdiff_t row = rows_before_seam(shape, index) + (job->step > 0 ? 0 : 2 * depth - 1);
    return (band){
        .index = index,
        .from = first_row_of(job, index),
        .to = to,
        .first_apart = to - depth,
        .apart = job->sweep->memory + row * shape->width,
    };
}

static band band_of(const pass_job *job, int index) {
    const ptrdiff_t height = job->sweep->shape.height;
    return index < job->bands - 1 ? band_before_seam(job, index)
                                  : (band){.index = index,
                                           .from = first_row_of(job, index),
                                           .to = height,
                                           .first_apart = height};
}

static double *slot_of(const pass_job *job, const band *part, ptrdiff_t slot) {
    return slot < part->first_apart ? job->slot_zero + slot * job->step
                                    : part->apart + (slot - part->first_apart) * job->step;
}

static void copy_seam(int index, int worker, void *context) {
    (void)worker;
    const pass_job *const job = context;
    const band part = band_before_seam(job, index);
    for (ptrdiff_t i = 0; i < 2 * (ptrdiff_t)job->pass->depth; i++) {
        memcpy(part.apart + i * job->step, job->slot_zero + (part.first_apart + i) * job->step,
               (size_t)job->sweep->shape.width * sizeof *part.apart);
    }
}

// The rows from `from` up to `to`, which have had `done` sub-steps, get one more.
static void step_rows(const pass_job *job, const band *part, int done, ptrdiff_t from,
                      ptrdiff_t to) {
    const sil_sweep_shape *const shape = &job->sweep->shape;
    const sil_pass *const pass = job->pass;
    while (from < to) {
        const ptrdiff_t slot = from - done;
        // A row next to the start of the copy has its neighbours in both places, and goes alone.
        const bool meets_copy = part->apart != NULL && slot <= part->first_apart;
        const sil_rows rows = {
            .behind = slot_of(job, part, slot - 1),
            .own = slot_of(job, part, slot),
            .ahead = slot_of(job, part, from + 1 < shape->height ? slot + 1 : slot),
            .step = job->step,
            .first = from,
            .count =
                meets_copy ? most(1, least(to - from, part->first_apart - 1 - slot)) : to - from,
            .width = shape->width,
            .height = shape->height,
            .band = part->index,
            .owned_from = part->from,
            .owned_to = part->to,
        };
        pass->kernel(&rows, done + 1 < pass->depth ? pass->early : pass->last);
        from += rows.count;
    }
}

static void sweep_band(int index, int worker, void *context) {
    (void)worker;
    const pass_job *const job = context;
    const sil_sweep_shape *const shape = &job->sweep->shape;
    const band part = band_of(job, index);
    const int depth = job->pass->depth;
    const ptrdiff_t turn = depth > 1 ? shape->rows_a_turn : shape->height;
    const ptrdiff_t start = most(0, part.from - (depth - 1));
    for (ptrdiff_t front = start; front < part.to + depth - 1; front += turn) {
        for (int done = 0; done < depth; done++) {
            const ptrdiff_t reach = depth - 1 - done; // Beyond the band, for the later sub-steps.
            step_rows(job, &part, done, most(front - done, most(0, part.from - reach)),
                      least(front - done + turn, least(shape->height, part.to + reach)));
        }
    }
}

// One sub-step in one band. This spares a small grid the cost of bands and turns.
static void sweep_whole(const pass_job *job) {
    const sil_sweep_shape *const shape = &job->sweep->shape;
    const sil_rows rows = {
        .behind = job->slot_zero - job->step,
        .own = job->slot_zero,
        .ahead = shape->height > 1 ? job->slot_zero + job->step : job->slot_zero,
        .step = job->step,
        .count = shape->height,
        .owned_to = shape->height,
        .width = shape->width,
        .height = shape->height,
    };
    job->pass->kernel(&rows, job->pass->last);
}

void sil_run_pass(sil_sweep *sweep, const sil_pass *pass, const sil_host *host) {
    const sil_sweep_shape *const shape = &sweep->shape;
    const bool upwards = sweep->cells - sweep->memory >= pass->depth * shape->width;
    pass_job job = {
        .sweep = sweep,
        .pass = pass,
        .slot_zero = sweep->cells + (upwards ? 0 : (shape->height - 1) * shape->width),
        .step = upwards ? shape->width : -shape->width,
    };
    if (pass->depth == 1 && shape->most_bands == 1) {
        sweep_whole(&job);
    } else {
        const ptrdiff_t work = shape->width * shape->height * pass->depth;
        job.bands = (int)most(1, least(shape->most_bands, work / shape->band_work));
        sil_run_tasks(host, copy_seam, job.bands - 1, &job);
        sil_run_tasks(host, sweep_band, job.bands, &job);
    }
    sweep->cells -= pass->depth * job.step;
}
