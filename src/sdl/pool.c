#include "sillage/sdl.h"

#include <errno.h>

#include <SDL.h>

#include "core/error.h"

typedef struct job {
    sil_task_fn *task;
    void *context;
    int task_count;
} job;

typedef struct worker {
    sil_sdl_thread_pool *pool;
    SDL_Thread *thread;
    int number;
} worker;

struct sil_sdl_thread_pool {
    SDL_mutex *turn; // Held for a whole run.
    SDL_mutex *lock; // Guards `job` to `closing`.
    SDL_cond *work_posted, *work_done;
    job job;
    int open_seats; // Workers that may still join the job.
    int busy;       // Workers that have joined it and not left.
    bool closing;
    SDL_atomic_t next_task;
    int count;
    worker workers[SIL_SDL_MAX_THREADS]; // Number 0 is the caller.
};

static void take_tasks(sil_sdl_thread_pool *pool, job current, int number) {
    for (int index = SDL_AtomicAdd(&pool->next_task, 1); index < current.task_count;
         index = SDL_AtomicAdd(&pool->next_task, 1)) {
        current.task(index, number, current.context);
    }
}

static int serve(void *argument) {
    const worker *self = argument;
    sil_sdl_thread_pool *pool = self->pool;
    SDL_LockMutex(pool->lock);
    while (!pool->closing) {
        if (pool->open_seats == 0) {
            SDL_CondWait(pool->work_posted, pool->lock);
            continue;
        }
        pool->open_seats--;
        pool->busy++;
        const job current = pool->job;
        SDL_UnlockMutex(pool->lock);
        take_tasks(pool, current, self->number);
        SDL_LockMutex(pool->lock);
        pool->open_seats = 0;
        if (--pool->busy == 0) {
            SDL_CondSignal(pool->work_done);
        }
    }
    SDL_UnlockMutex(pool->lock);
    return 0;
}

static void run(sil_task_fn *task, int task_count, void *context, void *user) {
    sil_sdl_thread_pool *pool = user;
    const job current = {.task = task, .context = context, .task_count = task_count};
    const int seats = SDL_max(0, SDL_min(pool->count, task_count) - 1);
    SDL_LockMutex(pool->turn);
    SDL_LockMutex(pool->lock);
    pool->job = current;
    pool->open_seats = seats;
    SDL_AtomicSet(&pool->next_task, 0);
    SDL_UnlockMutex(pool->lock);
    for (int seat = 0; seat < seats; seat++) {
        SDL_CondSignal(pool->work_posted);
    }

    take_tasks(pool, current, 0);

    // A worker that has not woken by now is not waited for.
    SDL_LockMutex(pool->lock);
    pool->open_seats = 0;
    while (pool->busy > 0) {
        SDL_CondWait(pool->work_done, pool->lock);
    }
    SDL_UnlockMutex(pool->lock);
    SDL_UnlockMutex(pool->turn);
}

static bool start(sil_sdl_thread_pool *pool, int count) {
    pool->turn = SDL_CreateMutex();
    pool->lock = SDL_CreateMutex();
    pool->work_posted = SDL_CreateCond();
    pool->work_done = SDL_CreateCond();
    if (pool->turn == NULL || pool->lock == NULL || pool->work_posted == NULL ||
        pool->work_done == NULL) {
        return false;
    }
    for (pool->count = 1; pool->count < count; pool->count++) {
        worker *next = &pool->workers[pool->count];
        *next = (worker){.pool = pool, .number = pool->count};
        next->thread = SDL_CreateThread(serve, "sillage", next);
        if (next->thread == NULL) {
            return false;
        }
    }
    return true;
}

sil_sdl_thread_pool *sil_sdl_create_thread_pool(int count, sil_error *error) {
    if (count < 0 || count > SIL_SDL_MAX_THREADS) {
        sil_set_error(error, "the thread count is %d; allowed: 1 to %d, or 0 for every core", count,
                      SIL_SDL_MAX_THREADS);
        return NULL;
    }
    if (count == 0) {
        count = SDL_min(SDL_GetCPUCount(), SIL_SDL_MAX_THREADS);
    }
    sil_sdl_thread_pool *pool = SDL_calloc(1, sizeof *pool);
    if (pool == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for %d threads", count);
        return NULL;
    }
    errno = 0;
    if (!start(pool, count)) {
        sil_set_error(error, "cannot start %d threads: %s", count,
                      errno == ENOMEM ? "out of memory" : SDL_GetError());
        sil_sdl_destroy_thread_pool(pool);
        return NULL;
    }
    return pool;
}

void sil_sdl_destroy_thread_pool(sil_sdl_thread_pool *pool) {
    if (pool == NULL) {
        return;
    }
    if (pool->count > 1) {
        SDL_LockMutex(pool->lock);
        pool->closing = true;
        SDL_CondBroadcast(pool->work_posted);
        SDL_UnlockMutex(pool->lock);
    }
    for (int number = 1; number < pool->count; number++) {
        SDL_WaitThread(pool->workers[number].thread, NULL);
    }
    SDL_DestroyCond(pool->work_done);
    SDL_DestroyCond(pool->work_posted);
    SDL_DestroyMutex(pool->lock);
    SDL_DestroyMutex(pool->turn);
    SDL_free(pool);
}

sil_threads sil_sdl_get_threads(sil_sdl_thread_pool *pool) {
    return (sil_threads){.run = run, .count = pool->count, .user = pool};
}
