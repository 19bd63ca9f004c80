// A pool's two kinds of snapshot. A restore first checks everything and gets the memory, which
// changes no shot, and only then takes the saved shots over.
#include "particles/pool/state.h"

#include "core/error.h"
#include "particles/system/saved_state.h"
#include "particles/system/snapshot.h"

#include <string.h>

_Static_assert(sizeof(sil_shot_state) == 40, "a state has the same bytes on every platform");

static bool check_count(const sil_pool *pool, uint64_t count, sil_error *error) {
    return count <= pool->def.capacity ||
           SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                       "the snapshot has %lu effects; the pool has room for %lu",
                       (unsigned long)count, (unsigned long)pool->def.capacity);
}

// `handle` is that of the shot before, and becomes this one's.
static bool check_shot(const sil_shot_state *shot, sil_shot_handle *handle,
                       sil_shot_handle last_handle, sil_error *error) {
    const bool is_possible =
        shot->has_handle <= 1 && shot->is_steerable <= 1 && shot->handle <= last_handle &&
        last_handle < UINT64_MAX / 2 && shot->handle >= *handle + shot->has_handle &&
        sil_is_coordinate(shot->target) && shot->last_birth >= 0 &&
        (isinf(shot->last_birth) || shot->last_birth <= SIL_MAX_SECONDS * SIL_CLOCK_RATE);
    *handle = shot->handle;
    return is_possible || SIL_FAIL(error, "a shot's state is malformed");
}

// No pool holds a stopped effect. It is saved without its records, so a few bytes could ask for any
// amount of memory.
static bool check_whole_system(sil_pool *pool, sil_reader *reader, sil_place *place,
                               sil_error *error) {
    sil_saved_system saved;
    if (!sil_take_system(reader, &pool->def.host, &pool->restored_pixels, &saved, error)) {
        return false;
    }
    if (saved.system.is_stopped) {
        return SIL_FAIL(error, "an effect's state is malformed: it is stopped");
    }
    return sil_reserve_storage(&place->system, sil_saved_storage(&saved)) ||
           SIL_FAIL_MEMORY(error, "out of memory for an effect's emitters and birth records");
}

static void adopt_whole_system(sil_pool *pool, sil_reader *reader, sil_place *place) {
    sil_saved_system saved;
    sil_take_system(reader, &pool->def.host, &pool->restored_pixels, &saved, NULL);
    sil_adopt_system(&place->system, &saved, NULL);
    place->revision = 0;
}

static void finish_restore(sil_pool *pool, size_t count, sil_shot_handle last_handle) {
    for (size_t i = 0; i < count; i++) {
        pool->drawn[i] = pool->places[i];
        sil_apply_pool_clock(pool, &pool->places[i]->system);
    }
    pool->count = pool->drawn_count = count;
    pool->last_handle = last_handle;
    sil_clear_pixel_store(&pool->restored_pixels);
}

// The self-contained kind: the count and each system. If the pool has used handles or priorities,
// the last handle and each shot's state follow.

static const sil_snapshot_format whole_format = {"SILSHOTS", "pool", 2, false};

static bool has_shot_states(const sil_pool *pool) {
    bool has = pool->last_handle > 0;
    for (size_t i = 0; i < pool->count; i++) {
        has |= pool->places[i]->shot.priority != 0;
    }
    return has;
}

// A system's snapshot has its `last_distance` only among the extras. For a shot, that also tells
// whether the game stopped the births, so the shot says it otherwise.
static bool has_unsaved_stop(const sil_place *place) {
    return place->shot.has_handle && !place->system.uses_extras &&
           isfinite(place->system.last_distance);
}

static void put_shot(sil_writer *writer, const sil_place *place) {
    const sil_shot_state *const shot = &place->shot;
    sil_put_word(writer, shot->handle);
    // Nothing reads it later unless the shot has a handle.
    sil_put_double(writer, shot->has_handle ? shot->last_birth : (double)INFINITY);
    sil_put_vec2(writer, shot->target);
    sil_put_word(writer, (uint32_t)shot->priority);
    sil_put_word(writer,
                 shot->has_handle | shot->is_steerable << 1 | (has_unsaved_stop(place) ? 4U : 0U));
}

static sil_shot_state take_shot(sil_reader *reader, bool *has_stop) {
    sil_shot_state shot = {.handle = sil_take_word(reader)};
    shot.last_birth = sil_take_double(reader);
    shot.target = sil_take_vec2(reader);
    shot.priority = (int32_t)(uint32_t)sil_take_at_most(reader, UINT32_MAX);
    const uint32_t flags = (uint32_t)sil_take_at_most(reader, 7);
    shot.has_handle = flags & 1;
    shot.is_steerable = flags >> 1 & 1;
    *has_stop = flags & 4;
    shot.effect = (sil_effect_id)sil_take_at_most(reader, UINT32_MAX);
    return shot;
}

