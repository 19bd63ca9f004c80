// The state of a block of particles that are being stepped, and where it starts from: each
// particle's birth, or its entry in a checkpoint of the cache.
#ifndef SIL_PARTICLES_SAMPLE_RICH_CHECKPOINTS_H
#define SIL_PARTICLES_SAMPLE_RICH_CHECKPOINTS_H

#include "particles/sample/rich/bounce.h"
#include "particles/sample/rich/moments.h"

#include <string.h>

// Steps count from the present, as in moments.h.
typedef struct stepping {
    _Alignas(SIL_CACHE_LINE) sil_states state;
    float born[SIL_BLOCK_SIZE], born_part[SIL_BLOCK_SIZE];
    float at[SIL_BLOCK_SIZE];        // The step that each takes next.
    float last[SIL_BLOCK_SIZE];      // It stops before this one,
    float last_part[SIL_BLOCK_SIZE]; // having taken this share of the step before.
    float end[SIL_BLOCK_SIZE];       // Its lifetime if it dies there, and else SIL_STILL_ALIVE.
    uint32_t tags[2][SIL_BLOCK_SIZE];
    int64_t present;
    int columns;

    // Those who want the hits. Either may be NULL.
    sil_hit_lists *hits;
    sil_hit_fn *report;
    void *context;
} stepping;

SIL_INLINE wf2 state_pair(const stepping *lanes, int column, int i) {
    return load2(lanes->state[column], lanes->state[column + 1], i);
}

SIL_INLINE void set_state_pair(stepping *lanes, int column, int i, wf2 pair) {
    store2(lanes->state[column], lanes->state[column + 1], i, pair);
}

SIL_INLINE bool has_extra_velocity(const flight *of) {
    return sil_count_state_columns(&of->track->desc) > SIL_STATE_SHOWN_X;
}

SIL_INLINE void add_to_tag(wi tag[2], wi word) {
    tag[0] = wi_mul(wi_xor(tag[0], word), wi_set(0x21f0aaad));
    tag[0] = wi_xor(tag[0], wi_shr(tag[0], 15));
    tag[1] = wi_mul(wi_add(tag[1], word), wi_set(0x735a2d97));
    tag[1] = wi_xor(tag[1], wi_shr(tag[1], 13));
}

// The descriptor and the seed are the cache's own. All else that a flight depends on is here.
SIL_INLINE void find_tag(const flight *of, int i, wf2 centre, stepping *lanes) {
    const birth_block *const births = of->births;
    const wi identity = wi_load(births->words[IDENTITY] + i);
    wi tag[2] = {identity, wi_xor(identity, wi_set(0x9e3779b9))};
    add_to_tag(tag, wi_load(births->words[BIRTH_STEP] + i));
    add_to_tag(tag, wi_load(births->words[BIRTH_COUNTS] + i));
    add_to_tag(tag, wf_to_bits(centre.x));
    add_to_tag(tag, wf_to_bits(centre.y));
    const float *const launch[] = {of->launch.spawn_x, of->launch.spawn_y, of->launch.launch_x,
                                   of->launch.launch_y};
    for (size_t k = 0; k < SIL_COUNT_OF(launch); k++) {
        add_to_tag(tag, wf_to_bits(wf_load(launch[k] + i)));
    }
    const value_kind inherited[] = {SCALE, CENTRE_X, CENTRE_Y};
    for (size_t k = 0; k < SIL_COUNT_OF(inherited); k++) {
        if (has(births, inherited[k])) {
            add_to_tag(tag, wf_to_bits(load(births, inherited[k], i)));
        }
    }
    wi_store(lanes->tags[0] + i, tag[0]);
    wi_store(lanes->tags[1] + i, tag[1]);
}

