// Deep passes, bands and threads change no bit.
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "field/settings.h"
#include "field/solvers.h"
#include "field/sweep.h"

// For the climate's wind alone.
static sil_transport_plan plan_transport(const sil_field_def *def) {
    const sil_wind wind = {def->climate.wind_x, def->climate.wind_z};
    return sil_plan_substeps(def, wind, sil_substeps_for(def, fabs(wind.x) + fabs(wind.z)));
}

enum { MOST_WORKERS = 16 };

typedef struct share {
    sil_task_fn *task;
    void *context;
    int worker, workers, task_count;
} share;

typedef struct crew {
    int workers;
    int most_tasks; // In one run.
} crew;

static void *run_share(void *context) {
    const share *const own = context;
    for (int index = own->worker; index < own->task_count; index += own->workers) {
        own->task(index, own->worker, own->context);
    }
    return NULL;
}

static void run_on_threads(sil_task_fn *task, int task_count, void *context, void *user) {
    crew *const team = user;
    team->most_tasks = task_count > team->most_tasks ? task_count : team->most_tasks;
    pthread_t threads[MOST_WORKERS];
    share shares[MOST_WORKERS];
    for (int i = 0; i < team->workers; i++) {
        shares[i] = (share){task, context, i, team->workers, task_count};
        assert_int_equal(pthread_create(&threads[i], NULL, run_share, &shares[i]), 0);
    }
    for (int i = 0; i < team->workers; i++) {
        pthread_join(threads[i], NULL);
    }
}

// Each band then finds its neighbour finished, where without threads it finds it untouched.
static void run_backwards(sil_task_fn *task, int task_count, void *context, void *user) {
    (void)user;
    for (int index = task_count - 1; index >= 0; index--) {
        task(index, 0, context);
    }
}

static double *random_cells(test_random *random, size_t count) {
    double *const cells = malloc(count * sizeof *cells);
    assert_non_null(cells);
    for (size_t i = 0; i < count; i++) {
        cells[i] = random_int(random, 0, 9) == 0 ? 0 : random_between(random, 0, 5);
    }
    return cells;
}

// R is 0.85, less a little, so a tick of n takes n sub-steps.
static sil_field_def windy_def(test_random *random, int width, int height, int substeps) {
    sil_field_def def = still_def(width, height, NULL);
    const double wind = random_between(random, 0, 0.4);
    def.climate = (sil_climate){
        .diffusion = 0.1124999,
        .decay = 0.01,
        .wind_x = random_int(random, 0, 1) ? wind : -wind,
        .wind_z = random_int(random, 0, 1) ? 0.4 - wind : wind - 0.4,
    };
    def.tick_duration = substeps;
    return def;
}

// One sub-step from one grid into another, in the production solver's order of operations.
static void step_apart(const sil_field_def *def, const sil_stencil *stencil, double *cells) {
    const ptrdiff_t width = def->width;
    double *const old = malloc(cell_count(def) * sizeof *old);
    assert_non_null(old);
    memcpy(old, cells, cell_count(def) * sizeof *old);
    for (int z = 0; z < def->height; z++) {
        const int along_z = (z > 0 ? SIL_HAS_LOWER : 0) | (z + 1 < def->height ? SIL_HAS_UPPER : 0);
        for (int x = 0; x < width; x++) {
            const int along_x = (x > 0 ? SIL_HAS_LOWER : 0) | (x + 1 < width ? SIL_HAS_UPPER : 0);
            const double *const at = old + z * width + x;
            const double left = along_x & SIL_HAS_LOWER ? stencil->from_left * at[-1] : 0;
            const double right = along_x & SIL_HAS_UPPER ? stencil->from_right * at[1] : 0;
            const double below = along_z & SIL_HAS_LOWER ? stencil->from_below * at[-width] : 0;
            const double above = along_z & SIL_HAS_UPPER ? stencil->from_above * at[width] : 0;
            cells[z * width + x] =
                ((left + right) + (below + above)) + stencil->kept[along_z][along_x] * at[0];
        }
    }
    free(old);
}

