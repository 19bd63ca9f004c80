// The field's figures, in nanoseconds a cell and sub-step.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/bench.h"
#include "cli/bench_field_plain.h"
#include "core/error.h"
#include "core/host.h"
#include "sillage/field.h"

// With cells of size 1, these are also the coefficients of a sub-step of length 1.
static const sil_climate climate = {
    .diffusion = 0.048, .decay = 0.018, .wind_x = 0.2, .wind_z = -0.1};

// The workload has every cell positive, and the upwind corner falls to 1e-200 in some 3,500
// sub-steps. So both solvers start afresh after this many, and the time for that is counted.
enum { SUBSTEPS_A_LIFE = 2000 };

typedef struct grid_size {
    const char *key, *plain_key, *copy_key;
    int32_t width, height;
    double tick_duration;
    double budget; // Seconds for each figure.
} grid_size;

static const grid_size sizes[] = {
    {"field_ns_40x26", "field_plain_ns_40x26", NULL, 40, 26, 1, 0.3},
    {"field_ns_512", "field_plain_ns_512", NULL, 512, 512, 1, 0.5},
    // A tick of 13 takes 8 sub-steps.
    {"field_ns_4096", "field_plain_ns_4096", "field_copy_ns_4096", 4096, 4096, 13, 0.8},
};

static size_t cell_count(const grid_size *size) {
    return (size_t)size->width * (size_t)size->height;
}

static void fill_cells(double *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        cells[i] = 1 + (double)(i % 37) / 16;
    }
}

static void print_figure(bench_run *run, const char *key, const grid_size *size, double seconds) {
    bench_print(run, key, seconds * 1e9 / (double)cell_count(size));
}

typedef struct production_work {
    sil_field_def def;
    sil_field *field; // NULL once a creation has failed.
    sil_error *error;
    int32_t age;
} production_work;

static double step_production(void *context) {
    production_work *const work = context;
    if (work->age >= SUBSTEPS_A_LIFE) {
        sil_destroy_field(work->field);
        work->field = sil_create_field(&work->def, work->error);
        work->age = 0;
    }
    if (work->field == NULL) {
        return 0;
    }
    sil_field_step(work->field);
    work->age += sil_field_get_substeps(work->field);
    return sil_field_get_cells(work->field)[0];
}

static bool time_production(bench_run *run, const grid_size *size, const double *initial) {
    production_work work = {.def = sil_default_field_def(), .error = &run->error};
    work.def.host = run->single_host;
    work.def.width = size->width;
    work.def.height = size->height;
    work.def.spacing = 1;
    work.def.tick_duration = size->tick_duration;
    work.def.climate = climate;
    work.def.initial = initial;
    work.field = sil_create_field(&work.def, work.error);
    if (work.field == NULL) {
        return false;
    }
    const int32_t substeps = sil_field_get_substeps(work.field);
    const double seconds = bench_time(step_production, &work, size->budget);
    if (work.field == NULL) {
        return false;
    }
    sil_destroy_field(work.field);
    print_figure(run, size->key, size, seconds / substeps);
    return true;
}

typedef struct plain_work {
    plain_field field;
    int32_t age;
} plain_work;

static double step_plain(void *context) {
    plain_work *const work = context;
    if (work->age++ == SUBSTEPS_A_LIFE) {
        fill_cells(work->field.cells, work->field.width * work->field.height);
        work->age = 1;
    }
    plain_substep(&work->field);
    return work->field.cells[0];
}

static double copy_grid(void *context) {
    const plain_field *const field = context;
    const size_t count = field->width * field->height;
    memcpy(field->scratch, field->cells, count * sizeof *field->cells);
    return field->scratch[count - 1];
}

static bool wants(const bench_run *run, const char *key) {
    return key != NULL && bench_wants(run, key);
}

static void time_yardsticks(bench_run *run, const grid_size *size, double *cells, double *scratch) {
    plain_work work = {.field = {.width = (size_t)size->width,
                                 .height = (size_t)size->height,
                                 .a = climate.diffusion,
                                 .bx = climate.wind_x,
                                 .bz = climate.wind_z,
                                 .f = exp(-climate.decay)}};
    work.field.cells = cells;
    work.field.scratch = scratch;
    if (wants(run, size->plain_key)) {
        print_figure(run, size->plain_key, size, bench_time(step_plain, &work, size->budget));
    }
    if (wants(run, size->copy_key)) {
        print_figure(run, size->copy_key, size, bench_time(copy_grid, &work.field, size->budget));
    }
}

static bool time_size(bench_run *run, const grid_size *size) {
    if (!wants(run, size->key) && !wants(run, size->plain_key) && !wants(run, size->copy_key)) {
        return true;
    }
    const size_t count = cell_count(size);
    double *const cells = calloc(count, sizeof *cells);
    double *const scratch = calloc(count, sizeof *scratch);
    bool ok = (cells != NULL && scratch != NULL) ||
              SIL_FAIL(&run->error, "out of memory for the grids of %s", size->key);
    if (ok) {
        fill_cells(cells, count);
        ok = !wants(run, size->key) || time_production(run, size, cells);
    }
    if (ok) {
        time_yardsticks(run, size, cells, scratch);
    }
    free(cells);
    free(scratch);
    return ok;
}

bool bench_field(bench_run *run) {
    for (size_t i = 0; i < SIL_COUNT_OF(sizes); i++) {
        if (!time_size(run, &sizes[i])) {
            return false;
        }
    }
    return true;
}
