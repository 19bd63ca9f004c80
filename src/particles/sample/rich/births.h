// Filling a birth block: a root's from its schedule and records, and a child's from its parents'
// block.
#ifndef SIL_PARTICLES_SAMPLE_RICH_BIRTHS_H
#define SIL_PARTICLES_SAMPLE_RICH_BIRTHS_H

#include "particles/sample/rich/image.h"
#include "particles/sample/thinning.h"

#include <string.h>

// Hashes the birth counters that IDENTITY holds so far, and draws each lifetime from the result.
static inline void draw_lifetimes(const sil_track *track, birth_block *births) {
    float *const lifetimes = new_values(births, LIFETIME);
    const sil_line lifetime = track->plan.lifetime;
    FOR_EACH_VECTOR(i, births->count) {
        const wi identity = wi_mix(wi_load(births->words[IDENTITY] + i));
        wi_store(births->words[IDENTITY] + i, identity);
        wf_store(lifetimes + i, along(lifetime, high_draw(identity)));
    }
}

static inline void count_from(uint32_t *words, int count, uint32_t first, uint32_t step) {
    wi next = wi_add(wi_set(first), wi_mul(wi_iota(), wi_set(step)));
    FOR_EACH_VECTOR(i, count) {
        wi_store(words + i, next);
        next = wi_add(next, wi_set(step * WF_LANES));
    }
}

// The fast path for one birth a wave and no loop, where births are evenly spaced. The same
// arithmetic as sil_birth_time.
static inline void find_steady_births(const sil_rich_job *job, birth_block *births) {
    const sil_track *const root = job->tracks[0];
    const sil_schedule *const schedule = &root->plan.schedule;
    const wd first = wd_set((double)(job->first_birth - schedule->prewarmed));
    const wd period = wd_set(schedule->period);
    const wd delay = wd_set(schedule->delay);
    const wd time = wd_set(job->time);
    wd offset = wd_iota();
    for (int i = 0, count = padded(births->count); i < count; i += WD_LANES) {
        const wd born = wd_add(delay, wd_round(wd_mul(wd_add(first, offset), period)));
        wd_store(births->born + i, born);
        wd_store_floats(births->values[AGE] + i,
                        wd_mul(wd_sub(time, born), wd_set(1 / SIL_CLOCK_RATE)));
        offset = wd_add(offset, wd_set(WD_LANES));
    }
    count_from(births->words[IDENTITY], births->count,
               sil_birth_counter(&root->plan, job->first_birth), 1);
    if (root->features.has_noise) {
        const uint32_t step = root->features.noise.phase_step;
        count_from(births->words[PHASE], births->count, (uint32_t)job->first_birth * step, step);
    }
}

SIL_INLINE int64_t birth_at(const sil_rich_job *job, int lane) {
    return job->first_birth + (job->offsets != NULL ? job->offsets[lane] : (uint32_t)lane);
}

static inline void find_uneven_births(const sil_rich_job *job, birth_block *births) {
    const sil_track *const root = job->tracks[0];
    const sil_schedule *const schedule = &root->plan.schedule;
    const sil_noise_plan *const noise = &root->features.noise;
    const bool is_by_distance = sil_emits_by_distance(&root->desc);
    const int64_t in_a_loop = schedule->loop_waves * schedule->wave;
    int64_t number = sil_birth_in_loop(schedule, job->first_birth);
    int64_t wave_end = 0;
    double born = 0;
    uint32_t phase = 0;
    for (int i = 0; i < padded(births->count); i++) {
        const int64_t birth = birth_at(job, i);
        number = job->offsets != NULL ? sil_birth_in_loop(schedule, birth) : number;
        if (is_by_distance) {
            born = job->records->born[i < births->count ? i : 0];
            phase = root->features.has_noise ? sil_noise_phase(noise, born) : 0;
        } else if (birth >= wave_end) {
            wave_end = (birth / schedule->wave + 1) * schedule->wave;
            born = sil_birth_time(schedule, birth);
            phase = (uint32_t)(number / schedule->wave) * noise->phase_step;
        }
        births->born[i] = born;
        births->values[AGE][i] = sil_counts_to_seconds(job->time - born);
        births->words[PHASE][i] = phase;
        births->words[IDENTITY][i] = sil_birth_counter(&root->plan, number);
        number = number + 1 == in_a_loop ? 0 : number + 1;
    }
}