// Puts each particle at its birth, on its way to its age in `ages`. An age at or past its end means
// its death.
static inline void start_stepping(const flight *of, const float *ages, stepping *lanes) {
    const birth_block *const births = of->births;
    const bool faces = of->track->plan.faces_direction;
    lanes->present = present_step(of->job);
    lanes->columns = sil_count_state_columns(&of->track->desc);
    lanes->hits = NULL;
    lanes->report = NULL;
    const bool has_curve = lanes->columns > SIL_STATE_LAUNCH_X;
    const wf2 none = everywhere((sil_vec2){0, 0});
    FOR_EACH_VECTOR(i, births->count) {
        const wf lifetime = load(births, LIFETIME, i);
        const wm dies = wf_le(wf_load(ends_of(births) + i), wf_load(ages + i));
        const moment birth = birth_moment(births, lanes->present, i);
        const moment goal = moment_at(birth, wf_select(dies, lifetime, wf_load(ages + i)));
        const wm has_part = wf_lt(wf_set(0), goal.part);
        const wm is_lane = wi_sign(wi_add(wi_iota(), wi_set((uint32_t)(i - births->count))));
        const wf last = wf_add(goal.step, wf_select(has_part, wf_set(1), wf_set(0)));
        store2(lanes->born, lanes->born_part, i, (wf2){birth.step, birth.part});
        wf_store(lanes->at + i, birth.step);
        wf_store(lanes->last + i, wf_select(is_lane, last, birth.step));
        wf_store(lanes->last_part + i, wf_select(has_part, goal.part, wf_set(1)));
        const wf end = wf_select(dies, lifetime, wf_set(SIL_STILL_ALIVE));
        wf_store(lanes->end + i, end);

        const wf2 centre = centre_of(of, i);
        const wf2 launch = load2(of->launch.launch_x, of->launch.launch_y, i);
        const wf2 shown =
            has_curve ? times(launch, wf_set(of->track->features.speed.first[0])) : launch;
        set_state_pair(lanes, SIL_STATE_X, i,
                       plus(centre, load2(of->launch.spawn_x, of->launch.spawn_y, i)));
        set_state_pair(lanes, SIL_STATE_VX, i, has_curve ? none : launch);
        set_state_pair(
            lanes, SIL_STATE_END, i,
            (wf2){wf_select(wf_le(last, birth.step), end, wf_set(SIL_STILL_ALIVE)), wf_set(1)});
        set_state_pair(lanes, SIL_STATE_TURN_A, i, faces ? shown : everywhere((sil_vec2){0, 1}));
        if (lanes->columns > SIL_STATE_SHOWN_X) {
            set_state_pair(lanes, SIL_STATE_SHOWN_X, i, shown);
            set_state_pair(lanes, SIL_STATE_LAUNCH_X, i, launch);
        }
        find_tag(of, i, centre, lanes);
    }
}

SIL_INLINE uint32_t *entry_of(const flight *of, const stepping *lanes,
                              const sil_checkpoint *checkpoint, int lane) {
    return checkpoint->entries +
           (size_t)of->births->words[SLOT][lane] * (size_t)(2 + lanes->columns);
}

SIL_INLINE sil_logged_hit *log_of(const flight *of, int lane) {
    return of->cache->hits + (size_t)of->births->words[SLOT][lane] * of->cache->logged_hits;
}

// Fails if another particle has written over the log.
static inline bool load_hits(const flight *of, stepping *lanes, int lane, const uint32_t *entry) {
    float hits_and_one;
    memcpy(&hits_and_one, entry + 2 + SIL_STATE_HITS, sizeof hits_and_one);
    const uint32_t hits = (uint32_t)fabsf(hits_and_one) - 1;
    const uint32_t count = hits < of->cache->logged_hits ? hits : of->cache->logged_hits;
    const sil_logged_hit *const log = log_of(of, lane);
    for (uint32_t i = 0; i < count; i++) {
        if (log[i].tag[0] != lanes->tags[0][lane] || log[i].tag[1] != lanes->tags[1][lane]) {
            return false;
        }
        lanes->hits->hits[lane][i] = log[i].hit;
    }
    lanes->hits->counts[lane] = count;
    return true;
}

