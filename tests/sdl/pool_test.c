#include <SDL.h>

#include "sillage/sdl.h"
#include "support/support.h"

enum { THREADS = 4, MOST_TASKS = 64 };

typedef struct tally {
    int runs[MOST_TASKS];
    SDL_atomic_t inside[THREADS], clashes, arrived;
} tally;

static void count_run(int index, int worker, void *context) {
    tally *counts = context;
    if (worker < 0 || worker >= THREADS || SDL_AtomicAdd(&counts->inside[worker], 1) != 0) {
        SDL_AtomicAdd(&counts->clashes, 1);
        return;
    }
    counts->runs[index]++;
    SDL_AtomicAdd(&counts->inside[worker], -1);
}

static void every_task_runs_once_before_the_call_returns(NO_STATE) {
    for (int count = 1; count <= THREADS; count++) {
        sil_sdl_thread_pool *pool = sil_sdl_create_thread_pool(count, NULL);
        const sil_threads threads = sil_sdl_get_threads(pool);
        assert_int_equal(threads.count, count);
        for (int round = 0; round < 1000; round++) {
            tally counts = {0};
            const int tasks = round % (MOST_TASKS + 1);
            threads.run(count_run, tasks, &counts, threads.user);
            assert_int_equal(SDL_AtomicGet(&counts.clashes), 0);
            for (int index = 0; index < MOST_TASKS; index++) {
                assert_int_equal(counts.runs[index], index < tasks);
            }
        }
        sil_sdl_destroy_thread_pool(pool);
    }
}

// It returns only if all the threads are in it at once.
static void meet(int index, int worker, void *context) {
    (void)index;
    tally *counts = context;
    counts->runs[worker]++;
    SDL_AtomicAdd(&counts->arrived, 1);
    while (SDL_AtomicGet(&counts->arrived) < THREADS) {
        SDL_Delay(1);
    }
}

static void the_caller_and_every_thread_take_part(NO_STATE) {
    sil_sdl_thread_pool *pool = sil_sdl_create_thread_pool(THREADS, NULL);
    const sil_threads threads = sil_sdl_get_threads(pool);
    for (int round = 0; round < 20; round++) {
        tally counts = {0};
        threads.run(meet, THREADS, &counts, threads.user);
        for (int worker = 0; worker < THREADS; worker++) {
            assert_int_equal(counts.runs[worker], 1);
        }
    }
    sil_sdl_destroy_thread_pool(pool);
}

static void a_bad_count_is_refused(NO_STATE) {
    sil_error error;
    assert_null(sil_sdl_create_thread_pool(SIL_SDL_MAX_THREADS + 1, &error));
    assert_contains(error.message, "257; allowed: 1 to 256");
    assert_null(sil_sdl_create_thread_pool(-1, NULL));
}

TEST_MAIN(TEST(every_task_runs_once_before_the_call_returns),
          TEST(the_caller_and_every_thread_take_part), TEST(a_bad_count_is_refused))