static void put_content(sil_writer *writer, const void *object) {
    const sil_pool *const pool = object;
    sil_written_pixels written = {.count = 0};
    sil_put_word(writer, pool->count);
    for (size_t i = 0; i < pool->count; i++) {
        sil_put_system(writer, &pool->places[i]->system, SIL_FOR_SNAPSHOT, &written);
    }
    if (has_shot_states(pool)) {
        sil_put_word(writer, pool->last_handle);
        for (size_t i = 0; i < pool->count; i++) {
            put_shot(writer, pool->places[i]);
            sil_put_word(writer, pool->places[i]->shot.effect);
            sil_put_word(writer, pool->places[i]->system.identity.played);
        }
    }
}

size_t sil_save_pool(const sil_pool *pool, uint8_t *buffer, size_t capacity) {
    return sil_write_snapshot(&whole_format, put_content, pool, buffer, capacity);
}

static bool check_whole(sil_pool *pool, sil_reader content, size_t count, sil_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!check_whole_system(pool, &content, pool->places[i], error)) {
            return false;
        }
    }
    if (content.size > 0) {
        const sil_shot_handle last_handle = sil_take_at_most(&content, UINT64_MAX / 2);
        sil_shot_handle handle = 0;
        for (size_t i = 0; i < count; i++) {
            bool has_stop;
            const sil_shot_state shot = take_shot(&content, &has_stop);
            sil_take_word(&content);
            if (!check_shot(&shot, &handle, last_handle, error)) {
                return false;
            }
        }
    }
    return sil_close_snapshot(&content, error);
}

// A shot belongs to the pool's effect of the saved id only if that is the effect that it played.
static void take_saved_shot(const sil_pool *pool, sil_reader *reader, sil_place *place) {
    bool has_stop;
    place->shot = take_shot(reader, &has_stop);
    if (has_stop) {
        place->system.last_distance = 0;
    }
    place->system.identity.played = sil_take_word(reader);
    const sil_pool_effect *const effect = sil_find_pool_effect(pool, place->shot.effect);
    if (effect == NULL || !sil_is_same_effect(effect->identity, place->system.identity)) {
        place->shot.effect = 0;
    }
}

bool sil_restore_pool(sil_pool *pool, const uint8_t *bytes, size_t size, sil_error *error) {
    sil_reader content;
    if (!sil_open_snapshot(&whole_format, bytes, size, &content, error)) {
        return false;
    }
    const size_t count = (size_t)sil_take_at_most(&content, content.size);
    if (!check_count(pool, count, error) || !check_whole(pool, content, count, error)) {
        sil_clear_pixel_store(&pool->restored_pixels);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        sil_place *const place = pool->places[i];
        adopt_whole_system(pool, &content, place);
        place->shot =
            (sil_shot_state){.last_birth = (double)INFINITY, .target = place->system.step.position};
    }
    const bool has_states = content.size > 0;
    const sil_shot_handle last_handle = has_states ? sil_take_word(&content) : 0;
    for (size_t i = 0; has_states && i < count; i++) {
        take_saved_shot(pool, &content, pool->places[i]);
    }
    finish_restore(pool, count, last_handle);
    return true;
}

uint64_t sil_pool_get_checksum(const sil_pool *pool) {
    sil_writer writer = {0};
    for (size_t i = 0; i < pool->count; i++) {
        sil_put_word(&writer, sil_get_checksum(&pool->places[i]->system));
    }
    if (has_shot_states(pool)) {
        sil_put_word(&writer, pool->last_handle);
        for (size_t i = 0; i < pool->count; i++) {
            put_shot(&writer, pool->places[i]);
        }
    }
    return sil_writer_checksum(&writer);
}

// State alone: the count and the last handle, and for each shot its state and its system's. A shot
// with descriptors of its own has its whole system instead.

static const sil_snapshot_format state_format = {"SILPOOLS", "pool's state", 1, true};

typedef struct state_head {
    uint64_t count;
    sil_shot_handle last_handle;
} state_head;

static size_t put_whole_system(const sil_system *system, sil_written_pixels *written, uint8_t *to) {
    sil_writer writer = {0};
    writer.bytes = to;
    sil_put_system(&writer, system, SIL_FOR_SNAPSHOT, written);
    return writer.size;
}

