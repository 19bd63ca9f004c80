// The memory of the caches, and choosing which checkpoints they keep.
#include <string.h>

#include "core/hash.h"
#include "core/host.h"
#include "particles/sample/sample.h"

enum {
    FEWEST_CHECKPOINTS = 3, // The last two updates, and one to start from.
    SHORTEST_SPACING = 4,   // Steps between the checkpoints for rollbacks, at least and at most.
    LONGEST_SPACING = 256,
    MOST_RECENT_STEPS = 600,
    MOST_CHECKPOINTS = MOST_RECENT_STEPS + 16,

    PUSH_RENEWAL_STEPS = 4, // A pushed particle's entry is renewed once in so many of its steps.
    FEWEST_PUSH_STEPS = 20  // For a shorter life, an entry costs more than it saves.
};

// An emitter that would need more keeps fewer checkpoints, and a pushed one none.
#define CHECKPOINT_BUDGET (256.0 * 1024 * 1024)

// A pushed emitter's entries wait for a system that has gone back by up to so many seconds.
#define LONGEST_ROLLBACK 0.25

static uint64_t hash_effect(const sil_system *system) {
    sil_writer hasher = {0};
    for (int i = 0; i < system->track_count; i++) {
        const sil_desc *const desc = &sil_track_at(system, i)->desc;
        sil_put_desc(&hasher, desc);
        if (desc->shape.pixels != NULL) {
            sil_put_pixels(&hasher, desc->shape.pixels, NULL);
        }
    }
    return sil_writer_checksum(&hasher);
}

// Far cheaper, and enough where nothing is stepped, since the tags hold all else.
static uint64_t hash_pushes(const sil_system *system, const sil_cache *plans) {
    sil_writer hasher = {0};
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        sil_put_word(&hasher, (uint64_t)plans[i].capacity << 32 | track->link.slots);
        if (plans[i].kind == SIL_CACHE_PUSHED) {
            const sil_plan *const plan = &track->plan;
            const sil_line lines[] = {
                plan->spawn_x,          plan->spawn_y,          plan->speed,
                plan->heading_quarters, track->features.radial, track->features.tangential};
            for (size_t k = 0; k < SIL_COUNT_OF(lines); k++) {
                sil_put_vec2(&hasher, (sil_vec2){lines[k].start, lines[k].slope});
            }
            sil_put_vec2(&hasher, plan->direction);
            sil_put_vec2(&hasher, plan->gravity);
            sil_put_vec2(&hasher, (sil_vec2){plan->disc_radius, plan->friction});
            sil_put_vec2(&hasher, (sil_vec2){track->features.push_step, plans[i].look_back});
        }
    }
    return sil_writer_checksum(&hasher);
}

static size_t entry_words(const sil_cache *cache) {
    return 2 + (size_t)cache->columns;
}

static int64_t longest_spacing(const sil_track *track) {
    int64_t spacing = SHORTEST_SPACING;
    while (spacing < LONGEST_SPACING &&
           (double)spacing * 3 < (double)track->plan.longest_life * SIL_WORLD_STEPS_PER_SECOND) {
        spacing *= 2;
    }
    return spacing;
}

// A beam's launches move with its target, and particles that assemble grow younger.
static sil_cache_kind cache_kind_of(const sil_system *system, const sil_track *track) {
    const sil_desc *const desc = &track->desc;
    if (sil_is_stepped(track, system->world)) {
        return SIL_CACHE_STEPPED;
    }
    return track->is_rich && track->features.has_push &&
                   track->plan.longest_life >= FEWEST_PUSH_STEPS * track->features.push_step &&
                   desc->shape.type != SIL_SHAPE_BEAM && !sil_assembles(desc)
               ? SIL_CACHE_PUSHED
               : SIL_CACHE_NONE;
}

static bool has_kind(const sil_system *system, sil_cache_kind kind) {
    bool has = false;
    for (int i = 0; i < system->track_count; i++) {
        has |= cache_kind_of(system, sil_track_at(system, i)) == kind;
    }
    return has;
}

// For a stepped emitter that looks back by `seconds`, and whose checkpoints take `each` bytes.
static void plan_steps(const sil_track *track, double seconds, double each, sil_cache *cache) {
    cache->recent_steps =
        seconds > 0 ? (int)fmin(seconds * SIL_WORLD_STEPS_PER_SECOND + 4, MOST_RECENT_STEPS) : 0;
    int wanted = FEWEST_CHECKPOINTS + cache->recent_steps + 2;
    for (int64_t spacing = longest_spacing(track); spacing >= SHORTEST_SPACING; spacing /= 2) {
        wanted++;
    }
    cache->capacity = (int)fmax(fmin(wanted, CHECKPOINT_BUDGET / each), FEWEST_CHECKPOINTS);
}

