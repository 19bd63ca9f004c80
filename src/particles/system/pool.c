#include "sillage/pool.h"

#include "core/error.h"
#include "core/host.h"
#include "particles/desc/validate.h"
#include "particles/system/snapshot.h"

#include <string.h>

struct sil_pool {
    sil_pool_def def;
    size_t count;
    bool is_paused;
    double time_scale;
    sil_system *memory;
    sil_system **systems; // Those in use, oldest first, and then the free ones.
    // Those in use, and those that finished in their last step, oldest first.
    const sil_system **drawn;
    size_t drawn_count;
};

sil_pool_def sil_default_pool_def(void) {
    return (sil_pool_def){.host = sil_default_host(), .capacity = 64};
}

sil_shot sil_default_shot(void) {
    return (sil_shot){.scale = 1, .amount = 1, .emit_seconds = 1};
}

sil_pool *sil_create_pool(const sil_pool_def *def) {
    sil_pool *const pool = sil_allocate(&def->host, 1, sizeof *pool);
    if (pool == NULL) {
        return NULL;
    }
    *pool = (sil_pool){.def = *def, .time_scale = 1};
    pool->memory = sil_allocate(&def->host, def->capacity, sizeof *pool->memory);
    pool->systems = sil_allocate(&def->host, def->capacity, sizeof(sil_system *));
    pool->drawn = sil_allocate(&def->host, def->capacity, sizeof(sil_system *));
    if (pool->memory == NULL || pool->systems == NULL || pool->drawn == NULL) {
        pool->def.capacity = 0;
        sil_destroy_pool(pool);
        return NULL;
    }
    for (size_t i = 0; i < def->capacity; i++) {
        sil_init_system(&pool->memory[i], &(sil_system_def){.host = def->host});
        pool->systems[i] = &pool->memory[i];
    }
    return pool;
}

void sil_destroy_pool(sil_pool *pool) {
    if (pool != NULL) {
        for (size_t i = 0; i < pool->def.capacity; i++) {
            sil_drop_cache(&pool->memory[i]);
            sil_release(&pool->def.host, pool->memory[i].storage);
        }
        sil_release(&pool->def.host, pool->memory);
        sil_release(&pool->def.host, pool->systems);
        sil_release(&pool->def.host, pool->drawn);
        sil_release(&pool->def.host, pool);
    }
}

static bool check_shot(const sil_pool *pool, const sil_shot *shot) {
    return (shot->emit_seconds > 0 && shot->emit_seconds <= SIL_MAX_SECONDS) ||
           sil_refuse_number(&pool->def.host, "emit_seconds", shot->emit_seconds,
                             "above 0 and at most 1e10; start from sil_default_shot");
}

static void apply_clock(const sil_pool *pool, sil_system *system) {
    sil_set_time_scale(system, pool->time_scale);
    sil_set_paused(system, pool->is_paused);
}

static void apply_clock_to_all(sil_pool *pool) {
    for (size_t i = 0; i < pool->count; i++) {
        apply_clock(pool, pool->systems[i]);
    }
}

static void end_endless_births(sil_system *system, double seconds) {
    for (int i = 0; i < system->track_count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        if (track->link.depth == 0 && isinf(track->plan.schedule.final_birth)) {
            sil_end_births(system, track, fmax(sil_seconds_to_counts(seconds) - 1, 0));
        }
    }
}

// The index in `systems` for a new effect. Effects that have finished but are still drawn come
// first among the free systems, and are taken only if no other is left. Failing that, the oldest
// goes.
static size_t choose_place(const sil_pool *pool) {
    if (pool->drawn_count < pool->def.capacity) {
        return pool->drawn_count;
    }
    return pool->count < pool->def.capacity ? pool->count : 0;
}

// Makes the effect in `place` the newest.
static void take_place(sil_pool *pool, size_t place) {
    sil_system *const system = pool->systems[place];
    if (place < pool->drawn_count) {
        size_t index = 0;
        while (pool->drawn[index] != system) {
            index++;
        }
        pool->drawn_count--;
        memmove(pool->drawn + index, pool->drawn + index + 1,
                (pool->drawn_count - index) * sizeof(sil_system *));
    }
    pool->drawn[pool->drawn_count++] = system;
    if (place < pool->count) {
        pool->count--;
        memmove(pool->systems, pool->systems + 1, pool->count * sizeof(sil_system *));
    } else {
        pool->systems[place] = pool->systems[pool->count];
    }
    pool->systems[pool->count++] = system;
}

// With a still emitter, LOCAL space gives the same particles and needs no memory. Only an effect
// that meets the world keeps its own space.
static bool fire(sil_pool *pool, sil_effect *effect, double now, const sil_shot *shot) {
    sil_desc *const descs = effect->emitters;
    const int count = effect->count;
    if (shot->rotation_degrees != 0 || shot->scale != 1 || shot->amount != 1) {
        sil_make_steerable(effect);
    }
    const sil_controls controls = {shot->rotation_degrees, shot->scale, shot->amount};
    const bool is_made_local = count <= SIL_MAX_EMITTERS && !sil_any_meets_world(descs, count);
    for (int i = 0; is_made_local && i < count; i++) {
        descs[i].simulation_space = SIL_SPACE_LOCAL;
    }
    sil_error error;
    sil_parent_link links[SIL_MAX_EMITTERS];
    if (!sil_check_emitters(descs, count, links, &error) || !sil_check_controls(controls, &error)) {
        sil_report_misuse(&pool->def.host, error.message);
        return false;
    }
    const bool is_full = pool->count == pool->def.capacity;
    if (!check_shot(pool, shot) || (is_full && !(pool->def.replaces_oldest && pool->count > 0))) {
        return false;
    }
    const size_t place = choose_place(pool);
    sil_system *const system = pool->systems[place];
    if (!sil_start_emitters(system, descs, links, count, now, shot->position, controls)) {
        return false;
    }
    sil_set_seed(system, shot->seed);
    apply_clock(pool, system);
    end_endless_births(system, shot->emit_seconds);
    take_place(pool, place);
    return true;
}

