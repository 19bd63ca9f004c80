// Creating a pool, updating it, and the calls that act on all of its shots.
#include "particles/pool/state.h"

#include "core/host.h"

sil_pool_def sil_default_pool_def(void) {
    return (sil_pool_def){.host = sil_default_host(), .capacity = 64};
}

sil_pool *sil_create_pool(const sil_pool_def *def) {
    sil_pool *const pool = sil_allocate(&def->host, 1, sizeof *pool);
    if (pool == NULL) {
        return NULL;
    }
    *pool = (sil_pool){.def = *def, .time_scale = 1};
    pool->memory = sil_allocate(&def->host, def->capacity, sizeof *pool->memory);
    pool->places = sil_allocate(&def->host, def->capacity, sizeof(sil_place *));
    pool->drawn = sil_allocate(&def->host, def->capacity, sizeof(sil_place *));
    pool->reordered = sil_allocate(&def->host, def->capacity, sizeof(sil_place *));
    if (pool->memory == NULL || pool->places == NULL || pool->drawn == NULL ||
        pool->reordered == NULL) {
        pool->def.capacity = 0;
        sil_destroy_pool(pool);
        return NULL;
    }
    for (size_t i = 0; i < def->capacity; i++) {
        sil_init_system(&pool->memory[i].system, &(sil_system_def){.host = def->host});
        pool->memory[i].shot = (sil_shot_state){.handle = 0};
        pool->memory[i].revision = 0;
        pool->places[i] = &pool->memory[i];
    }
    return pool;
}

void sil_destroy_pool(sil_pool *pool) {
    if (pool == NULL) {
        return;
    }
    const sil_host *const host = &pool->def.host;
    for (size_t i = 0; i < pool->def.capacity; i++) {
        sil_free_system_parts(&pool->memory[i].system);
    }
    for (size_t i = 0; i < pool->effect_count; i++) {
        sil_free_pool_effect(pool, &pool->effects[i]);
    }
    sil_release(host, pool->effects);
    sil_release(host, pool->memory);
    sil_release(host, pool->places);
    sil_release(host, pool->drawn);
    sil_release(host, pool->reordered);
    sil_release(host, pool);
}

void sil_apply_pool_clock(const sil_pool *pool, sil_system *system) {
    if (system->is_paused != pool->is_paused || system->clock.rate != pool->time_scale ||
        system->has_zero_scale) {
        sil_set_time_scale(system, pool->time_scale);
        sil_set_paused(system, pool->is_paused);
    }
}

static void apply_clock_to_all(sil_pool *pool) {
    for (size_t i = 0; i < pool->count; i++) {
        sil_apply_pool_clock(pool, &pool->places[i]->system);
    }
}

void sil_pool_set_world(sil_pool *pool, sil_world *world) {
    for (size_t i = 0; i < pool->def.capacity; i++) {
        sil_set_world(&pool->memory[i].system, world);
    }
}

void sil_pool_set_quality(sil_pool *pool, float quality) {
    if (sil_check_quality(&pool->def.host, quality)) {
        for (size_t i = 0; i < pool->def.capacity; i++) {
            pool->memory[i].system.quality = quality;
        }
    }
}

static void update_shot(const sil_pool *pool, sil_place *place, double now, sil_event_fn *report,
                        void *user) {
    sil_system *const system = &place->system;
    const sil_vec2 target = place->shot.target;
    // A shot that waits for its start begins where it has been moved to by then.
    if (system->step.time < 0 && place->shot.has_handle) {
        sil_teleport(system, target);
    }
    if (now < system->clock.now) {
        // A seek while paused or at a scale of 0 would leave the system's clock in the future.
        sil_set_paused(system, false);
        sil_set_time_scale(system, system->clock.rate);
        sil_seek(system, now, NULL);
        sil_apply_pool_clock(pool, system);
    } else if (report != NULL) {
        sil_update_with_events(system, now, target, report, user);
    } else {
        sil_update(system, now, target);
    }
    // Births by distance have no schedule to end, so they go on to the end of this step.
    if (system->counts_distance && system->step.time >= place->shot.last_birth) {
        system->last_distance = fmin(system->last_distance, system->extras.distance);
    }
}

void sil_pool_update(sil_pool *pool, double now) {
    sil_pool_update_with_events(pool, now, NULL, NULL);
}

void sil_pool_update_with_events(sil_pool *pool, double now, sil_event_fn *report, void *user) {
    size_t kept = 0;
    for (size_t i = 0; i < pool->count; i++) {
        sil_place *const place = pool->places[i];
        update_shot(pool, place, now, report, user);
        pool->drawn[i] = place;
        if (!sil_is_finished(&place->system)) {
            pool->places[i] = pool->places[kept];
            pool->places[kept++] = place;
        }
    }
    pool->drawn_count = pool->count;
    pool->count = kept;
}

void sil_pool_set_clock(sil_pool *pool, double now) {
    for (size_t i = 0; i < pool->count; i++) {
        sil_set_clock(&pool->places[i]->system, now);
    }
}

void sil_pool_set_paused(sil_pool *pool, bool paused) {
    pool->is_paused = paused;
    apply_clock_to_all(pool);
}

void sil_pool_set_time_scale(sil_pool *pool, double scale) {
    if (sil_check_time_scale(&pool->def.host, scale)) {
        pool->time_scale = scale;
        apply_clock_to_all(pool);
    }
}

void sil_pool_clear(sil_pool *pool) {
    pool->count = pool->drawn_count = 0;
}

size_t sil_pool_get_count(const sil_pool *pool) {
    return pool->count;
}

const sil_system *sil_pool_get_system(const sil_pool *pool, size_t index) {
    return index < pool->count ? &pool->places[index]->system : NULL;
}

size_t sil_pool_get_drawn_count(const sil_pool *pool) {
    return pool->drawn_count;
}

const sil_system *sil_pool_get_drawn_system(const sil_pool *pool, size_t index) {
    return index < pool->drawn_count ? &pool->drawn[index]->system : NULL;
}
