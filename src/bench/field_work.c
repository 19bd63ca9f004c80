#include "bench/field_work.h"

#include <math.h>
#include <string.h>

#include "bench/field_plain.h"
#include "core/error.h"

// With cells of size 1, these are also the coefficients of a sub-step of length 1.
static const sil_climate climate = {
    .diffusion = 0.048, .decay = 0.018, .wind_x = 0.2, .wind_z = -0.1};

// The workload has every cell positive, and the upwind corner falls to 1e-200 in some 3,500
// sub-steps. So both solvers start afresh after this many, in the round that reaches it.
enum { SUBSTEPS_A_LIFE = 2000 };

// Left alone, doubles would by then be subnormal.
enum { TICKS_OF_DECAY = 40000 };

// What the production solver may drop from a cell.
#define NEGLIGIBLE 1e-200

static size_t cell_count(const field_arena *arena) {
    return (size_t)arena->width * (size_t)arena->height;
}

static double sum_cells(const field_arena *arena, const double *cells) {
    double sum = 0;
    for (int32_t z = 0; z < arena->height; z++) {
        double row = 0;
        for (int32_t x = 0; x < arena->width; x++) {
            row += *cells++;
        }
        sum += row;
    }
    return sum;
}

static void fill_cells(field_work *work, double *cells) {
    for (size_t i = 0; i < cell_count(work->arena); i++) {
        cells[i] = 1 + (double)(i % 37) / 16;
    }
    work->first_mass = sum_cells(work->arena, cells);
    work->age = 0;
}

static void step_plainly(const field_arena *arena, double duration) {
    plain_substep(&(plain_field){
        .width = (size_t)arena->width,
        .height = (size_t)arena->height,
        .a = climate.diffusion * duration,
        .bx = climate.wind_x * duration,
        .bz = climate.wind_z * duration,
        .f = exp(-climate.decay * duration),
        .cells = arena->cells,
        .scratch = arena->scratch,
    });
}

static bool renew_field(field_work *work) {
    const field_arena *const arena = work->arena;
    fill_cells(work, arena->scratch);
    sil_field_def def = sil_default_field_def();
    def.host = work->host;
    def.width = arena->width;
    def.height = arena->height;
    def.spacing = 1;
    def.tick_duration = arena->tick_duration;
    def.climate = climate;
    def.initial = arena->scratch;
    sil_destroy_field(work->field);
    work->field = sil_create_field(&def, arena->error);
    return work->field != NULL;
}

bool field_work_start(field_work *work) {
    if (work->task == FIELD_PLAIN || work->task == FIELD_COPY) {
        work->substeps = 1;
        fill_cells(work, work->arena->cells);
        return true;
    }
    if (!renew_field(work)) {
        return false;
    }
    work->substeps = sil_field_get_substeps(work->field);
    while (work->task == FIELD_DECAYED && work->age < TICKS_OF_DECAY) {
        field_work_repeat(work);
    }
    return true;
}

double field_work_repeat(void *context) {
    field_work *const work = context;
    const field_arena *const arena = work->arena;
    if (work->task == FIELD_COPY) {
        memcpy(arena->scratch, arena->cells, cell_count(arena) * sizeof *arena->cells);
        return arena->scratch[cell_count(arena) - 1];
    }
    const bool spent = work->task != FIELD_DECAYED && work->age * work->substeps >= SUBSTEPS_A_LIFE;
    if (work->task == FIELD_PLAIN) {
        if (spent) {
            fill_cells(work, arena->cells);
        }
        step_plainly(arena, 1);
        work->age++;
        return arena->cells[0];
    }
    if (work->field == NULL || (spent && !renew_field(work))) {
        return 0;
    }
    sil_field_step(work->field);
    work->age++;
    return sil_field_get_cells(work->field)[0];
}

// Every repetition since the cells were filled has left its mark on the mass.
static bool check_mass(const field_work *work, const double *cells, double duration) {
    const double expected = work->first_mass * exp(-climate.decay * duration * (double)work->age);
    const double mass = sum_cells(work->arena, cells);
    return fabs(mass - expected) <= 1e-10 * expected + NEGLIGIBLE ||
           SIL_FAIL(work->arena->error, "%s: the mass is %.17g, and should be %.17g", work->key,
                    mass, expected);
}

// Repeating all of the timed calls plainly would take minutes, so both solvers make one more.
static bool check_next_call(const field_work *work) {
    const field_arena *const arena = work->arena;
    const size_t count = cell_count(arena);
    memcpy(arena->cells, sil_field_get_cells(work->field), count * sizeof *arena->cells);
    for (int32_t done = 0; done < work->substeps; done++) {
        step_plainly(arena, arena->tick_duration / work->substeps);
    }
    sil_field_step(work->field);
    const double *const cells = sil_field_get_cells(work->field);
    for (size_t i = 0; i < count; i++) {
        if (!(fabs(cells[i] - arena->cells[i]) <= 1e-12 * arena->cells[i] + NEGLIGIBLE)) {
            return SIL_FAIL(arena->error, "%s: cell %zu is %.17g, and the face form gives %.17g",
                            work->key, i, cells[i], arena->cells[i]);
        }
    }
    return true;
}

bool field_work_check(field_work *work) {
    const field_arena *const arena = work->arena;
    if (work->task == FIELD_COPY) {
        return memcmp(arena->scratch, arena->cells, cell_count(arena) * sizeof(double)) == 0 ||
               SIL_FAIL(arena->error, "%s: the copy differs from the grid", work->key);
    }
    if (work->task == FIELD_PLAIN) {
        return check_mass(work, arena->cells, 1);
    }
    return work->field != NULL &&
           check_mass(work, sil_field_get_cells(work->field), arena->tick_duration) &&
           check_next_call(work);
}
