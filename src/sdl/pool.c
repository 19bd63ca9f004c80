#include "sillage/sdl.h"

#include "sdl/sdl_error.h"

typedef struct pool_job {
    sil_task_fn *task;
    void *context;
    int task_count;
} pool_job;

typedef struct pool_worker {
    sil_sdl_thread_pool *pool;
    SDL_Thread *thread;
    int number;
} pool_worker;

struct sil_sdl_thread_pool {
    SDL_mutex *run_lock; // Held for a whole run.
    SDL_mutex *lock;     // Guards `job` to `closing`.
    SDL_cond *work_posted, *work_done;
    pool_job job;
    int workers_wanted; // Workers that may still join the job.
    int busy;           // Workers that have joined it and not left.
    bool closing;
    SDL_atomic_t next_task;
    int count;
    pool_worker workers[SIL_SDL_MAX_THREADS]; // Number 0 is the caller.
};

static void take_tasks(sil_sdl_thread_pool *pool, pool_job current, int number) {
    for (int index = SDL_AtomicAdd(&pool->next_task, 1); index < current.task_count;
         index = SDL_AtomicAdd(&pool->next_task, 1)) {
        current.task(index, number, current.context);
    }
}

static int run_worker(void *argument) {
    const pool_worker *self = argument;
    sil_sdl_thread_pool *pool = self->pool;
    SDL_LockMutex(pool->lock);
    while (!pool->closing) {
        if (pool->workers_wanted == 0) {
            SDL_CondWait(pool->work_posted, pool->lock);
            continue;
        }
        pool->workers_wanted--;
        pool->busy++;
        const pool_job current = pool->job;
        SDL_UnlockMutex(pool->lock);
        take_tasks(pool, current, self->number);
        SDL_LockMutex(pool->lock);
        pool->workers_wanted = 0;
        if (--pool->busy == 0) {
            SDL_CondSignal(pool->work_done);
        }
    }
    SDL_UnlockMutex(pool->lock);
    return 0;
}

static void run(sil_task_fn *task, int task_count, void *context, void *user) {
    sil_sdl_thread_pool *pool = user;
    const pool_job current = {.task = task, .context = context, .task_count = task_count};
    const int wanted = SDL_max(0, SDL_min(pool->count, task_count) - 1);
    SDL_LockMutex(pool->run_lock);
    SDL_LockMutex(pool->lock);
    pool->job = current;
    pool->workers_wanted = wanted;
    SDL_AtomicSet(&pool->next_task, 0);
    SDL_UnlockMutex(pool->lock);
    for (int i = 0; i < wanted; i++) {
        SDL_CondSignal(pool->work_posted);
    }

    take_tasks(pool, current, 0);

    // A worker that has not woken by now is not waited for.
    SDL_LockMutex(pool->lock);
    pool->workers_wanted = 0;
    while (pool->busy > 0) {
        SDL_CondWait(pool->work_done, pool->lock);
    }
    SDL_UnlockMutex(pool->lock);
    SDL_UnlockMutex(pool->run_lock);
}

static bool start(sil_sdl_thread_pool *pool, int count) {
    pool->run_lock = SDL_CreateMutex();
    pool->lock = SDL_CreateMutex();
    pool->work_posted = SDL_CreateCond();
    pool->work_done = SDL_CreateCond();
    if (pool->run_lock == NULL || pool->lock == NULL || pool->work_posted == NULL ||
        pool->work_done == NULL) {
        return false;
    }
    for (pool->count = 1; pool->count < count; pool->count++) {
        pool_worker *next = &pool->workers[pool->count];
        *next = (pool_worker){.pool = pool, .number = pool->count};
        next->thread = SDL_CreateThread(run_worker, "sillage", next);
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
        sil_fail_sdl(error, "");
        sil_prefix_error(error, "cannot start %d threads", count);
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
    SDL_DestroyMutex(pool->run_lock);
    SDL_free(pool);
}

sil_threads sil_sdl_get_threads(sil_sdl_thread_pool *pool) {
    return (sil_threads){.run = run, .count = pool->count, .user = pool};
}