static void call_apart(const sil_field_def *def, const sil_transport_plan *plan, int substeps,
                       double *cells) {
    for (int done = 1; done <= substeps; done++) {
        step_apart(def, done < substeps ? &plan->early : &plan->last, cells);
    }
}

static void check_random_sweep(test_random *random, sil_simd simd, sil_threads threads) {
    const sil_transport_kernels *const kernels = sil_transport_for(simd);
    sil_sweep_shape shape = {.width = kernels->min_width + random_int(random, 0, 18)};
    shape.most_depth = random_int(random, 1, 8);
    shape.most_bands = random_int(random, 1, 5);
    shape.height = shape.most_depth * shape.most_bands + random_int(random, 0, 12);
    shape.rows_a_turn = random_int(random, 1, 12);
    shape.band_work = random_int(random, 1, 100);
    sil_field_def def = windy_def(random, (int)shape.width, (int)shape.height, 2);
    def.host.threads = threads;
    const sil_transport_plan plan = plan_transport(&def);

    double *const expected = random_cells(random, cell_count(&def));
    sil_sweep sweep;
    assert_true(sil_allocate_sweep(&sweep, &shape, &def.host));
    memcpy(sweep.cells, expected, cell_count(&def) * sizeof *expected);
    for (int i = 0; i < 6; i++) {
        const int depth = random_int(random, 1, shape.most_depth);
        sil_run_pass(&sweep, &(sil_pass){kernels->uniform, depth, &plan.early, &plan.last},
                     &def.host);
        call_apart(&def, &plan, depth, expected);
        assert_memory_equal(sweep.cells, expected, cell_count(&def) * sizeof *expected);
    }
    sil_release_sweep(&sweep, &def.host);
    free(expected);
}

static void any_shape_of_sweep_gives_the_bits_of_two_grids(NO_STATE) {
    test_random random = {1};
    crew team = {.workers = 3};
    FOR_EACH_SIMD(simd) {
        for (int i = 0; i < 150; i++) {
            check_random_sweep(&random, simd, sil_default_host().threads);
            check_random_sweep(&random, simd, (sil_threads){run_backwards, 2, NULL});
        }
        for (int i = 0; i < 10; i++) {
            check_random_sweep(&random, simd, (sil_threads){run_on_threads, team.workers, &team});
        }
    }
    assert_int_equal(team.most_tasks, 5);
}

// Returns the most bands that a pass had on the threads.
static int check_field(sil_field_def def, sil_simd simd, int workers, const double *expected) {
    crew team = {.workers = workers};
    test_heap heap = {0};
    def.host.threads = (sil_threads){run_on_threads, workers, &team};
    def.host.allocator = test_allocator(&heap);
    def.host.simd_cap = simd;
    sil_field *const field = create_field(&def);
    assert_true(heap.live_bytes <= 2 * cell_count(&def) * sizeof(double) + 2048);
    const size_t calls = heap.calls;
    sil_field_step(field);
    sil_field_step(field);
    assert_int_equal(heap.calls, calls);
    assert_memory_equal(sil_field_get_cells(field), expected, cell_count(&def) * sizeof *expected);
    sil_destroy_field(field);
    return team.most_tasks;
}

