// The memory of the caches, and choosing which checkpoints they keep.
#include <string.h>

#include "core/host.h"
#include "particles/sample/sample.h"

enum {
    FEWEST_CHECKPOINTS = 3, // The last two updates, and one to start from.
    SHORTEST_SPACING = 4,   // Steps between the checkpoints for rollbacks, at least and at most.
    LONGEST_SPACING = 256,
    MOST_RECENT_STEPS = 600,
    MOST_CHECKPOINTS = MOST_RECENT_STEPS + 16
};

// An emitter that would need more keeps fewer checkpoints.
#define CHECKPOINT_BUDGET (256.0 * 1024 * 1024)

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

// Sets the sizes of a cache. Returns its bytes, as a double since they may be too many.
static double plan_cache(const sil_system *system, int index, sil_cache *cache) {
    const sil_track *const track = sil_track_at(system, index);
    *cache = (sil_cache){.columns = sil_count_state_columns(&track->desc), .next_serial = 1};
    if (!sil_is_stepped(track, system->world)) {
        return 0;
    }
    // A ribbon looks back along the flight, and a follower to where its parent was at its birth.
    double seconds = (double)fminf(track->desc.ribbon.seconds, track->plan.longest_life);
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const child = sil_track_at(system, i);
        if (i != index && child->link.parent == index) {
            seconds = child->desc.follow[0] != '\0' ? fmax(seconds, child->link.span) : seconds;
            const uint32_t hits = sil_fires_on_hit(&child->desc) ? child->link.firings : 0;
            cache->logged_hits = hits > cache->logged_hits ? hits : cache->logged_hits;
        }
    }
    cache->recent_steps =
        seconds > 0 ? (int)fmin(seconds * SIL_WORLD_STEPS_PER_SECOND + 4, MOST_RECENT_STEPS) : 0;
    int wanted = FEWEST_CHECKPOINTS + cache->recent_steps + 2;
    for (int64_t spacing = longest_spacing(track); spacing >= SHORTEST_SPACING; spacing /= 2) {
        wanted++;
    }
    const double slots = track->link.slots;
    const double each = slots * (double)(entry_words(cache) * sizeof(uint32_t));
    cache->capacity = (int)fmax(fmin(wanted, CHECKPOINT_BUDGET / each), FEWEST_CHECKPOINTS);
    return cache->capacity * (each + (double)sizeof(sil_checkpoint)) +
           slots * cache->logged_hits * (double)sizeof(sil_logged_hit);
}

// Returns the end of the memory that it took. Each part's size is a multiple of 8.
static unsigned char *place_cache(sil_cache *cache, size_t slots, unsigned char *memory) {
    cache->checkpoints = (sil_checkpoint *)memory;
    cache->hits = (sil_logged_hit *)(cache->checkpoints + cache->capacity);
    uint32_t *next = (uint32_t *)(cache->hits + slots * cache->logged_hits);
    for (int i = 0; i < cache->capacity; i++, next += slots * entry_words(cache)) {
        cache->checkpoints[i].entries = next;
    }
    return (unsigned char *)next;
}

void sil_drop_cache(sil_system *system) {
    sil_release(&system->host, system->caches);
    system->caches = NULL;
}

size_t sil_get_cache_bytes(const sil_system *system) {
    return system->caches != NULL ? system->caches->bytes : 0;
}

static bool fits_world(const sil_system *system) {
    bool fits = true;
    for (int i = 0; i < system->track_count; i++) {
        const bool has_cache = system->caches != NULL && system->caches[i].capacity > 0;
        fits &= has_cache == sil_is_stepped(sil_track_at(system, i), system->world);
    }
    return fits;
}

void sil_reserve_caches(sil_system *system) {
    if (fits_world(system)) {
        return;
    }
    sil_drop_cache(system);
    sil_cache plans[SIL_MAX_EMITTERS];
    const size_t head = (size_t)system->track_count * sizeof(sil_cache);
    double bytes = (double)head;
    for (int i = 0; i < system->track_count; i++) {
        bytes += plan_cache(system, i, &plans[i]);
    }
    unsigned char *memory = bytes > (double)head && bytes < (double)(SIZE_MAX / 2)
                                ? sil_allocate(&system->host, 1, (size_t)bytes)
                                : NULL;
    if (memory == NULL) {
        return;
    }
    system->caches = memcpy(memset(memory, 0, (size_t)bytes), plans, head);
    system->caches->effect_hash = hash_effect(system);
    system->caches->bytes = (size_t)bytes;
    memory += head;
    for (int i = 0; i < system->track_count; i++) {
        memory = place_cache(&system->caches[i], sil_track_at(system, i)->link.slots, memory);
    }
}

void sil_enter_world(sil_system *system) {
    if (system->world == NULL) {
        return;
    }
    for (int i = 0; (system->meets_world || system->world->has_drift) && i < system->track_count;
         i++) {
        sil_remember_life(system->world, sil_track_at(system, i)->link.span);
    }
    if (system->caches != NULL && system->caches->effect_hash != hash_effect(system)) {
        sil_drop_cache(system);
    }
    sil_reserve_caches(system);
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

static void refresh_track(const sil_system *system, const sil_track *track, sil_cache *cache) {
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
        sil_rich_job job = sil_start_rich_job(system, track);
        const sil_track *const root = job.tracks[0];
        const sil_births births = sil_latest_births(
            sil_root_births(system, root, system->step.time, system->extras.distance),
            root->link.window);
        sil_record_block records;
        for (int64_t first = 0;
             sil_set_job_candidates(&job, system, births, first, SIL_BLOCK_SIZE, &records);
             first += SIL_BLOCK_SIZE) {
            sil_rich_for(system->simd)->refresh(&job, cache);
        }
    }
    cache->complete = cache->count;
}

void sil_refresh_caches(sil_system *system) {
    if (system->world == NULL || system->step.time < 0 ||
        sil_is_all_over(system, system->step.previous_time)) {
        return;
    }
    if (system->world->began == SIL_NEVER && system->world->has_changes) {
        sil_report_misuse(&system->host, "the system's world has things that no sil_world_update "
                                         "has put in place; update the world before its systems");
    }
    sil_reserve_caches(system);
    // Parents come first, since their children start from them.
    for (int depth = 0; system->caches != NULL && depth <= SIL_MAX_NESTING; depth++) {
        for (int i = 0; i < system->track_count; i++) {
            const sil_track *const track = sil_track_at(system, i);
            if (track->link.depth == depth && system->caches[i].capacity > 0) {
                refresh_track(system, track, &system->caches[i]);
            }
        }
    }
}
