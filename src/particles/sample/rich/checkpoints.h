// The state of a block of particles that are being stepped, and where it starts from: each
// particle's birth, or its entry in a checkpoint of the cache.
#ifndef SIL_PARTICLES_SAMPLE_RICH_CHECKPOINTS_H
#define SIL_PARTICLES_SAMPLE_RICH_CHECKPOINTS_H

#include "core/wide_gather.h"
#include "particles/sample/rich/bounce.h"
#include "particles/sample/rich/moments.h"

#include <string.h>

// The next job of a root has the next slots, whose entries in a large emitter are not in the
// processor's cache. They are asked for a few lines at a time all through this job's work, since
// the processor stalls if it is asked for many at once.
typedef struct next_entries {
    const uint32_t *first[2]; // In two checkpoints, or the halves of one.
    size_t words;             // That are still to ask for.
} next_entries;

// Steps count from the present, as in moments.h.
typedef struct stepping {
    _Alignas(SIL_CACHE_LINE) sil_states state;
    float born[SIL_BLOCK_SIZE], born_part[SIL_BLOCK_SIZE];
    float at[SIL_BLOCK_SIZE];        // The step that each takes next.
    float last[SIL_BLOCK_SIZE];      // It stops before this one,
    float last_part[SIL_BLOCK_SIZE]; // having taken this share of the step before.
    float end[SIL_BLOCK_SIZE];       // Its lifetime if it dies there, and else SIL_STILL_ALIVE.
    float clear[SIL_BLOCK_SIZE];     // A step in which it is known to meet no collider.
    uint32_t tags[2][SIL_BLOCK_SIZE];
    int64_t present;
    float latest; // The step of the newest checkpoint that it may start from.
    int columns;
    next_entries ahead;
    bool lacks_some; // Some lanes may not have their states from the cache.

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

typedef struct entry_tag {
    wi first, second;
} entry_tag;

// Each round is one to one in the word, so tags that differ in one word alone never match.
SIL_INLINE entry_tag tag_with(entry_tag tag, wi word) {
    const wi first = wi_mul(wi_xor(tag.first, word), wi_set(0x21f0aaad));
    const wi second = wi_add(tag.second, first);
    return (entry_tag){wi_xor(first, wi_shr(second, 15)), second};
}

// `head` has the first two words of some entries.
SIL_INLINE wm has_tag(const wf head[2], entry_tag tag) {
    const wi difference =
        wi_or(wi_xor(wf_to_bits(head[0]), tag.first), wi_xor(wf_to_bits(head[1]), tag.second));
    return wf_eq(wf_from_int(difference), wf_set(0));
}

SIL_INLINE void add_to_tag(stepping *lanes, int i, wi word) {
    const entry_tag tag =
        tag_with((entry_tag){wi_load(lanes->tags[0] + i), wi_load(lanes->tags[1] + i)}, word);
    wi_store(lanes->tags[0] + i, tag.first);
    wi_store(lanes->tags[1] + i, tag.second);
}

SIL_INLINE void add_to_tags(stepping *lanes, int count, const float *values) {
    FOR_EACH_VECTOR(i, count) {
        add_to_tag(lanes, i, wf_to_bits(wf_load(values + i)));
    }
}

// The descriptor and the seed are the cache's own. All else that a flight depends on is here.
static inline void find_tags(const flight *of, stepping *lanes) {
    static const value_kind inherited[] = {ORIGIN_X,  ORIGIN_Y, CENTRE_X, CENTRE_Y, CARRIED_X,
                                           CARRIED_Y, TURN,     SCALE,    NORMAL};
    const birth_block *const births = of->births;
    FOR_EACH_VECTOR(i, births->count) {
        wi_store(lanes->tags[0] + i, wi_load(births->words[IDENTITY] + i));
        wi_store(lanes->tags[1] + i, wi_load(births->words[BIRTH_COUNTS] + i));
        add_to_tag(lanes, i, wi_load(births->words[BIRTH_STEP] + i));
    }
    for (size_t k = 0; k < SIL_COUNT_OF(inherited); k++) {
        add_to_tags(lanes, has(births, inherited[k]) ? births->count : 0,
                    births->values[inherited[k]]);
    }
    if (of->track->desc.shape.type == SIL_SHAPE_BEAM) {
        const float *const launch[] = {of->launch.spawn_x, of->launch.spawn_y, of->launch.launch_x,
                                       of->launch.launch_y};
        for (size_t k = 0; k < SIL_COUNT_OF(launch); k++) {
            add_to_tags(lanes, births->count, launch[k]);
        }
    }
}

// Sets each particle on its way to its age in `ages`. An age at or past its end means its death.
// `resume` and then `launch_the_rest` give the states.
static inline void start_stepping(const flight *of, const float *ages, stepping *lanes) {
    const birth_block *const births = of->births;
    const float *const ends = ends_of(births);
    const int64_t present = lanes->present = present_step(of->job);
    const int count = births->count;
    lanes->columns = sil_count_state_columns(&of->track->desc);
    lanes->lacks_some = true;
    lanes->ahead.words = 0;
    lanes->hits = NULL;
    lanes->report = NULL;
    FOR_EACH_VECTOR(i, count) {
        const wf lifetime = load(births, LIFETIME, i);
        const wm dies = wf_le(wf_load(ends + i), wf_load(ages + i));
        const moment birth = birth_moment(births, present, i);
        const moment goal = moment_at(birth, wf_select(dies, lifetime, wf_load(ages + i)));
        // One that waits on an image takes no step, since its birth's may be still to come.
        const wf least_age = wf_set(has(births, WAIT) ? 0 : -1);
        const wm has_part =
            wm_and(wf_lt(wf_set(0), goal.part), wf_lt(least_age, wf_load(ages + i)));
        store2(lanes->born, lanes->born_part, i, (wf2){birth.step, birth.part});
        wf_store(lanes->at + i, birth.step);
        wf_store(lanes->clear + i, wf_set(INFINITY));
        wf_store(lanes->last + i, wf_add(goal.step, wf_select(has_part, wf_set(1), wf_set(0))));
        wf_store(lanes->last_part + i, wf_select(has_part, goal.part, wf_set(1)));
        wf_store(lanes->end + i, wf_select(dies, lifetime, wf_set(SIL_STILL_ALIVE)));
    }
    // The lanes that only fill the last vector take no step.
    for (int i = count; i < padded(count); i++) {
        lanes->last[i] = lanes->born[i];
    }
    find_tags(of, lanes);
}

SIL_INLINE void take_pair(stepping *lanes, int column, int i, wm takes, wf2 pair) {
    set_state_pair(lanes, column, i, select2(takes, pair, state_pair(lanes, column, i)));
}

// Gives their states at birth to the particles that the cache did not have.
static inline void launch_the_rest(const flight *of, stepping *lanes) {
    const bool has_curve = lanes->columns > SIL_STATE_LAUNCH_X;
    FOR_EACH_VECTOR(i, lanes->lacks_some ? of->births->count : 0) {
        const wf born = wf_load(lanes->born + i);
        const wm is_new = wf_eq(wf_load(lanes->at + i), born);
        if (!wm_any(is_new)) {
            continue;
        }
        const wf2 launch = load2(of->launch.launch_x, of->launch.launch_y, i);
        const wf2 shown =
            has_curve ? times(launch, wf_set(of->track->features.speed.first[0])) : launch;
        const wf end = wf_select(wf_le(wf_load(lanes->last + i), born), wf_load(lanes->end + i),
                                 wf_set(SIL_STILL_ALIVE));
        take_pair(lanes, SIL_STATE_END, i, is_new, (wf2){end, wf_set(1)});
        take_pair(lanes, SIL_STATE_X, i, is_new,
                  plus(centre_of(of, i), load2(of->launch.spawn_x, of->launch.spawn_y, i)));
        take_pair(lanes, SIL_STATE_VX, i, is_new,
                  has_curve ? everywhere((sil_vec2){0, 0}) : launch);
        take_pair(lanes, SIL_STATE_TURN_A, i, is_new,
                  of->track->plan.faces_direction ? shown : everywhere((sil_vec2){0, 1}));
        if (lanes->columns > SIL_STATE_SHOWN_X) {
            take_pair(lanes, SIL_STATE_SHOWN_X, i, is_new, shown);
        }
        if (has_curve) {
            take_pair(lanes, SIL_STATE_LAUNCH_X, i, is_new, launch);
        }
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
    for (int column = 0; column < lanes->columns; column++) {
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

// The latest step at which a particle may take up its state from the cache. A dead particle's entry
// holds its state at death, so any will do for one that is on its way there.
SIL_INLINE wf latest_useful_step(const stepping *lanes, int i) {
    const wf last = wf_load(lanes->last + i);
    const wf goal =
        wf_select(wf_lt(wf_load(lanes->last_part + i), wf_set(1)), wf_sub(last, wf_set(1)), last);
    return wf_select(wf_lt(wf_load(lanes->end + i), wf_set(SIL_STILL_ALIVE)), wf_set(0x1p30F),
                     goal);
}

// `head` gets the first four words of the entries at `offsets`: the tag, the end and the hits.
// Returns whether those are the entries of the vector's particles.
SIL_INLINE wm load_heads(const stepping *lanes, int i, const sil_checkpoint *checkpoint,
                         const uint32_t *offsets, wf head[4]) {
    wf_gather_transposed4(checkpoint->entries, offsets, head);
    return has_tag(head,
                   (entry_tag){wi_load(lanes->tags[0] + i),
                               wi_xor(wi_load(lanes->tags[1] + i), wi_set(checkpoint->serial))});
}

// It also writes lanes that the entries are not for. Those get their states later.
SIL_INLINE void load_four_columns(stepping *lanes, int i, const sil_checkpoint *checkpoint,
                                  const uint32_t *offsets, int first) {
    wf values[4];
    wf_gather_transposed4(checkpoint->entries + 2 + first, offsets, values);
    for (int k = 0; k < 4; k++) {
        wf_store(lanes->state[first + k] + i, values[k]);
    }
}

static inline next_entries find_next_entries(const flight *of, const sil_checkpoint *one,
                                             const sil_checkpoint *other) {
    const size_t slot = (size_t)of->births->words[SLOT][0] + SIL_BLOCK_SIZE;
    if (of->job->offsets != NULL || slot + SIL_BLOCK_SIZE > of->track->link.slots) {
        return (next_entries){.words = 0};
    }
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        const float *const records = of->track->records.columns[column];
        for (size_t i = 0; records != NULL && i < SIL_BLOCK_SIZE;
             i += SIL_CACHE_LINE / sizeof *records) {
            sil_prefetch(records + slot + i);
        }
    }
    const size_t words = 2 + (size_t)of->cache->columns;
    const uint32_t *const first = one->entries + slot * words;
    const size_t half = SIL_BLOCK_SIZE / 2 * words;
    return one == other ? (next_entries){{first, first + half}, half}
                        : (next_entries){{first, other->entries + slot * words}, 2 * half};
}

// Half a block's entries are a whole number of these parts.
SIL_INLINE void prefetch_some(next_entries *ahead) {
    const size_t line = SIL_CACHE_LINE / sizeof(uint32_t);
    const size_t part = WF_LANES >= 16 ? 4 * line : 2 * line;
    if (ahead->words > 0) {
        for (size_t k = 0; k < 2; k++) {
            for (size_t i = 0; i < part; i += line) {
                sil_prefetch(ahead->first[k] + i);
            }
            ahead->first[k] += part;
        }
        ahead->words -= part;
    }
}

// The usual case, in which all particles want the same checkpoint. If `next` is that of the step
// after, it tells which of them met nothing in between: their number of hits is the same, and they
// touch nothing.
static inline void resume_together(const flight *of, const sil_checkpoint *checkpoint,
                                   const sil_checkpoint *next, stepping *lanes) {
    const wf step = wf_set((float)(checkpoint->step - lanes->present));
    const wf next_step = wf_set(next != NULL ? (float)(next->step - lanes->present) : INFINITY);
    const bool looks_ahead =
        next != NULL && next->step == checkpoint->step + 1 && of->track->desc.collide.enabled;
    const bool is_newest = next == NULL || (float)(next->step - lanes->present) > lanes->latest;
    const int columns = lanes->columns;
    const sil_cache *const cache = of->cache;
    const bool is_writing = cache->count > cache->complete;
    lanes->ahead = find_next_entries(of, checkpoint,
                                     is_writing    ? &cache->checkpoints[cache->count - 1]
                                     : looks_ahead ? next
                                                   : checkpoint);
    FOR_EACH_VECTOR(i, of->births->count) {
        uint32_t offsets[WF_LANES];
        wi_store(offsets,
                 wi_mul(wi_load(of->births->words[SLOT] + i), wi_set(2 + (uint32_t)columns)));
        const wf goal = latest_useful_step(lanes, i);
        const wm wants =
            is_newest ? wf_le(step, goal) : wm_and(wf_le(step, goal), wf_lt(goal, next_step));
        wf head[4];
        const wm loads = wm_and(wm_and(wants, wf_lt(wf_load(lanes->born + i), step)),
                                load_heads(lanes, i, checkpoint, offsets, head));
        set_state_pair(lanes, SIL_STATE_END, i, (wf2){head[2], head[3]});
        load_four_columns(lanes, i, checkpoint, offsets, SIL_STATE_X);
        load_four_columns(lanes, i, checkpoint, offsets, columns - 4);
        if (columns == SIL_STATE_COUNT) {
            load_four_columns(lanes, i, checkpoint, offsets, SIL_STATE_TURN_A);
        }
        wf_store(lanes->at + i, wf_select(loads, step, wf_load(lanes->at + i)));
        prefetch_some(&lanes->ahead);
        if (looks_ahead) {
            const wf hits = wf_abs(head[2 + SIL_STATE_HITS]);
            const wm is_known = wm_and(loads, load_heads(lanes, i, next, offsets, head));
            const wm is_clear = wm_and(is_known, wf_eq(head[2 + SIL_STATE_HITS], hits));
            wf_store(lanes->clear + i, wf_select(is_clear, step, wf_set(INFINITY)));
        }
    }
}

// From the newest of the first `usable` checkpoints that has an entry for it.
static inline void resume_one(const flight *of, int usable, float goal, int lane, stepping *lanes) {
    const sil_cache *const cache = of->cache;
    for (int i = count_checkpoints_by(cache, usable, lanes->present + (int64_t)goal); i-- > 0;) {
        const float step = (float)(cache->checkpoints[i].step - lanes->present);
        if (step <= lanes->born[lane] || load_entry(of, lanes, &cache->checkpoints[i], lane)) {
            lanes->at[lane] = step > lanes->born[lane] ? step : lanes->born[lane];
            return;
        }
    }
}

// Moves each particle on to its latest entry in the cache that is not past its goal, nor past step
// `latest`.
static inline void resume(const flight *of, int32_t latest, stepping *lanes) {
    const sil_cache *const cache = of->cache;
    const int count = of->births->count;
    if (lanes->hits != NULL) {
        memset(lanes->hits->counts, 0, sizeof lanes->hits->counts);
    }
    const bool has_cache =
        cache != NULL && cache->kind == SIL_CACHE_STEPPED && cache->key == of->track->plan.key;
    int right = count > 0 && has_cache ? cache->complete : 0;
    while (right > 0 &&
           cache->checkpoints[right - 1].fingerprint !=
               sil_fingerprint_before(of->job->world, cache->checkpoints[right - 1].step)) {
        right--;
    }
    const int usable = right > 0 ? count_checkpoints_by(cache, right, lanes->present + latest) : 0;
    if (usable == 0) {
        return;
    }
    lanes->latest = (float)(cache->checkpoints[usable - 1].step - lanes->present);
    float goals[WF_LANES];
    wf_store(goals, latest_useful_step(lanes, 0));
    const int common = count_checkpoints_by(cache, usable, lanes->present + (int64_t)goals[0]);
    if (common > 0 && lanes->hits == NULL) {
        resume_together(of, &cache->checkpoints[common - 1],
                        common < right ? &cache->checkpoints[common] : NULL, lanes);
    }
    lanes->lacks_some = false;
    FOR_EACH_VECTOR(i, count) {
        const wf born = wf_load(lanes->born + i);
        const wm is_lacking = wf_eq(wf_load(lanes->at + i), born);
        if (!wm_any(is_lacking)) {
            continue;
        }
        lanes->lacks_some = true;
        const wf goal = wf_min(latest_useful_step(lanes, i), wf_set(lanes->latest));
        const unsigned waiting = wm_bits(wm_and(is_lacking, wf_lt(born, goal)));
        wf_store(goals, goal);
        for (int lane = 0; waiting >> lane != 0 && i + lane < count; lane++) {
            if (waiting >> lane & 1) {
                resume_one(of, usable, goals[lane], i + lane, lanes);
            }
        }
    }
}

// Every particle has been stepped as far as the checkpoint, or has died. The entry of one that is
// not yet born then is never asked for.
static inline void store_checkpoint(const flight *of, stepping *lanes,
                                    const sil_checkpoint *checkpoint) {
    const int count = of->births->count;
    _Alignas(SIL_CACHE_LINE) float rows[SIL_BLOCK_SIZE][8];
    FOR_EACH_VECTOR(i, count) {
        wf values[8];
        for (int column = 0; column < 8; column++) {
            values[column] = wf_load(lanes->state[column] + i);
        }
        wf_store_transposed8(rows[i], values);
        prefetch_some(&lanes->ahead);
    }
    const size_t words = 2 + (size_t)lanes->columns;
    const uint32_t serial = checkpoint->serial;
    const uint32_t *const slots = of->births->words[SLOT];
    uint32_t *const entries = checkpoint->entries;
    for (int lane = 0; lane < count; lane++) {
        uint32_t *const entry = entries + slots[lane] * words;
        entry[0] = lanes->tags[0][lane];
        entry[1] = lanes->tags[1][lane] ^ serial;
        memcpy(entry + 2, rows[lane], sizeof rows[lane]);
    }
    for (int column = 8; column < lanes->columns; column++) {
        for (int lane = 0; lane < count; lane++) {
            memcpy(entries + slots[lane] * words + 2 + column, &lanes->state[column][lane],
                   sizeof(float));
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