static void every_thread_count_and_vector_width_gives_the_same_field(NO_STATE) {
    static const struct {
        int width, height, substeps;
        int bands; // On 16 threads, or 0 where it stays on the caller's.
    } cases[] = {
        {40, 26, 9, 0},    {65, 67, 17, 0}, {1, 5003, 7, 0},  {5003, 1, 3, 0},  {331, 401, 1, 0},
        {331, 401, 11, 4}, {9, 7507, 8, 2}, {4099, 67, 3, 2}, {733, 719, 1, 2},
    };
    test_random random = {2};
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        sil_field_def def = windy_def(&random, cases[i].width, cases[i].height, cases[i].substeps);
        double *const initial = random_cells(&random, cell_count(&def));
        double *const expected = malloc(cell_count(&def) * sizeof *expected);
        assert_non_null(expected);
        memcpy(expected, initial, cell_count(&def) * sizeof *expected);
        def.initial = initial;
        const sil_transport_plan plan = plan_transport(&def);
        assert_int_equal(plan.substeps, cases[i].substeps);
        call_apart(&def, &plan, plan.substeps, expected);
        call_apart(&def, &plan, plan.substeps, expected);

        int workers = 1;
        FOR_EACH_SIMD(simd) {
            check_field(def, simd, workers++, expected);
        }
        assert_int_equal(check_field(def, SIL_SIMD_AVX512, MOST_WORKERS, expected), cases[i].bands);
        free(initial);
        free(expected);
    }
}

// In a deep pass each band also works on its neighbours' rows, and must not count those.
static void bands_book_each_loss_once(NO_STATE) {
    test_random random = {3};
    crew team = {.workers = 4};
    sil_field_def def = windy_def(&random, 331, 401, 11);
    double *const initial = random_cells(&random, cell_count(&def));
    def.initial = initial;
    def.edges = (sil_edges){SIL_EDGE_OPEN, SIL_EDGE_OPEN, SIL_EDGE_OPEN, SIL_EDGE_OPEN};
    def.keeps_ledger = true;
    def.host.threads = (sil_threads){run_on_threads, team.workers, &team};
    sil_field *const field = create_field(&def);
    const double mass = sil_field_get_ledger(field).mass;
    sil_field_step(field);
    const sil_ledger ledger = sil_field_get_ledger(field);
    assert_int_equal(team.most_tasks, 4);
    assert_true(ledger.outflow > 0);
    assert_near((ledger.mass + ledger.decayed + ledger.outflow) / mass, 1, 1e-12);
    sil_destroy_field(field);
    free(initial);
}

static void bands_change_no_bit_with_a_diffusion_grid_or_a_limiter(NO_STATE) {
    test_random random = {4};
    for (int kind = 0; kind < 3; kind++) {
        sil_field_def def = windy_def(&random, 331, 401, 1);
        double *const values = random_cells(&random, cell_count(&def));
        def.initial = values;
        def.tick_duration = kind != 0 ? 0.1 : 1;
        def.diffusion_grid = kind != 0 ? values : NULL;
        def.advection = kind != 1 ? SIL_ADVECTION_LIMITED : SIL_ADVECTION_UPWIND;
        def.edges.left = def.edges.right = SIL_EDGE_OPEN;
        def.edges.bottom = def.edges.top = kind != 0 ? SIL_EDGE_WRAP : SIL_EDGE_OPEN;
        def.keeps_ledger = true;
        sil_field *const alone = create_field(&def);
        crew team = {.workers = 2 + kind};
        test_heap heap = {0};
        def.host.threads = (sil_threads){run_on_threads, team.workers, &team};
        def.host.allocator = test_allocator(&heap);
        sil_field *const banded = create_field(&def);
        const size_t calls = heap.calls;
        sil_field_step(alone);
        sil_field_step(banded);
        assert_int_equal(heap.calls, calls);
        assert_int_equal(team.most_tasks, team.workers);
        assert_memory_equal(sil_field_get_cells(banded), sil_field_get_cells(alone),
                            cell_count(&def) * sizeof *values);
        assert_near(sil_field_get_ledger(banded).outflow, sil_field_get_ledger(alone).outflow, 0);
        assert_near(sil_field_get_ledger(banded).decayed, sil_field_get_ledger(alone).decayed, 0);
        sil_destroy_field(alone);
        sil_destroy_field(banded);
        free(values);
    }
}

TEST_MAIN(TEST(any_shape_of_sweep_gives_the_bits_of_two_grids),
          TEST(every_thread_count_and_vector_width_gives_the_same_field),
          TEST(bands_book_each_loss_once),
          TEST(bands_change_no_bit_with_a_diffusion_grid_or_a_limiter))