// Sets the sizes of a cache. Returns its bytes, as a double since they may be too many.
static double plan_cache(const sil_system *system, int index, sil_cache *cache) {
    const sil_track *const track = sil_track_at(system, index);
    *cache = (sil_cache){.kind = cache_kind_of(system, track), .next_serial = 1};
    if (cache->kind == SIL_CACHE_NONE) {
        return 0;
    }
    const bool is_pushed = cache->kind == SIL_CACHE_PUSHED;
    cache->columns = is_pushed ? SIL_PUSH_COLUMNS : sil_count_state_columns(&track->desc);
    // A ribbon looks back along the flight, and a follower to where its parent was at its birth.
    double seconds = (double)fminf(track->desc.ribbon.seconds, track->plan.longest_life);
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const child = sil_track_at(system, i);
        if (i != index && child->link.parent == index) {
            seconds = child->desc.follow[0] != '\0' ? fmax(seconds, child->link.span) : seconds;
            const uint32_t hits =
                !is_pushed && sil_fires_on_hit(&child->desc) ? child->link.firings : 0;
            cache->logged_hits = hits > cache->logged_hits ? hits : cache->logged_hits;
        }
    }
    const double slots = track->link.slots;
    const double each = slots * (double)(entry_words(cache) * sizeof(uint32_t));
    if (is_pushed) {
        cache->look_back = (float)seconds;
        cache->capacity = (int)fmin(seconds > 0 ? 2 : 1, CHECKPOINT_BUDGET / each);
        cache->kind = cache->capacity > 0 ? SIL_CACHE_PUSHED : SIL_CACHE_NONE;
    } else {
        plan_steps(track, seconds, each, cache);
    }
    return cache->capacity * (each + (double)sizeof(sil_checkpoint)) +
           slots * cache->logged_hits * (double)sizeof(sil_logged_hit);
}

// Returns the end of the memory that it took. Each part's size is a multiple of 8.
static unsigned char *place_cache(sil_cache *cache, size_t slots, unsigned char *memory) {
    cache->checkpoints = (sil_checkpoint *)memory;
    cache->hits = (sil_logged_hit *)(cache->checkpoints + cache->capacity);
    uint32_t *next = (uint32_t *)(cache->hits + slots * cache->logged_hits);
    for (int i = 0; i < cache->capacity; i++, next += slots * entry_words(cache)) {
        cache->checkpoints[i] = (sil_checkpoint){.entries = next};
    }
    return (unsigned char *)next;
}

static void release_caches(sil_system *system) {
    sil_release(&system->host, system->cache_memory);
    system->cache_memory = system->caches = NULL;
    system->cache_bytes = 0;
}

void sil_drop_cache(sil_system *system) {
    release_caches(system);
    system->may_grow_cache = true;
}

size_t sil_get_cache_bytes(const sil_system *system) {
    return system->cache_bytes;
}

static bool has_stepped_cache(const sil_system *system, int index) {
    return system->caches != NULL && system->caches[index].kind == SIL_CACHE_STEPPED;
}

void sil_leave_world(sil_system *system) {
    if (system->caches != NULL && system->caches->is_for_world) {
        release_caches(system);
    }
}

// Makes the caches that the emitters need, unless it has them. A push has always played without
// memory of its own, so it takes some only where the system may allocate anyway, and keeps that for
// later effects.
static void make_caches(sil_system *system) {
    const bool is_stepped = has_kind(system, SIL_CACHE_STEPPED);
    if (!is_stepped) {
        sil_leave_world(system);
    }
    sil_cache plans[SIL_MAX_EMITTERS];
    const size_t head = (size_t)system->track_count * sizeof(sil_cache);
    double bytes = (double)head;
    for (int i = 0; i < system->track_count; i++) {
        bytes += plan_cache(system, i, &plans[i]);
    }
    if (bytes == (double)head) {
        system->caches = NULL;
        return;
    }
    sil_writer hasher = {0};
    sil_put_word(&hasher, is_stepped ? hash_effect(system) : hash_pushes(system, plans));
    for (int i = 0; i < system->track_count; i++) {
        sil_put_word(&hasher, (uint64_t)plans[i].kind);
    }
    plans[0].effect_hash = sil_writer_checksum(&hasher);
    plans[0].is_for_world = is_stepped;
    if (system->caches != NULL && system->caches->effect_hash == plans[0].effect_hash) {
        return;
    }
    system->caches = NULL;
    if (is_stepped || (system->may_grow_cache && bytes > (double)system->cache_bytes)) {
        release_caches(system);
        system->cache_memory =
            bytes < (double)(SIZE_MAX / 2) ? sil_allocate(&system->host, 1, (size_t)bytes) : NULL;
        system->cache_bytes = system->cache_memory != NULL ? (size_t)bytes : 0;
    }
    if (system->cache_memory == NULL || bytes > (double)system->cache_bytes) {
        return;
    }
    // A push clears its entries when it first needs them, which a system that only seeks never
    // does.
    unsigned char *memory = memset(system->cache_memory, 0, is_stepped ? (size_t)bytes : 0);
    system->caches = memcpy(memory, plans, head);
    memory += head;
    for (int i = 0; i < system->track_count; i++) {
        memory = place_cache(&system->caches[i], sil_track_at(system, i)->link.slots, memory);
    }
}

