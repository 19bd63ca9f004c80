// The field's figures, in nanoseconds a cell and sub-step.
#include <math.h>
#include <stdlib.h>

#include "bench/bench.h"
#include "bench/field_work.h"
#include "core/error.h"
#include "core/host.h"

enum { TASK_COUNT = FIELD_DECAYED + 1 };

// The figures of one size are read as ratios, so their workloads take turns, and a slow spell of
// the machine falls on all of them.
typedef struct grid_size {
    int32_t width, height;
    double tick_duration;
    int turns;
    double seconds_a_turn;
    const char *keys[TASK_COUNT];
} grid_size;

static const grid_size sizes[] = {
    {40, 26, 1, 15, 0.02,
     .keys = {[FIELD_PLAIN] = "field_plain_ns_40x26",
              [FIELD_FRESH] = "field_ns_40x26",
              [FIELD_DECAYED] = "field_decayed_ns_40x26"}},
    {512, 512, 1, 15, 0.02,
     .keys = {[FIELD_PLAIN] = "field_plain_ns_512", [FIELD_FRESH] = "field_ns_512"}},
    // A tick of 13 takes 8 sub-steps.
    {4096, 4096, 13, 3, 0.15,
     .keys = {[FIELD_PLAIN] = "field_plain_ns_4096",
              [FIELD_COPY] = "field_copy_ns_4096",
              [FIELD_FRESH] = "field_ns_4096",
              [FIELD_THREADED] = "field_threads_ns_4096"}},
};

// `works` are in the order of `field_task`, so that no check overwrites what a later one needs.
static bool time_in_turns(bench_run *run, const grid_size *size, field_work *works, int count) {
    double best[TASK_COUNT] = {0};
    for (int turn = 0; turn < size->turns; turn++) {
        for (int i = 0; i < count; i++) {
            const double seconds = bench_time(field_work_repeat, &works[i], size->seconds_a_turn);
            best[i] = turn == 0 ? seconds : fmin(best[i], seconds);
            if (turn == size->turns - 1 && !field_work_check(&works[i])) {
                return false;
            }
        }
    }
    for (int i = 0; i < count; i++) {
        bench_print(run, works[i].key,
                    best[i] * 1e9 / size->width / size->height / works[i].substeps);
    }
    return true;
}

static bool time_size(bench_run *run, const grid_size *size) {
    field_arena arena = {size->width, size->height, size->tick_duration, .error = &run->error};
    field_work works[TASK_COUNT];
    int count = 0;
    for (int task = 0; task < TASK_COUNT; task++) {
        if (size->keys[task] != NULL && bench_wants(run, size->keys[task])) {
            works[count++] = (field_work){
                .arena = &arena,
                .key = size->keys[task],
                .task = (field_task)task,
                .host = task == FIELD_THREADED ? run->host : run->single_host,
            };
        }
    }
    if (count == 0) {
        return true;
    }
    const size_t cells = (size_t)size->width * (size_t)size->height;
    arena.cells = calloc(cells, sizeof *arena.cells);
    arena.scratch = calloc(cells, sizeof *arena.scratch);
    bool ok = (arena.cells != NULL && arena.scratch != NULL) ||
              SIL_FAIL_MEMORY(&run->error, "out of memory for the grids of %s", works[0].key);
    for (int i = 0; ok && i < count; i++) {
        ok = field_work_start(&works[i]);
    }
    ok = ok && time_in_turns(run, size, works, count);
    for (int i = 0; i < count; i++) {
        sil_destroy_field(works[i].field);
    }
    free(arena.cells);
    free(arena.scratch);
    return ok;
}

bool bench_field(bench_run *run) {
    for (size_t i = 0; i < SIL_COUNT_OF(sizes); i++) {
        if (!time_size(run, &sizes[i])) {
            return false;
        }
    }
    return bench_field_walls(run) && bench_gray_scott(run);
}