// All sums are of whole numbers that doubles hold exactly. A birth that is days old, which only a
// drift can have, is put at the oldest step that a float can count.
static inline void find_birth_steps(const sil_rich_job *job, birth_block *births) {
    const int64_t now = job->world_start + (int64_t)job->time;
    const int64_t present = sil_step_at(now);
    const wd into_step = wd_set((double)(now - present * SIL_STEP_COUNTS));
    const wd earliest = wd_set(-0x1p23 * SIL_STEP_COUNTS);
    const wd latest = wd_set(0x1p23 * SIL_STEP_COUNTS);
    _Alignas(SIL_CACHE_LINE) float steps[SIL_BLOCK_SIZE];
    _Alignas(SIL_CACHE_LINE) float counts[SIL_BLOCK_SIZE];
    for (int i = 0, count = padded(births->count); i < count; i += WD_LANES) {
        wd time = wd_add(wd_sub(wd_load(births->born + i), wd_set(job->time)), into_step);
        time = wd_select(wd_lt(time, earliest), earliest,
                         wd_select(wd_lt(latest, time), latest, time));
        const wd middle = wd_sub(time, wd_set((SIL_STEP_COUNTS - 1) / 2.0));
        const wd step = wd_round(wd_mul(middle, wd_set(1.0 / SIL_STEP_COUNTS)));
        wd_store_floats(steps + i, step);
        wd_store_floats(counts + i, wd_sub(time, wd_mul(step, wd_set(SIL_STEP_COUNTS))));
    }
    uint32_t *const step_words = new_words(births, BIRTH_STEP);
    uint32_t *const count_words = new_words(births, BIRTH_COUNTS);
    FOR_EACH_VECTOR(i, births->count) {
        wi_store(step_words + i,
                 wi_add(wf_truncate(wf_load(steps + i)), wi_set((uint32_t)present)));
        wi_store(count_words + i, wf_truncate(wf_load(counts + i)));
    }
}

static inline void find_root_slots(const sil_rich_job *job, birth_block *births) {
    const uint32_t window = job->tracks[0]->link.window;
    uint32_t *const slots = new_words(births, SLOT);
    for (int i = 0; job->offsets != NULL && i < padded(births->count); i++) {
        slots[i] = (uint32_t)(birth_at(job, i) % window);
    }
    for (int i = 0, count = padded(births->count); job->offsets == NULL && i < count;) {
        const uint32_t first = (uint32_t)((job->first_birth + i) % window);
        const int end = window - first < (uint32_t)(count - i) ? i + (int)(window - first) : count;
        for (const int start = i; i < end; i++) {
            slots[i] = first + (uint32_t)(i - start);
        }
    }
}

static inline void take_records(const sil_rich_job *job, birth_block *births) {
    static const value_kind targets[SIL_COLUMN_KEPT] = {ORIGIN_X, ORIGIN_Y,  TURN,
                                                        SCALE,    CARRIED_X, CARRIED_Y};
    const sil_records *const ring = &job->tracks[0]->records;
    for (int column = 0; column < SIL_COLUMN_KEPT; column++) {
        float *const to =
            ring->columns[column] != NULL ? new_values(births, targets[column]) : NULL;
        if (to != NULL) {
            memcpy(to, job->records->columns[column], (size_t)births->count * sizeof *to);
            for (int i = births->count; i < padded(births->count); i++) {
                to[i] = to[0];
            }
        }
    }
    if (ring->columns[SIL_COLUMN_KEPT] != NULL && !job->tracks[0]->desc.trail) {
        lane_list kept = {.count = 0};
        for (int i = 0; i < births->count; i++) {
            kept.lanes[kept.count] = (uint32_t)i;
            kept.count += job->records->columns[SIL_COLUMN_KEPT][i] != 0;
        }
        pick(births, &kept, births);
    }
}

