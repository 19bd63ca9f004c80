// Filling a child's birth block from its parents' block.
#ifndef SIL_PARTICLES_SAMPLE_RICH_CHILDREN_H
#define SIL_PARTICLES_SAMPLE_RICH_CHILDREN_H

#include "particles/sample/rich/births.h"
#include "particles/sample/thinning.h"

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
    const sil_schedule *schedule;
    const birth_block *parents;
    uint32_t window, first, last;
    double time, drawn_time;
    const sil_hit_lists *hits; // Of the parents, for `on_hit`.
    uint32_t first_dropped_rank;
    uint32_t firing_window; // The part of the window that each firing has.
    bool follows, has_optional_words;
} child_range;

// One run of the child's schedule, which a parent starts by its birth, its death or a hit.
typedef struct firing {
    int parent;
    uint32_t index; // Among the parent's hits, or 0.
    double start;
    float parent_age;        // At the start.
    uint32_t first_identity; // Of birth 0, before it is hashed.
    uint32_t first_number;
} firing;

// What only some emitters need of the `written` lanes from `first` on.
SIL_OWN_FRAME void add_optional_words(const child_range *of, firing run, uint32_t birth, int first,
                                      int written, birth_block *births) {
    const sil_parent_link *const link = &of->track->link;
    const sil_features *const features = &of->track->features;
    if (of->hits != NULL) {
        count_from(births->words[HIT] + first, written, run.index, 0);
    }
    if (births->used_words >> SLOT & 1) {
        const uint32_t window = link->window / link->firings;
        const wi base =
            wi_set(of->parents->words[SLOT][run.parent] * link->window + run.index * window);
        uint32_t *const slots = births->words[SLOT] + first;
        count_modulo(slots, written, birth % window, window);
        FOR_EACH_VECTOR(k, written) {
            wi_store(slots + k, wi_add(wi_load(slots + k), base));
        }
    }
    if (features->places > 0) {
        count_modulo(births->words[PLACE] + first, written, birth % features->places,
                     features->places);
    }
    uint32_t phase = 0;
    for (int i = first; features->has_noise && i < first + written; i++) {
        if (i == first || (i < births->count && births->born[i] != births->born[i - 1])) {
            phase = sil_noise_phase(&features->noise, births->born[i]);
        }
        births->words[PHASE][i] = phase;
    }
}

// Adds `count` children, from `birth` on. Their times are those of `even`, or if that is NULL, all
// at the delay. It writes on to the end of a vector.
SIL_INLINE void add_even_children(const child_range *restrict of, const firing *run,
                                  const sil_even_births *even, uint32_t birth, uint32_t candidate,
                                  int count, birth_block *restrict births) {
    const int first = births->count;
    const int written = padded(first + count) - first;
    births->count += count;
    wi onward = wi_iota();
    FOR_EACH_VECTOR(k, written) {
        const int i = first + k;
        wi_store(births->words[IDENTITY] + i, wi_add(onward, wi_set(run->first_identity + birth)));
        wi_store(births->words[NUMBER] + i, wi_add(onward, wi_set(run->first_number + birth)));
        wi_store(births->words[CANDIDATE] + i, wi_add(onward, wi_set(candidate)));
        wi_store(births->words[PARENT] + i, wi_set((uint32_t)run->parent));
        wf_store(births->values[PARENT_AGE] + i, wf_set(run->parent_age));
        for (int part = 0; part < WF_LANES; part += WD_LANES) {
            const wd since = even != NULL ? even_times(of->schedule, even, k + part)
                                          : wd_set(of->schedule->delay);
            const wd born = wd_add(wd_set(run->start), since);
            wd_store(births->born + i + part, born);
            store_seconds(births->values[AGE] + i + part, wd_sub(wd_set(of->time), born));
            if (of->follows) {
                store_seconds(births->values[PARENT_AGE] + i + part, since);
            }
        }
        onward = wi_add(onward, wi_set(WF_LANES));
    }
    if (of->has_optional_words) {
        add_optional_words(of, *run, birth, first, written, births);
    }
}

