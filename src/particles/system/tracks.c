// Setting up a system's tracks and the memory of their records, and the public calls that read
// them.
#include "core/hash.h"
#include "core/host.h"
#include "particles/sample/sample.h"
#include "particles/system/state.h"

#include <string.h>

static size_t whole_lines(size_t bytes) {
    return (bytes + SIL_CACHE_LINE - 1) / SIL_CACHE_LINE * SIL_CACHE_LINE;
}

static size_t track_bytes(int count) {
    return count > 1 ? whole_lines((size_t)(count - 1) * sizeof(sil_track)) : 0;
}

static size_t array_bytes(const sil_desc *desc, uint32_t count) {
    return whole_lines(sil_record_bytes(desc) * count);
}

uint32_t sil_replaced_capacity(const sil_desc *desc, const sil_parent_link *link) {
    const bool is_single_burst = link->schedule.period == 0;
    return sil_record_bytes(desc) > 0 && !is_single_burst ? link->window : 0;
}

size_t sil_storage_needed(const sil_desc *descs, const sil_parent_link *links, int count) {
    size_t bytes = track_bytes(count);
    for (int i = 0; i < count; i++) {
        bytes += array_bytes(&descs[i], links[i].window) +
                 array_bytes(&descs[i], sil_replaced_capacity(&descs[i], &links[i]));
    }
    return bytes;
}

uint32_t sil_records_needed(const sil_desc *descs, const sil_parent_link *links, int count) {
    uint32_t records = 0;
    for (int i = 0; i < count; i++) {
        records += sil_record_bytes(&descs[i]) > 0 ? links[i].window : 0;
    }
    return records;
}

// Returns the bytes that it took.
static size_t place_records(sil_records *records, const sil_desc *desc, uint32_t capacity,
                            void *memory) {
    records->born = sil_emits_by_distance(desc) ? memory : NULL;
    float *next = records->born != NULL ? (float *)(records->born + capacity) : memory;
    const uint32_t columns = sil_record_columns(desc);
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        if (sil_has_column(columns, (sil_column)column)) {
            records->columns[column] = next;
            next += capacity;
        }
    }
    return array_bytes(desc, capacity);
}

// In a world, a drift may hand any track to the rich sampler.
static bool has_features(const sil_system *system, const sil_track *track) {
    return track->is_rich || track->link.is_parent || system->world != NULL;
}

static void plan_features(const sil_system *system, sil_track *track) {
    if (has_features(system, track)) {
        sil_plan_features(&track->features, &track->desc, &track->link.schedule,
                          sil_track_at(system, track->link.root)->desc.loop_seconds);
    }
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    for (; *text != '\0'; text++) {
        hash = (hash ^ (uint8_t)*text) * SIL_GOLDEN_64;
    }
    return sil_mix64(hash);
}

sil_identity sil_identify(const sil_desc *descs, const sil_parent_link *links, int count) {
    sil_writer hasher = {0};
    for (int i = 0; i < count; i++) {
        sil_put_word(&hasher, hash_text(hash_text(links[i].slots, descs[i].name), descs[i].sprite));
        sil_put_double(&hasher, links[i].schedule.period);
    }
    return (sil_identity){hasher.hash, hasher.hash};
}

static sil_record_layout layout_of(const sil_desc *desc, const sil_parent_link *link) {
    const sil_schedule *const schedule = &link->schedule;
    sil_record_layout layout = {
        .name_hash = hash_text(0, desc->name),
        .period = schedule->period,
        .delay = schedule->delay,
        .loop = schedule->loop,
        .loop_waves = schedule->loop_waves,
        .prewarmed = schedule->prewarmed,
        .per_unit = sil_emits_by_distance(desc) ? desc->emission.rate : 0,
        .wave = schedule->wave,
        .record_bytes = (uint32_t)sil_record_bytes(desc),
    };
    layout.count = layout.record_bytes > 0 ? link->window : 0;
    layout.columns = layout.count > 0 ? sil_record_columns(desc) : 0;
    return layout;
}

static void plan_track(sil_track *track, const sil_track *root) {
    track->is_rich = sil_is_rich(&track->desc);
    track->is_world = sil_is_in_world(&root->desc);
    track->records = track->replaced = (sil_records){.count = 0};
    track->counted = (sil_birth_count){.births = 0};
    track->layout = layout_of(&track->desc, &track->link);
    track->plan = sil_make_plan(&track->desc, &track->link.schedule);
    track->blocks = sil_plan_blocks(track, root);
}

static void place_all_records(sil_system *system) {
    size_t used = track_bytes(system->track_count);
    for (int i = 0; i < system->track_count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        const sil_desc *const desc = &track->desc;
        if (track->layout.record_bytes > 0) {
            unsigned char *const storage = system->storage;
            track->records.count = track->link.window;
            used += place_records(&track->records, desc, track->link.window, storage + used);
            used += place_records(&track->replaced, desc, sil_replaced_capacity(desc, &track->link),
                                  storage + used);
        }
    }
}