// A change of the wind can change which emitters are stepped.
static void reserve_caches(sil_system *system) {
    bool fits = !system->may_grow_cache;
    for (int i = 0; system->meets_world && i < system->track_count; i++) {
        fits &=
            has_stepped_cache(system, i) == sil_is_stepped(sil_track_at(system, i), system->world);
    }
    if (!fits) {
        make_caches(system);
        system->may_grow_cache = false;
    }
}

void sil_enter_world(sil_system *system) {
    const sil_world *const world = system->world;
    for (int i = 0;
         world != NULL && (system->meets_world || world->has_drift) && i < system->track_count;
         i++) {
        sil_remember_life(system->world, sil_track_at(system, i)->link.span);
    }
    system->wants_push_cache = has_kind(system, SIL_CACHE_PUSHED);
    if (system->wants_push_cache || system->meets_world || system->caches != NULL) {
        make_caches(system);
    }
    system->may_grow_cache &= system->track_count == 0;
    sil_find_idle_rate(system);
}

typedef struct step_list {
    int64_t steps[MOST_CHECKPOINTS];
    int count, capacity;
    int64_t recent; // The list holds every step from this one on.
} step_list;

static bool holds(const step_list *list, int64_t step) {
    bool does = step >= list->recent;
    for (int i = 0; i < list->count && !does; i++) {
        does = list->steps[i] == step;
    }
    return does;
}

static void want(step_list *list, int64_t step) {
    if (list->capacity > 0 && !holds(list, step)) {
        list->steps[list->count++] = step;
        list->capacity--;
    }
}

// For each spacing, the last two multiples are kept. So a rollback of n steps starts less than 3n
// steps too early, and one of up to 8 steps at most 3.
static void choose_steps(const sil_track *track, const sil_cache *cache, int64_t now,
                         int64_t before, step_list *list) {
    const int room = cache->capacity - FEWEST_CHECKPOINTS;
    const int recent = cache->recent_steps < room ? cache->recent_steps : room;
    list->count = 0;
    list->capacity = cache->capacity - 2 - recent;
    list->recent = now - recent;
    want(list, before);
    for (int64_t spacing = SHORTEST_SPACING, longest = longest_spacing(track); spacing <= longest;
         spacing *= 2) {
        const int64_t last = now - (now % spacing + spacing) % spacing;
        for (int i = 0; i < (spacing == SHORTEST_SPACING ? 3 : 2); i++) {
            want(list, last - i * spacing);
        }
    }
}

static void swap(sil_checkpoint *a, sil_checkpoint *b) {
    const sil_checkpoint held = *a;
    *a = *b;
    *b = held;
}

// Keeps the wanted checkpoints that are still right, and the newest that is right in any case.
static void keep_checkpoints(sil_cache *cache, const sil_world *world, int64_t now,
                             const step_list *wanted) {
    int right = cache->count;
    while (right > 0 && (cache->checkpoints[right - 1].step > now ||
                         cache->checkpoints[right - 1].fingerprint !=
                             sil_fingerprint_before(world, cache->checkpoints[right - 1].step))) {
        right--;
    }
    cache->count = 0;
    for (int i = 0; i < right; i++) {
        if (i == right - 1 || holds(wanted, cache->checkpoints[i].step)) {
            swap(&cache->checkpoints[cache->count++], &cache->checkpoints[i]);
        }
    }
    cache->complete = cache->count;
}

static void add_checkpoint(sil_cache *cache, const sil_world *world, int64_t step) {
    if (cache->complete > 0 && step <= cache->checkpoints[cache->complete - 1].step) {
        return;
    }
    int at = cache->count++;
    cache->checkpoints[at] = (sil_checkpoint){step, sil_fingerprint_before(world, step),
                                              cache->next_serial++, cache->checkpoints[at].entries};
    for (; at > cache->complete && cache->checkpoints[at - 1].step > step; at--) {
        swap(&cache->checkpoints[at - 1], &cache->checkpoints[at]);
    }
}

// Those of the track's root.
static sil_births births_with_slots(const sil_system *system, const sil_track *track) {
    const sil_track *const root = sil_track_at(system, track->link.root);
    return sil_latest_births(
        sil_root_births(system, root, system->step.time, system->extras.distance),
        root->link.window);
}