static inline void find_root_births(const sil_rich_job *job, bool needs_born, birth_block *births) {
    const sil_track *const root = job->tracks[0];
    const sil_schedule *const schedule = &root->plan.schedule;
    start_birth_block(births, job->roots, needs_born);
    new_values(births, AGE);
    new_words(births, IDENTITY);
    if (root->features.has_noise) {
        new_words(births, PHASE);
    }
    if (schedule->wave == 1 && schedule->loop == 0 && !sil_emits_by_distance(&root->desc) &&
        job->offsets == NULL && (uint32_t)job->first_birth <= UINT32_MAX - SIL_BLOCK_SIZE) {
        find_steady_births(job, births);
    } else {
        find_uneven_births(job, births);
    }
    draw_lifetimes(root, births);
    if (job->offsets != NULL) {
        memcpy(new_words(births, NUMBER), job->offsets, sizeof births->words[NUMBER]);
    } else {
        count_from(new_words(births, NUMBER), births->count, 0, 1);
    }
    if (job->depth > 0) {
        count_from(new_words(births, CANDIDATE), births->count, 0, 1);
    }
    for (int i = 0; root->features.places > 0 && i < padded(births->count); i++) {
        new_words(births, PLACE)[i] =
            (uint32_t)(sil_birth_in_loop(schedule, birth_at(job, i)) % root->features.places);
    }
    if (root->desc.shape.type == SIL_SHAPE_IMAGE) {
        place_on_image(root, job->time, births);
    }
    if (job->world != NULL) {
        find_birth_steps(job, births);
    }
    if (job->caches[0] != NULL) {
        find_root_slots(job, births);
    }
    if (job->records != NULL) {
        take_records(job, births);
    }
}

// A lifetime in clock counts. As a float, 1.2 s is a little above 1.2. The particle is gone in the
// frame at exactly 1.2 s, so its on_death children must be there by then. If a multiple of 1/60000
// s rounds to the same float, that multiple is therefore taken as the lifetime.
static inline double counts_lived(float seconds) {
    const double grid = SIL_CLOCK_RATE / 60000;
    const double round_time = rint((double)seconds * 60000) * grid;
    return sil_counts_to_seconds(round_time) == seconds ? round_time
                                                        : sil_seconds_to_counts((double)seconds);
}

// The part of a job at one level below the root: candidates `first` to `last` of that level.
typedef struct child_range {
    const sil_track *track;
    uint32_t window, first, last;
    double time, drawn_time;
    const sil_hit_lists *hits; // Of the parents, for `on_hit`.
    uint32_t first_dropped_rank;
} child_range;

static inline void add_child(const child_range *of, const birth_block *parents, int parent,
                             double start, uint32_t firing, int64_t birth, birth_block *births) {
    const sil_parent_link *const link = &of->track->link;
    const uint32_t number =
        (uint32_t)birth + (firing > 0 ? firing * (link->births / link->firings) : 0);
    const sil_features *const features = &of->track->features;
    const double since = sil_birth_time(&of->track->plan.schedule, birth);
    const bool follows = of->track->desc.follow[0] != '\0';
    const int i = births->count++;
    births->born[i] = start + since;
    births->values[AGE][i] = sil_counts_to_seconds(of->time - births->born[i]);
    births->values[PARENT_AGE][i] = follows ? sil_counts_to_seconds(since)
                                    : of->hits != NULL
                                        ? sil_counts_to_seconds(start - parents->born[parent])
                                        : ends_of(parents)[parent];
    births->words[HIT][i] = firing;
    if (parents->used_words >> SLOT & 1) {
        const uint32_t window = link->window / link->firings;
        births->words[SLOT][i] = parents->words[SLOT][parent] * link->window + firing * window +
                                 (uint32_t)birth % window;
    }
    births->words[PARENT][i] = (uint32_t)parent;
    births->words[IDENTITY][i] =
        number +
        (uint32_t)sil_mix64(of->track->plan.key + parents->words[IDENTITY][parent] * SIL_GOLDEN_64);
    births->words[NUMBER][i] = parents->words[NUMBER][parent] * link->births + number;
    births->words[PLACE][i] = features->places > 0 ? (uint32_t)birth % features->places : 0;
    births->words[PHASE][i] =
        features->has_noise ? sil_noise_phase(&features->noise, births->born[i]) : 0;
}

