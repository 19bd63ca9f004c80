#include "sillage/pool.h"

#include "core/host.h"
#include "particles/state.h"

#include <string.h>

struct sil_pool {
    sil_pool_def def;
    size_t count;
    sil_system *memory;
    sil_system **systems; // Those in use, oldest first, and then the free ones.
};

sil_pool_def sil_default_pool_def(void) {
    return (sil_pool_def){.host = sil_default_host(), .capacity = 64};
}

sil_shot sil_default_shot(void) {
    return (sil_shot){.emit_seconds = 1};
}

sil_pool *sil_create_pool(const sil_pool_def *def) {
    sil_pool *const pool = sil_allocate(&def->host, 1, sizeof *pool);
    if (pool == NULL) {
        return NULL;
    }
    *pool = (sil_pool){.def = *def};
    pool->memory = sil_allocate(&def->host, def->capacity, sizeof *pool->memory);
    pool->systems = sil_allocate(&def->host, def->capacity, sizeof(sil_system *));
    if (pool->memory == NULL || pool->systems == NULL) {
        sil_destroy_pool(pool);
        return NULL;
    }
    for (size_t i = 0; i < def->capacity; i++) {
        pool->memory[i] = sil_inert_system(&(sil_system_def){.host = def->host});
        pool->systems[i] = &pool->memory[i];
    }
    return pool;
}

void sil_destroy_pool(sil_pool *pool) {
    if (pool != NULL) {
        sil_release(&pool->def.host, pool->memory);
        sil_release(&pool->def.host, pool->systems);
        sil_release(&pool->def.host, pool);
    }
}

bool sil_pool_fire(sil_pool *pool, const sil_desc *desc, double now, const sil_shot *shot) {
    const bool is_continuous = desc->emission.mode == SIL_EMISSION_CONTINUOUS;
    if (is_continuous && !(shot->emit_seconds > 0 && shot->emit_seconds <= SIL_MAX_SECONDS)) {
        return sil_refuse_number(&pool->def.host, "emit_seconds", shot->emit_seconds,
                                 "above 0 and at most 1e10");
    }
    const bool is_full = pool->count == pool->def.capacity;
    if (is_full && !(pool->def.replaces_oldest && pool->count > 0)) {
        return false;
    }
    // With a still emitter LOCAL gives the same particles, and needs no memory.
    sil_desc local = *desc;
    local.simulation_space = SIL_SPACE_LOCAL;
    sil_system *const system = pool->systems[is_full ? 0 : pool->count];
    if (!sil_play(system, &local, now, shot->position)) {
        return false;
    }
    sil_set_seed(system, shot->seed);
    if (is_continuous) {
        sil_end_births(system, fmax(sil_seconds_to_counts(shot->emit_seconds) - 1, 0));
    }
    if (is_full) {
        pool->count--;
        memmove(pool->systems, pool->systems + 1, pool->count * sizeof(sil_system *));
    }
    pool->systems[pool->count++] = system;
    return true;
}

void sil_pool_update(sil_pool *pool, double now) {
    size_t kept = 0;
    for (size_t i = 0; i < pool->count; i++) {
        sil_system *const system = pool->systems[i];
        if (now < system->clock.now) {
            sil_seek(system, now, NULL);
        } else {
            sil_update(system, now, system->step.position);
        }
        if (!sil_is_finished(system)) {
            pool->systems[i] = pool->systems[kept];
            pool->systems[kept++] = system;
        }
    }
    pool->count = kept;
}

void sil_pool_clear(sil_pool *pool) {
    pool->count = 0;
}

size_t sil_pool_get_count(const sil_pool *pool) {
    return pool->count;
}

const sil_system *sil_pool_get_system(const sil_pool *pool, size_t index) {
    return index < pool->count ? pool->systems[index] : NULL;
}