// Writes the entries of the particles that descend from the root's `births`.
static void refresh_births(const sil_system *system, const sil_track *track, const sil_cache *cache,
                           sil_births births) {
    sil_rich_job job = sil_start_rich_job(system, track);
    sil_record_block records;
    for (int64_t first = 0;
         sil_set_job_candidates(&job, system, births, first, SIL_BLOCK_SIZE, &records);
         first += SIL_BLOCK_SIZE) {
        sil_rich_for(system->simd)->refresh(&job, cache);
    }
}

static void refresh_stepped(const sil_system *system, const sil_track *track, sil_cache *cache) {
    const int64_t now = sil_step_at(system->world_start + (int64_t)system->step.time);
    const int64_t before = sil_step_at(system->world_start + (int64_t)system->step.previous_time);
    // After a long gap, no particle that is alive now was so at the update before.
    const bool is_gap = (double)(now - before) > SIL_MAX_WORLD_SECONDS * SIL_WORLD_STEPS_PER_SECOND;
    step_list wanted;
    choose_steps(track, cache, now, is_gap ? now : before, &wanted);
    cache->count = cache->key == track->plan.key ? cache->count : 0;
    cache->key = track->plan.key;
    keep_checkpoints(cache, system->world, now, &wanted);
    for (int i = wanted.count; i-- > 0;) {
        add_checkpoint(cache, system->world, wanted.steps[i]);
    }
    for (int64_t step = wanted.recent; step <= now; step++) {
        add_checkpoint(cache, system->world, step);
    }
    if (cache->count > cache->complete) {
        refresh_births(system, track, cache, births_with_slots(system, track));
    }
    cache->complete = cache->count;
}

// Counts a push's renewals up to `time`, with 16 bits of fraction.
static uint64_t renewals_by(const sil_track *track, double time) {
    const double period = PUSH_RENEWAL_STEPS * (double)track->features.push_step * SIL_CLOCK_RATE;
    return (uint64_t)(time / period * 0x1p16);
}

// The births are renewed in groups of about a block. Each has a phase of its own, so that all
// updates cost about the same.
static void refresh_pushed(const sil_system *system, const sil_track *track, sil_cache *cache) {
    const double time = system->step.previous_time;
    const bool is_new = cache->complete == 0;
    const bool is_rollback =
        !is_new && time <= cache->time && cache->time - time <= LONGEST_ROLLBACK * SIL_CLOCK_RATE;
    // After so long a step, the samples would have to take most of the push again.
    const bool is_gap =
        sil_counts_to_seconds(system->step.time - time) > track->plan.longest_life / 4;
    if (time <= 0 || is_rollback || is_gap || sil_is_over(system, track, time)) {
        return;
    }
    if (is_new) {
        memset(cache->checkpoints[0].entries, 0,
               (size_t)cache->capacity * track->link.slots * entry_words(cache) * sizeof(uint32_t));
        cache->complete = cache->count = cache->capacity;
    }
    const uint64_t before = renewals_by(track, cache->time);
    const uint64_t now = renewals_by(track, time);
    cache->time = time;
    const sil_births births = births_with_slots(system, track);
    const uint32_t per_root = track->blocks.per_root;
    const int64_t length = per_root < SIL_BLOCK_SIZE ? SIL_BLOCK_SIZE / per_root : 1;
    for (int64_t group = births.first / length; group * length < births.end; group++) {
        const uint64_t phase = (track->plan.key + (uint64_t)group) * SIL_GOLDEN_64 >> 48;
        if ((now + phase) >> 16 != (before + phase) >> 16) {
            refresh_births(
                system, track, cache,
                sil_common_births(births, (sil_births){group * length, (group + 1) * length}));
        }
    }
}

void sil_refresh_caches(sil_system *system, bool is_update) {
    if ((system->world == NULL && !system->wants_push_cache) || system->step.time < 0 ||
        sil_is_all_over(system, system->step.previous_time)) {
        return;
    }
    const sil_world *const world = system->world;
    // A seek checks the world of any system, and an update only of one that meets it.
    if (world != NULL && (system->meets_world || !is_update) && world->began == SIL_NEVER &&
        world->has_changes) {
        sil_report_misuse(&system->host, "the system's world has things that no sil_world_update "
                                         "has put in place; update the world before its systems");
    }
    reserve_caches(system);
    // Parents come first, since their children start from them.
    for (int depth = 0; system->caches != NULL && depth <= SIL_MAX_NESTING; depth++) {
        for (int i = 0; i < system->track_count; i++) {
            const sil_track *const track = sil_track_at(system, i);
            sil_cache *const cache = &system->caches[i];
            if (track->link.depth == depth && cache->kind == SIL_CACHE_STEPPED) {
                refresh_stepped(system, track, cache);
            } else if (track->link.depth == depth && cache->kind == SIL_CACHE_PUSHED && is_update) {
                refresh_pushed(system, track, cache);
            }
        }
    }
}