bool sil_pool_fire(sil_pool *pool, const sil_desc *desc, double now, const sil_shot *shot) {
    sil_effect copy; // Zeroing the unused emitters would cost more than the shot.
    copy.count = 1;
    copy.emitters[0] = *desc;
    return fire(pool, &copy, now, shot);
}

bool sil_pool_fire_effect(sil_pool *pool, const sil_effect *effect, double now,
                          const sil_shot *shot) {
    sil_effect copy = *effect;
    return fire(pool, &copy, now, shot);
}

void sil_pool_set_world(sil_pool *pool, sil_world *world) {
    for (size_t i = 0; i < pool->def.capacity; i++) {
        sil_set_world(&pool->memory[i], world);
    }
}

void sil_pool_update(sil_pool *pool, double now) {
    sil_pool_update_with_events(pool, now, NULL, NULL);
}

void sil_pool_update_with_events(sil_pool *pool, double now, sil_event_fn *report, void *user) {
    size_t kept = 0;
    for (size_t i = 0; i < pool->count; i++) {
        sil_system *const system = pool->systems[i];
        if (now < system->clock.now) {
            // A seek while paused or at a scale of 0 would leave the system's clock in the future.
            sil_set_paused(system, false);
            sil_set_time_scale(system, system->clock.rate);
            sil_seek(system, now, NULL);
            apply_clock(pool, system);
        } else if (report != NULL) {
            sil_update_with_events(system, now, system->step.position, report, user);
        } else {
            sil_update(system, now, system->step.position);
        }
        pool->drawn[i] = system;
        if (!sil_is_finished(system)) {
            pool->systems[i] = pool->systems[kept];
            pool->systems[kept++] = system;
        }
    }
    pool->drawn_count = pool->count;
    pool->count = kept;
}

void sil_pool_set_clock(sil_pool *pool, double now) {
    for (size_t i = 0; i < pool->count; i++) {
        sil_set_clock(pool->systems[i], now);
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
    return index < pool->count ? pool->systems[index] : NULL;
}

size_t sil_pool_get_drawn_count(const sil_pool *pool) {
    return pool->drawn_count;
}

const sil_system *sil_pool_get_drawn_system(const sil_pool *pool, size_t index) {
    return index < pool->drawn_count ? pool->drawn[index] : NULL;
}

static const sil_snapshot_format format = {"SILSHOTS", "pool", 2};

static void put_content(sil_writer *writer, const void *object) {
    const sil_pool *const pool = object;
    sil_put_word(writer, pool->count);
    for (size_t i = 0; i < pool->count; i++) {
        sil_put_system(writer, pool->systems[i], SIL_FOR_SNAPSHOT);
    }
}

size_t sil_save_pool(const sil_pool *pool, uint8_t *buffer, size_t capacity) {
    return sil_write_snapshot(&format, put_content, pool, buffer, capacity);
}

// Validates the saved effects and reserves their memory, which changes none that is playing.
static bool check_shots(sil_pool *pool, sil_reader shots, size_t count, sil_error *error) {
    for (size_t i = 0; i < count; i++) {
        sil_saved_system saved;
        if (!sil_take_system(&shots, &saved, error)) {
            return false;
        }
        // No pool holds a stopped effect. It is saved without its records, so a few bytes could ask
        // for any amount of memory.
        if (saved.system.is_stopped) {
            return SIL_FAIL(error, "an effect's state is malformed: it is stopped");
        }
        if (!sil_reserve_storage(pool->systems[i], sil_saved_storage(&saved))) {
            return SIL_FAIL_MEMORY(error,
                                   "out of memory for an effect's emitters and birth records");
        }
    }
    return sil_close_snapshot(&shots, error);
}

bool sil_restore_pool(sil_pool *pool, const uint8_t *bytes, size_t size, sil_error *error) {
    sil_reader content;
    if (!sil_open_snapshot(&format, bytes, size, &content, error)) {
        return false;
    }
    const size_t count = (size_t)sil_take_at_most(&content, content.size);
    if (count > pool->def.capacity) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "the snapshot has %lu effects; the pool has room for %lu",
                           (unsigned long)count, (unsigned long)pool->def.capacity);
    }
    if (!check_shots(pool, content, count, error)) {
        return false;
    }
    for (pool->count = 0; pool->count < count; pool->count++) {
        sil_saved_system saved;
        sil_take_system(&content, &saved, NULL);
        sil_adopt_system(pool->systems[pool->count], &saved, NULL);
        pool->drawn[pool->count] = pool->systems[pool->count];
    }
    pool->drawn_count = count;
    apply_clock_to_all(pool);
    return true;
}

uint64_t sil_pool_get_checksum(const sil_pool *pool) {
    sil_writer writer = {0};
    for (size_t i = 0; i < pool->count; i++) {
        sil_put_word(&writer, sil_get_checksum(pool->systems[i]));
    }
    return sil_writer_checksum(&writer);
}