SIL_INLINE uint32_t first_identity(const child_range *of, int parent) {
    const uint64_t identity = of->parents->words[IDENTITY][parent];
    return (uint32_t)sil_mix64(of->track->plan.key + identity * SIL_GOLDEN_64);
}

// The same for a parent's only child, which has the parent's numbers. It writes just its own lane.
SIL_INLINE void add_only_child(const child_range *restrict of, const firing *run,
                               birth_block *restrict births) {
    const double delay = of->schedule->delay;
    const int i = births->count++;
    births->born[i] = run->start + delay;
    births->values[AGE][i] = sil_counts_to_seconds(of->time - births->born[i]);
    births->values[PARENT_AGE][i] = of->follows ? sil_counts_to_seconds(delay) : run->parent_age;
    births->words[IDENTITY][i] = first_identity(of, run->parent);
    births->words[NUMBER][i] = of->parents->words[NUMBER][run->parent];
    births->words[CANDIDATE][i] = of->parents->words[CANDIDATE][run->parent];
    births->words[PARENT][i] = (uint32_t)run->parent;
}

SIL_INLINE void pad_only_children(birth_block *births) {
    const int count = births->count;
    FOR_EACH_BIT(which, births->used_words) {
        wi_store(births->words[which] + count, wi_set(0));
    }
    wf_store(births->values[AGE] + count, wf_set(0));
    wf_store(births->values[PARENT_AGE] + count, wf_set(0));
    for (int k = 0; k < WF_LANES; k += WD_LANES) {
        wd_store(births->born + count + k, wd_set(0));
    }
}

// How a firing's births come. The first two are common, and have shorter paths.
typedef enum firing_kind { ONLY_CHILD, ONE_BURST, ANY_FIRING } firing_kind;

// The firing has its parent, index, start and age, and has gone on for `since`.
SIL_INLINE void add_firing(const child_range *restrict of, firing run, double since,
                           firing_kind kind, birth_block *restrict births) {
    if (kind == ONLY_CHILD) {
        if (since >= of->schedule->delay) {
            add_only_child(of, &run, births);
        }
        return;
    }
    const sil_parent_link *const link = &of->track->link;
    const sil_births latest =
        kind == ONE_BURST
            ? (sil_births){0, since < of->schedule->delay ? 0 : of->schedule->wave}
            : sil_latest_births(sil_births_by(of->schedule, since), of->firing_window);
    // A birth's candidate number is this much higher.
    const int64_t shift = of->parents->words[CANDIDATE][run.parent] * of->window +
                          run.index * of->firing_window - latest.first;
    const sil_births own =
        sil_common_births(latest, (sil_births){of->first - shift, of->last + 1 - shift});
    const uint32_t identity = of->parents->words[IDENTITY][run.parent];
    const uint32_t earlier = run.index > 0 ? run.index * (link->births / link->firings) : 0;
    run.first_identity = earlier + first_identity(of, run.parent);
    run.first_number = earlier + of->parents->words[NUMBER][run.parent] * link->births;
    if (kind == ONE_BURST) {
        add_even_children(of, &run, NULL, (uint32_t)own.first, (uint32_t)(own.first + shift),
                          (int)sil_count_births(own), births);
        return;
    }
    for (int64_t birth = own.first; birth < own.end;) {
        if (of->first_dropped_rank > 0 &&
            sil_rank_of((uint64_t)birth + identity) >= of->first_dropped_rank) {
            birth++;
            continue;
        }
        const sil_even_births even = sil_even_births_from(of->schedule, birth);
        const int64_t left = of->first_dropped_rank > 0 ? 1 : own.end - birth;
        const int count = (int)(even.count < left ? even.count : left);
        add_even_children(of, &run, &even, (uint32_t)birth, (uint32_t)(birth + shift), count,
                          births);
        birth += count;
    }
}

SIL_OWN_FRAME void add_children_of_hits(const child_range *of, birth_block *births) {
    for (int parent = 0; parent < of->parents->count; parent++) {
        const double born = of->parents->born[parent];
        for (uint32_t i = 0; i < of->hits->counts[parent] && i < of->track->link.firings; i++) {
            const double start = born + of->hits->hits[parent][i].age;
            const firing run = {parent, i, start, sil_counts_to_seconds(start - born), 0, 0};
            add_firing(of, run, of->drawn_time - start, ANY_FIRING, births);
        }
    }
}

