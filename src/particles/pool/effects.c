// The effects that a pool keeps, and swapping one for another while its shots play.
#include "particles/pool/state.h"

#include "core/error.h"
#include "core/host.h"
#include "particles/desc/validate.h"
#include "particles/system/saved_state.h"

#include <string.h>

static bool prepare(sil_pool *pool, const sil_effect *effect, sil_pool_effect *made,
                    sil_error *error) {
    sil_parent_link found[SIL_MAX_EMITTERS];
    if (!sil_check_to_play(effect->emitters, effect->count, found, error)) {
        return false;
    }
    const size_t count = (size_t)effect->count;
    made->memory = sil_allocate(&pool->def.host, 2 * count, sizeof(sil_desc) + sizeof *found);
    if (made->memory == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the effect");
    }
    sil_desc *const descs = made->memory;
    sil_parent_link *const links = (sil_parent_link *)(descs + 2 * count);
    // What an emitter inherits changes neither its links nor its validity.
    for (size_t form = 0; form < 2; form++) {
        memcpy(descs + form * count, effect->emitters, count * sizeof *descs);
        made->forms[form] =
            (sil_prepared){descs + form * count, links, effect->count, ++pool->last_revision};
    }
    memcpy(links, found, count * sizeof *links);
    sil_make_emitters_steerable(descs + count, effect->count);
    made->identity = sil_identify(descs, links, effect->count);
    for (size_t i = 0; i < count; i++) {
        sil_retain_pixels(sil_pixels_of(&descs[i]));
    }
    return true;
}

void sil_free_pool_effect(const sil_pool *pool, const sil_pool_effect *effect) {
    for (int i = 0; i < effect->forms[0].count; i++) {
        sil_release_pixels(sil_pixels_of(&effect->forms[0].descs[i]));
    }
    sil_release(&pool->def.host, effect->memory);
}

static bool make_room_for_effect(sil_pool *pool) {
    if (pool->effect_count < pool->effect_capacity) {
        return true;
    }
    const size_t capacity = 2 * pool->effect_capacity + 16;
    sil_pool_effect *const effects = sil_allocate(&pool->def.host, capacity, sizeof *effects);
    if (effects == NULL) {
        return false;
    }
    for (size_t i = 0; i < pool->effect_count; i++) {
        effects[i] = pool->effects[i];
    }
    sil_release(&pool->def.host, pool->effects);
    pool->effects = effects;
    pool->effect_capacity = capacity;
    return true;
}

sil_effect_id sil_pool_add_effect(sil_pool *pool, const sil_effect *effect, sil_error *error) {
    if (!make_room_for_effect(pool)) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the pool's list of effects");
        return 0;
    }
    return prepare(pool, effect, &pool->effects[pool->effect_count], error)
               ? (sil_effect_id)++pool->effect_count
               : 0;
}

// These two keep the shot's state. The first gets the memory, so that the second cannot fail.

static bool reserve_for(sil_place *place, const sil_prepared *form, size_t *scratch_size) {
    const size_t size = sil_state_size(&place->system);
    *scratch_size = size > *scratch_size ? size : *scratch_size;
    return sil_reserve_storage(&place->system,
                               sil_storage_needed(form->descs, form->links, form->count));
}

static void swap_to(sil_place *place, const sil_prepared *form, uint8_t *scratch) {
    sil_swap_emitters(&place->system, form->descs, form->links, form->count, place->shot.last_birth,
                      scratch);
    place->revision = form->revision;
}

bool sil_pool_swap_effect(sil_pool *pool, sil_effect_id id, const sil_effect *effect,
                          sil_error *error) {
    if (sil_find_pool_effect(pool, id) == NULL) {
        return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND, "the pool has no effect with the id %lu",
                           (unsigned long)id);
    }
    sil_pool_effect made;
    if (!prepare(pool, effect, &made, error)) {
        return false;
    }
    size_t size = 1;
    bool has_room = true;
    for (size_t i = 0; has_room && i < pool->count; i++) {
        sil_place *const place = pool->places[i];
        has_room = place->shot.effect != id ||
                   reserve_for(place, &made.forms[place->shot.is_steerable], &size);
    }
    uint8_t *const scratch = has_room ? sil_allocate(&pool->def.host, 1, size) : NULL;
    if (scratch == NULL) {
        sil_free_pool_effect(pool, &made);
        return SIL_FAIL_MEMORY(error, "out of memory for the new effect's birth records");
    }
    sil_pool_effect *const kept = &pool->effects[id - 1];
    made.identity.played = kept->identity.played;
    for (size_t i = 0; i < pool->count; i++) {
        sil_place *const place = pool->places[i];
        if (place->shot.effect == id) {
            swap_to(place, &made.forms[place->shot.is_steerable], scratch);
        }
    }
    sil_release(&pool->def.host, scratch);
    sil_free_pool_effect(pool, kept);
    *kept = made;
    return true;
}

// For a shot that a snapshot brought to a pool without its effect.
static bool steer_own_emitters(sil_system *system) {
    sil_effect effect;
    sil_get_effect(system, &effect);
    sil_make_steerable(&effect);
    return sil_swap_effect(system, &effect, NULL);
}

static bool steer_kept_effect(const sil_pool *pool, sil_place *place) {
    const sil_prepared *const form = &sil_find_pool_effect(pool, place->shot.effect)->forms[true];
    size_t size = 1;
    uint8_t *const scratch =
        reserve_for(place, form, &size) ? sil_allocate(&pool->def.host, 1, size) : NULL;
    const bool has_room = scratch != NULL;
    if (has_room) {
        swap_to(place, form, scratch);
    }
    sil_release(&pool->def.host, scratch);
    return has_room;
}

bool sil_make_shot_steerable(sil_pool *pool, sil_place *place) {
    if (!place->shot.is_steerable) {
        place->shot.is_steerable = place->shot.effect != 0 ? steer_kept_effect(pool, place)
                                                           : steer_own_emitters(&place->system);
    }
    return place->shot.is_steerable;
}
