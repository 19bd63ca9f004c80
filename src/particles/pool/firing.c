// Starting a shot: finding it a place, and room in the budget.
#include "particles/pool/state.h"

#include "core/host.h"
#include "particles/desc/validate.h"
#include "particles/system/saved_state.h"

#include <string.h>

sil_shot sil_default_shot(void) {
    return (sil_shot){.scale = 1, .amount = 1, .emit_seconds = 1};
}

static bool check_shot(const sil_pool *pool, const sil_shot *shot) {
    sil_error error;
    if (!sil_check_controls((sil_controls){shot->rotation_degrees, shot->scale, shot->amount},
                            &error) ||
        (shot->style != NULL && !sil_check_style(shot->style, &error))) {
        sil_report_misuse(&pool->def.host, error.message);
        return false;
    }
    const double seconds = shot->emit_seconds;
    return (seconds > 0 && (seconds <= SIL_MAX_SECONDS || seconds == SIL_UNTIL_STOPPED)) ||
           sil_refuse_number(&pool->def.host, "emit_seconds", seconds,
                             "above 0 and at most 1e10; start from sil_default_shot");
}

static void end_endless_births(sil_place *place) {
    sil_system *const system = &place->system;
    for (int i = 0; isfinite(place->shot.last_birth) && i < system->track_count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        if (track->link.depth == 0) {
            sil_limit_births(system, track, place->shot.last_birth);
        }
    }
    // Only a shot that can be moved will cover any distance.
    if (system->has_stopped_emitting && !place->shot.has_handle) {
        system->last_distance = 0;
    }
}

static uint64_t slots_of(const sil_place *place) {
    uint64_t slots = 0;
    for (int i = 0; i < place->system.track_count; i++) {
        slots += sil_track_at(&place->system, i)->link.slots;
    }
    return slots;
}

uint64_t sil_pool_get_particle_count(const sil_pool *pool) {
    uint64_t slots = 0;
    for (size_t i = 0; i < pool->count; i++) {
        slots += slots_of(pool->places[i]);
    }
    return slots;
}

static bool gives_way(const sil_pool *pool, const sil_place *place, int32_t priority) {
    return place->shot.priority < priority ||
           (place->shot.priority == priority && pool->def.replaces_oldest);
}

// The oldest of the lowest priority among the first `count` shots, if it gives way. Otherwise NULL.
static sil_place *first_to_go(const sil_pool *pool, size_t count, int32_t priority) {
    sil_place *lowest = NULL;
    for (size_t i = 0; i < count; i++) {
        if (lowest == NULL || pool->places[i]->shot.priority < lowest->shot.priority) {
            lowest = pool->places[i];
        }
    }
    return lowest != NULL && gives_way(pool, lowest, priority) ? lowest : NULL;
}

// Whether the budget holds the new shot once all that give way to it have gone.
static bool can_fit(const sil_pool *pool, const sil_prepared *emitters, int32_t priority) {
    if (pool->def.max_particles == 0) {
        return true;
    }
    uint64_t slots = 0;
    for (int i = 0; i < emitters->count; i++) {
        slots += emitters->links[i].slots;
    }
    for (size_t i = 0; i < pool->count; i++) {
        slots += gives_way(pool, pool->places[i], priority) ? 0 : slots_of(pool->places[i]);
    }
    return slots <= pool->def.max_particles;
}

static void keep_to_budget(sil_pool *pool, int32_t priority) {
    uint64_t slots = pool->def.max_particles > 0 ? sil_pool_get_particle_count(pool) : 0;
    while (slots > pool->def.max_particles) {
        const sil_place *const going = first_to_go(pool, pool->count - 1, priority);
        slots -= slots_of(going);
        sil_free_place(pool, going);
    }
}

// The place of a shot that has finished but is still drawn is taken only if no other is free.
static sil_place *choose_place(const sil_pool *pool, int32_t priority) {
    if (pool->drawn_count < pool->def.capacity) {
        return pool->places[pool->drawn_count];
    }
    return pool->count < pool->def.capacity ? pool->places[pool->count]
                                            : first_to_go(pool, pool->count, priority);
}