size_t sil_save_pool_state(const sil_pool *pool, uint8_t *buffer, size_t capacity) {
    size_t size = SIL_FRAME_SIZE + sizeof(state_head);
    sil_written_pixels written = {.count = 0};
    for (size_t i = 0; i < pool->count; i++) {
        const sil_place *const place = pool->places[i];
        size += sizeof place->shot + (place->shot.effect != 0
                                          ? sil_state_size(&place->system)
                                          : put_whole_system(&place->system, &written, NULL));
    }
    if (size > capacity) {
        return size;
    }
    written.count = 0;
    const state_head head = {pool->count, pool->last_handle};
    uint8_t *to = (uint8_t *)memcpy(buffer + SIL_FRAME_HEAD_SIZE, &head, sizeof head) + sizeof head;
    for (size_t i = 0; i < pool->count; i++) {
        const sil_place *const place = pool->places[i];
        to = (uint8_t *)memcpy(to, &place->shot, sizeof place->shot) + sizeof place->shot;
        to = place->shot.effect != 0 ? sil_put_state(&place->system, to)
                                     : to + put_whole_system(&place->system, &written, to);
    }
    sil_seal_snapshot(&state_format, buffer, size);
    return size;
}

// Planning emitters costs far more than copying a state. So the shot at `index` takes a place that
// already has its emitters, if one is near: after a rollback of a few ticks, most have one.
static sil_place *choose_planned_place(const sil_pool *pool, size_t index, uint64_t revision) {
    enum { FARTHEST = 256 };
    sil_place **const places = pool->reordered;
    const size_t end =
        pool->def.capacity - index < FARTHEST ? pool->def.capacity : index + FARTHEST;
    size_t chosen = index;
    while (chosen < end && places[chosen]->revision != revision) {
        chosen++;
    }
    // Failing that, it takes the farthest, which is the least likely to suit the next shots.
    chosen = chosen < end ? chosen : end - 1;
    sil_place *const place = places[chosen];
    places[chosen] = places[index];
    places[index] = place;
    return place;
}

static bool check_shot_state(sil_pool *pool, sil_reader *content, size_t index,
                             const sil_shot_state *shot, sil_error *error) {
    if (shot->effect == 0) {
        return check_whole_system(pool, content, choose_planned_place(pool, index, 0), error);
    }
    const sil_pool_effect *const effect = sil_find_pool_effect(pool, shot->effect);
    if (effect == NULL) {
        return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND,
                           "the state has a shot of effect %lu, and the pool has %lu effects; add "
                           "the same effects in the same order",
                           (unsigned long)shot->effect, (unsigned long)pool->effect_count);
    }
    if (!sil_check_state(content, effect->identity, error)) {
        return SIL_FAIL_IN(error, "effect %lu: ", (unsigned long)shot->effect);
    }
    const sil_prepared *const form = &effect->forms[shot->is_steerable];
    sil_place *const place = choose_planned_place(pool, index, form->revision);
    return place->revision == form->revision ||
           sil_reserve_storage(&place->system,
                               sil_storage_needed(form->descs, form->links, form->count)) ||
           SIL_FAIL_MEMORY(error, "out of memory for an effect's emitters and birth records");
}

static bool check_states(sil_pool *pool, sil_reader content, state_head head, sil_error *error) {
    memcpy(pool->reordered, pool->places, pool->def.capacity * sizeof(sil_place *));
    sil_shot_handle handle = 0;
    for (size_t i = 0; i < head.count; i++) {
        sil_shot_state shot;
        if (!sil_take_struct(&content, &shot, sizeof shot)) {
            break;
        }
        if (!check_shot(&shot, &handle, head.last_handle, error) ||
            !check_shot_state(pool, &content, i, &shot, error)) {
            return false;
        }
    }
    return sil_close_snapshot(&content, error);
}

static void apply_shot_state(sil_pool *pool, sil_reader *content, sil_place *place) {
    sil_take_struct(content, &place->shot, sizeof place->shot);
    if (place->shot.effect == 0) {
        adopt_whole_system(pool, content, place);
        return;
    }
    const sil_pool_effect *const effect = sil_find_pool_effect(pool, place->shot.effect);
    const sil_prepared *const form = &effect->forms[place->shot.is_steerable];
    if (place->revision != form->revision) {
        sil_adopt_emitters(&place->system, form->descs, form->links, form->count);
        place->system.identity = effect->identity;
        place->revision = form->revision;
    }
    const uint8_t *const end =
        sil_apply_state(&place->system, content->bytes, place->shot.last_birth);
    sil_take_raw(content, (size_t)(end - content->bytes));
}

bool sil_restore_pool_state(sil_pool *pool, const uint8_t *bytes, size_t size, sil_error *error) {
    sil_reader content;
    state_head head = {0, 0};
    if (!sil_open_snapshot(&state_format, bytes, size, &content, error)) {
        return false;
    }
    content.failed = !sil_take_struct(&content, &head, sizeof head) || head.last_handle >> 63 != 0;
    if (!check_count(pool, head.count, error) || !check_states(pool, content, head, error)) {
        sil_clear_pixel_store(&pool->restored_pixels);
        return false;
    }
    sil_place **const places = pool->reordered;
    pool->reordered = pool->places;
    pool->places = places;
    for (size_t i = 0; i < head.count; i++) {
        apply_shot_state(pool, &content, places[i]);
    }
    finish_restore(pool, (size_t)head.count, head.last_handle);
    return true;
}