static void plan_tracks(sil_system *system) {
    system->has_records = system->uses_extras = system->counts_distance = false;
    system->meets_world = false;
    for (int i = 0; i < system->track_count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        const sil_desc *const desc = &track->desc;
        plan_track(track, sil_track_at(system, track->link.root));
        plan_features(system, track);
        system->meets_world |= sil_meets_world(desc);
        if (track->layout.record_bytes > 0) {
            system->has_records = true;
            system->counts_distance |= sil_emits_by_distance(desc);
            system->uses_extras |= desc->inherit.rotation || desc->inherit.scale ||
                                   desc->inherit.amount || sil_emits_by_distance(desc);
        }
    }
    sil_plan_reaches(system);
    place_all_records(system);
    sil_set_seed(system, system->seed);
}

bool sil_reserve_storage(sil_system *system, size_t size) {
    if (size <= system->storage_size) {
        return true;
    }
    void *const storage = sil_allocate(&system->host, 1, size);
    if (storage == NULL) {
        return false;
    }
    if (system->storage != NULL) {
        memcpy(storage, system->storage, system->storage_size);
    }
    sil_release(&system->host, system->storage);
    system->storage = storage;
    system->storage_size = size;
    system->may_grow_cache = true;
    place_all_records(system);
    return true;
}

static void release_pixels(const sil_system *system) {
    for (int i = 0; i < system->track_count; i++) {
        sil_release_pixels(sil_track_at(system, i)->desc.shape.pixels);
    }
}

void sil_free_system_parts(sil_system *system) {
    sil_drop_cache(system);
    release_pixels(system);
    sil_release(&system->host, system->storage);
}

bool sil_adopt_emitters(sil_system *system, const sil_desc *descs, const sil_parent_link *links,
                        int count) {
    // A single descriptor may be one of the system's own, and so about to move.
    sil_desc single;
    if (count == 1) {
        memcpy(&single, descs, sizeof single);
    }
    if (!sil_reserve_storage(system, sil_storage_needed(descs, links, count))) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        sil_retain_pixels(sil_pixels_of(count == 1 ? &single : &descs[i]));
    }
    release_pixels(system);
    for (int i = 0; i < count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        // With its padding, for `sil_holds_emitters`.
        memcpy(&track->desc, count == 1 ? &single : &descs[i], sizeof track->desc);
        track->desc.shape.pixels = sil_pixels_of(&track->desc);
        track->link = links[i];
    }
    system->track_count = count;
    system->identity = sil_identify(count == 1 ? &single : descs, links, count);
    plan_tracks(system);
    sil_enter_world(system);
    return true;
}

bool sil_holds_emitters(const sil_system *system, const sil_desc *descs, int count) {
    bool holds = count > 0 && count == system->track_count;
    for (int i = 0; holds && i < count; i++) {
        holds = !sil_bytes_differ(&sil_track_at(system, i)->desc, &descs[i], sizeof *descs);
    }
    return holds;
}

void sil_set_seed(sil_system *system, uint64_t seed) {
    system->seed = seed;
    for (int i = 0; i < system->track_count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        const int place = track->desc.seed_place > 0 ? (int)track->desc.seed_place - 1 : i;
        sil_seed_plan(&track->plan, seed, track->desc.seed_salt, place);
        if (has_features(system, track)) {
            sil_seed_noise(&track->features.noise, &track->desc, track->plan.key);
        }
    }
}

void sil_set_world(sil_system *system, sil_world *world) {
    if (world == system->world) {
        return;
    }
    sil_leave_world(system);
    system->world = world;
    if (world != NULL && system->was_played_without_world) {
        system->world_start = sil_world_time_at(world, sil_get_clock_time(system, 0));
        system->was_played_without_world = false;
    }
    for (int i = 0; i < system->track_count; i++) {
        plan_features(system, sil_track_to_change(system, i));
    }
    sil_set_seed(system, system->seed);
    sil_enter_world(system);
}

int sil_get_emitter_count(const sil_system *system) {
    return system->track_count;
}

const sil_desc *sil_get_emitter(const sil_system *system, int emitter) {
    const bool exists = emitter >= 0 && emitter < system->track_count;
    return exists ? &sil_track_at(system, emitter)->desc : NULL;
}

sil_desc sil_get_desc(const sil_system *system) {
    return system->track_count > 0 ? system->first_track.desc : sil_default_desc();
}

void sil_get_effect(const sil_system *system, sil_effect *effect) {
    memset(effect, 0, sizeof *effect);
    for (; effect->count < system->track_count; effect->count++) {
        effect->emitters[effect->count] = sil_track_at(system, effect->count)->desc;
    }
}

uint32_t sil_get_slot_count(const sil_system *system, int emitter) {
    if (sil_get_emitter(system, emitter) == NULL) {
        return 0;
    }
    const sil_parent_link *const link = &sil_track_at(system, emitter)->link;
    return link->depth == 0 ? link->schedule.slots : link->slots;
}

uint32_t sil_get_record_count(const sil_system *system) {
    uint32_t count = 0;
    for (int i = 0; i < system->track_count; i++) {
        count += sil_track_at(system, i)->records.count;
    }
    return count;
}

size_t sil_get_state_bytes(const sil_system *system) {
    size_t bytes = SIL_STATE_SIZE;
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        bytes += track->records.count * sil_record_bytes(&track->desc);
    }
    return bytes;
}