// One run of the child's schedule, which began at `start` and has gone on for `since`.
static inline void add_firing(const child_range *of, const birth_block *parents, int parent,
                              uint32_t firing, double start, double since, birth_block *births) {
    const uint32_t window = of->hits != NULL ? of->window / of->track->link.firings : of->window;
    const sil_births latest =
        sil_latest_births(sil_births_by(&of->track->plan.schedule, since), window);
    const uint32_t base = parents->words[CANDIDATE][parent] * of->window + firing * window;
    for (uint32_t place = of->first > base ? of->first - base : 0;
         base + place <= of->last && latest.first + place < latest.end; place++) {
        const int64_t birth = latest.first + place;
        if (of->first_dropped_rank == 0 ||
            sil_rank_of((uint64_t)birth + parents->words[IDENTITY][parent]) <
                of->first_dropped_rank) {
            births->words[CANDIDATE][births->count] = base + place;
            add_child(of, parents, parent, start, firing, birth, births);
        }
    }
}

static inline void add_children(const child_range *of, const birth_block *parents, int parent,
                                birth_block *births) {
    if (of->hits != NULL) {
        for (uint32_t i = 0; i < of->hits->counts[parent] && i < of->track->link.firings; i++) {
            const double start = parents->born[parent] + of->hits->hits[parent][i].age;
            add_firing(of, parents, parent, i, start, of->drawn_time - start, births);
        }
        return;
    }
    const bool follows = of->track->desc.follow[0] != '\0';
    const double lived = counts_lived(ends_of(parents)[parent]);
    const double start = parents->born[parent] + (follows ? 0 : lived);
    const double since = follows ? fmin(of->drawn_time - start, lived - 1) : of->drawn_time - start;
    add_firing(of, parents, parent, 0, start, since, births);
}

static inline void find_children(const sil_rich_job *job, int level, const birth_block *parents,
                                 const sil_hit_lists *hits, birth_block *births) {
    uint32_t below = 1;
    for (int deeper = level + 1; deeper <= job->depth; deeper++) {
        below *= job->windows[deeper];
    }
    const child_range of = {job->tracks[level],
                            job->windows[level],
                            job->first / below,
                            job->last / below,
                            job->time,
                            job->drawn_time,
                            hits,
                            level == job->depth ? job->first_dropped_rank : 0};
    start_birth_block(births, 0, true);
    for (int parent = 0; parent < parents->count; parent++) {
        add_children(&of, parents, parent, births);
    }
    births->used_words = (1U << BIRTH_STEP) - 1;
    births->used_words |= (parents->used_words & 1U << SLOT) | (hits != NULL ? 1U << HIT : 0);
    new_values(births, AGE);
    new_values(births, PARENT_AGE);
    // Picking every lane changes nothing, but pads the arrays.
    lane_list everyone = {.count = births->count};
    count_from(everyone.lanes, births->count, 0, 1);
    pick(births, &everyone, births);
    draw_lifetimes(of.track, births);
    if (of.track->desc.shape.type == SIL_SHAPE_IMAGE) {
        place_on_image(of.track, job->time, births);
    }
    if (job->world != NULL) {
        find_birth_steps(job, births);
    }
}

#endif
