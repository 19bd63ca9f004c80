// The field's workloads, each with a check of what it has computed.
#ifndef SIL_BENCH_FIELD_WORK_H
#define SIL_BENCH_FIELD_WORK_H

#include "sillage/field.h"

typedef enum field_task {
    FIELD_PLAIN,    // A sub-step of the face form.
    FIELD_COPY,     // memcpy of the grid.
    FIELD_FRESH,    // A call of the production solver, with every cell positive.
    FIELD_THREADED, // The same on all threads.
    FIELD_DECAYED,  // The same on one, after 40,000 ticks.
} field_task;

// What the workloads of one size share. Only FIELD_PLAIN keeps anything in the two grids, and the
// check of a production solver overwrites that.
typedef struct field_arena {
    int32_t width, height;
    double tick_duration; // Of the production solver.
    double *cells, *scratch;
    sil_error *error;
} field_arena;

typedef struct field_work {
    const field_arena *arena;
    const char *key;
    sil_host host;
    field_task task;
    int32_t substeps; // In one repetition.
    sil_field *field; // The production solver's; NULL once a creation has failed.
    int64_t age;      // Repetitions since the cells were filled.
    double first_mass;
} field_work;

// Takes the first four members. Destroy `work->field` afterwards, even after a failure.
bool field_work_start(field_work *work);

// A `bench_work`, whose context is a `field_work`.
double field_work_repeat(void *context);

// Whether the repetitions so far gave the right result. Ends the work.
bool field_work_check(field_work *work);

#endif