// Passes over the parents that have yet to fire, and those whose last child is surely more than
// `oldest` seconds old.
SIL_INLINE void add_children(const child_range *restrict of, float oldest, firing_kind kind,
                             birth_block *restrict births) {
    const birth_block *const parents = of->parents;
    const float *const ends = ends_of(parents);
    const wf lasts = wf_set(sil_counts_to_seconds(of->schedule->final_birth));
    FOR_EACH_VECTOR(i, parents->count) {
        const wf age = load(parents, AGE, i);
        const wf end = wf_load(ends + i);
        const wf last_birth = of->follows ? wf_min(end, lasts) : wf_add(end, lasts);
        wm fires = wf_le(age, wf_affine(wf_add(last_birth, wf_set(oldest)), 1.0001F, 1e-4F));
        fires = wm_and(fires, wm_below(i, parents->count));
        const unsigned dead = wm_bits(wf_le(end, wf_affine(age, 1.0001F, 1e-4F))); // Or nearly.
        FOR_EACH_BIT(lane, wm_bits(fires) & (of->follows ? UINT32_MAX : dead)) {
            const int parent = i + (int)lane;
            // A follower only needs the time of a death that has happened.
            const double lived = dead >> lane & 1 ? counts_lived(ends[parent]) : (double)INFINITY;
            const double start = parents->born[parent] + (of->follows ? 0 : lived);
            const double since = of->drawn_time - start;
            add_firing(of, (firing){parent, 0, start, ends[parent], 0, 0},
                       of->follows && lived - 1 < since ? lived - 1 : since, kind, births);
        }
    }
}

// It may leave out those that had died, with all their descendants, `seconds` ago.
static inline void find_children(const sil_rich_job *job, int level, const birth_block *parents,
                                 const sil_hit_lists *hits, float seconds, birth_block *births) {
    const sil_track *const track = job->tracks[level];
    child_range of = {
        .track = track,
        .schedule = &track->plan.schedule,
        .parents = parents,
        .window = job->windows[level],
        .firing_window =
            hits != NULL ? job->windows[level] / track->link.firings : job->windows[level],
        .has_optional_words = hits != NULL || (parents->used_words >> SLOT & 1) ||
                              track->features.places > 0 || track->features.has_noise,
        .first = job->first,
        .last = job->last,
        .time = job->time,
        .drawn_time = job->drawn_time,
        .hits = hits,
        .first_dropped_rank = level == job->depth ? job->first_dropped_rank : 0,
        .follows = track->desc.follow[0] != '\0',
    };
    for (int deeper = level + 1; deeper <= job->depth; deeper++) {
        of.first /= job->windows[deeper];
        of.last /= job->windows[deeper];
    }
    start_birth_block(births, 0);
    births->used_words = 1U << IDENTITY | 1U << NUMBER | 1U << PARENT |
                         (level < job->depth ? 1U << CANDIDATE : 0) |
                         (track->features.places > 0 ? 1U << PLACE : 0) |
                         (track->features.has_noise ? 1U << PHASE : 0) |
                         (parents->used_words & 1U << SLOT) | (hits != NULL ? 1U << HIT : 0);
    births->used_values = 1U << AGE | 1U << PARENT_AGE;
    const float oldest = (float)track->link.span + seconds;
    if (hits != NULL) {
        add_children_of_hits(&of, births);
    } else if (of.schedule->period > 0 || of.first_dropped_rank > 0) {
        add_children(&of, oldest, ANY_FIRING, births);
    } else if (of.window > 1 || of.has_optional_words || job->world != NULL) {
        add_children(&of, oldest, ONE_BURST, births);
    } else {
        add_children(&of, oldest, ONLY_CHILD, births);
        pad_only_children(births);
    }
    draw_lifetimes(track, births);
    if (track->desc.shape.type == SIL_SHAPE_IMAGE) {
        place_on_image(track, job->time, births);
    }
    if (job->world != NULL) {
        find_birth_steps(job, births);
    }
}

#endif