// Moves `place` to the end of a list that holds it, and returns where it was.
static size_t move_to_end(sil_place **list, size_t count, const sil_place *place) {
    size_t index = 0;
    while (list[index] != place) {
        index++;
    }
    sil_place *const found = list[index];
    memmove(list + index, list + index + 1, (count - index - 1) * sizeof(sil_place *));
    list[count - 1] = found;
    return index;
}

void sil_free_place(sil_pool *pool, const sil_place *place) {
    move_to_end(pool->drawn, pool->drawn_count, place);
    pool->count -= move_to_end(pool->places, pool->drawn_count, place) < pool->count;
    pool->drawn_count--;
}

static void make_newest(sil_pool *pool, sil_place *place) {
    if (pool->drawn_count == pool->def.capacity) {
        sil_free_place(pool, place);
    }
    pool->places[pool->drawn_count] = pool->places[pool->count];
    pool->places[pool->count++] = place;
    pool->drawn[pool->drawn_count++] = place;
}

sil_place *sil_start_shot(sil_pool *pool, const sil_prepared *emitters, sil_shot_state state,
                          double now, const sil_shot *shot) {
    if (!check_shot(pool, shot) || !can_fit(pool, emitters, shot->priority)) {
        return NULL;
    }
    sil_place *const place = choose_place(pool, shot->priority);
    if (place == NULL) {
        return NULL;
    }
    // A place that last played the same emitters need not plan them again.
    const bool is_planned = emitters->revision != 0 && place->revision == emitters->revision;
    sil_system *const system = &place->system;
    if (!sil_start_emitters(system, is_planned ? NULL : emitters->descs, emitters->links,
                            emitters->count, now, shot->position,
                            (sil_controls){shot->rotation_degrees, shot->scale, shot->amount})) {
        return NULL;
    }
    pool->last_handle += state.has_handle;
    state.handle = pool->last_handle;
    state.last_birth = fmax(sil_seconds_to_counts(shot->emit_seconds) - 1, 0);
    state.target = shot->position;
    state.priority = shot->priority;
    place->shot = state;
    place->revision = emitters->revision;
    system->style = shot->style != NULL ? *shot->style : sil_default_style();
    sil_set_seed(system, shot->seed);
    sil_apply_pool_clock(pool, system);
    end_endless_births(place);
    make_newest(pool, place);
    keep_to_budget(pool, shot->priority);
    return place;
}

// With a still emitter, LOCAL space gives the same particles and needs no memory. Only an effect
// that meets the world keeps its own space.
static bool fire(sil_pool *pool, sil_effect *effect, double now, const sil_shot *shot) {
    sil_desc *const descs = effect->emitters;
    const int count = effect->count;
    if (sil_is_steered(shot->rotation_degrees, shot->scale, shot->amount)) {
        sil_make_steerable(effect);
    }
    const bool is_made_local = count <= SIL_MAX_EMITTERS && !sil_any_meets_world(descs, count);
    for (int i = 0; is_made_local && i < count; i++) {
        descs[i].simulation_space = SIL_SPACE_LOCAL;
    }
    sil_error error;
    sil_parent_link links[SIL_MAX_EMITTERS];
    if (!sil_check_to_play(descs, count, links, &error)) {
        sil_report_misuse(&pool->def.host, error.message);
        return false;
    }
    const sil_prepared emitters = {descs, links, count, 0};
    return sil_start_shot(pool, &emitters, (sil_shot_state){.effect = 0}, now, shot) != NULL;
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

sil_shot_handle sil_pool_play(sil_pool *pool, sil_effect_id effect, double now,
                              const sil_shot *shot) {
    const sil_pool_effect *const known = sil_find_pool_effect(pool, effect);
    if (known == NULL) {
        sil_refuse_number(&pool->def.host, "effect", effect, "an id from sil_pool_add_effect");
        return 0;
    }
    const bool is_steered = sil_is_steered(shot->rotation_degrees, shot->scale, shot->amount);
    const sil_shot_state state = {.effect = effect, .has_handle = true, .is_steerable = is_steered};
    sil_place *const place = sil_start_shot(pool, &known->forms[is_steered], state, now, shot);
    if (place == NULL) {
        return 0;
    }
    place->system.identity = known->identity;
    return place->shot.handle;
}