SIL_INLINE bool load_entry(const flight *of, stepping *lanes, const sil_checkpoint *checkpoint,
                           int lane) {
    const uint32_t *const entry = entry_of(of, lanes, checkpoint, lane);
    if (entry[0] != lanes->tags[0][lane] ||
        entry[1] != (lanes->tags[1][lane] ^ checkpoint->serial) ||
        (lanes->hits != NULL && !load_hits(of, lanes, lane, entry))) {
        return false;
    }
    for (int column = 0; column < SIL_STATE_SHOWN_X; column++) {
        memcpy(&lanes->state[column][lane], entry + 2 + column, sizeof(float));
    }
    for (int column = SIL_STATE_SHOWN_X; column < lanes->columns; column++) {
        memcpy(&lanes->state[column][lane], entry + 2 + column, sizeof(float));
    }
    return true;
}

// How many of the first `count` checkpoints are at or before `step`.
SIL_INLINE int count_checkpoints_by(const sil_cache *cache, int count, int64_t step) {
    int least = 0;
    while (least < count) {
        const int middle = (least + count) / 2;
        if (cache->checkpoints[middle].step <= step) {
            least = middle + 1;
        } else {
            count = middle;
        }
    }
    return least;
}

// Moves each particle on to its latest entry in the cache that is not past its goal, nor past step
// `latest`. A dead particle's entry holds its state at death.
static inline void resume(const flight *of, int32_t latest, stepping *lanes) {
    const sil_cache *const cache = of->cache;
    if (lanes->hits != NULL) {
        memset(lanes->hits->counts, 0, sizeof lanes->hits->counts);
    }
    int usable = cache != NULL && cache->key == of->track->plan.key
                     ? count_checkpoints_by(cache, cache->complete, lanes->present + latest)
                     : 0;
    while (usable > 0 &&
           cache->checkpoints[usable - 1].fingerprint !=
               sil_fingerprint_before(of->job->world, cache->checkpoints[usable - 1].step)) {
        usable--;
    }
    float known_goal = SIL_STILL_ALIVE;
    int newest = usable;
    for (int lane = 0; usable > 0 && lane < of->births->count; lane++) {
        const float goal = lanes->end[lane] < SIL_STILL_ALIVE ? SIL_STILL_ALIVE
                           : lanes->last_part[lane] < 1       ? lanes->last[lane] - 1
                                                              : lanes->last[lane];
        if (goal != known_goal) {
            known_goal = goal;
            newest = goal < SIL_STILL_ALIVE
                         ? count_checkpoints_by(cache, usable, lanes->present + (int64_t)goal)
                         : usable;
        }
        for (int i = newest; i-- > 0;) {
            const float step = (float)(cache->checkpoints[i].step - lanes->present);
            if (step <= lanes->born[lane]) {
                break;
            }
            if (load_entry(of, lanes, &cache->checkpoints[i], lane)) {
                lanes->at[lane] = step;
                break;
            }
        }
    }
}

// Every particle has been stepped as far as the checkpoint, or has died.
static inline void store_checkpoint(const flight *of, const stepping *lanes,
                                    const sil_checkpoint *checkpoint) {
    const float step = (float)(checkpoint->step - lanes->present);
    for (int lane = 0; lane < of->births->count; lane++) {
        if (lanes->born[lane] >= step) {
            continue;
        }
        uint32_t *const entry = entry_of(of, lanes, checkpoint, lane);
        entry[0] = lanes->tags[0][lane];
        entry[1] = lanes->tags[1][lane] ^ checkpoint->serial;
        for (int column = 0; column < SIL_STATE_SHOWN_X; column++) {
            memcpy(entry + 2 + column, &lanes->state[column][lane], sizeof(float));
        }
        for (int column = SIL_STATE_SHOWN_X; column < lanes->columns; column++) {
            memcpy(entry + 2 + column, &lanes->state[column][lane], sizeof(float));
        }
    }
}

static inline void store_hits(const flight *of, const stepping *lanes) {
    for (int lane = 0; lane < of->births->count; lane++) {
        for (uint32_t i = 0; i < lanes->hits->counts[lane] && i < of->cache->logged_hits; i++) {
            log_of(of, lane)[i] = (sil_logged_hit){{lanes->tags[0][lane], lanes->tags[1][lane]},
                                                   lanes->hits->hits[lane][i]};
        }
    }
}

#endif
