// Finding a job's particles through their ancestors: the root's births first, then their children,
// and so on down to the sampled emitter.
#ifndef SIL_PARTICLES_SAMPLE_RICH_ANCESTORS_H
#define SIL_PARTICLES_SAMPLE_RICH_ANCESTORS_H

#include "particles/sample/rich/children.h"
#include "particles/sample/rich/looks.h"
#include "particles/sample/rich/motion.h"

#include <string.h>

typedef struct rich_workspace {
    birth_block generations[2]; // Parents and children, which swap places at each level.
    birth_block copies;         // Particles that are sampled at several ages each.
    flight flight;
    _Alignas(SIL_CACHE_LINE) sil_samples samples;
    float progress[SIL_BLOCK_SIZE];
    sil_hit_lists *hits; // Of the parents, while the births of a child of a hit are found.
} rich_workspace;

// Steps the particles up to the job's time, to find those that a collider has killed by then and,
// unless `hits` is NULL, their first hits.
SIL_OWN_FRAME void find_collisions(const sil_rich_job *job, const sil_track *track,
                                   birth_block *births, flight *of, sil_hit_lists *hits) {
    start_flight(job, track, births, of);
    stepping lanes;
    start_stepping(of, births->values[LIFETIME], &lanes);
    lanes.hits = hits;
    resume(of, step_by(job, job->time), &lanes);
    launch_the_rest(of, &lanes);
    step_until(of, step_from(job, job->time), &lanes);
    float *const ends = track->desc.collide.kills ? new_values(births, END) : NULL;
    FOR_EACH_VECTOR(i, ends != NULL ? births->count : 0) {
        wf_store(ends + i,
                 wf_min(wf_load(lanes.state[SIL_STATE_END] + i), load(births, LIFETIME, i)));
    }
}

// Where the ground or a collider kills, finds the age at which each particle dies. Also finds the
// hits, unless `hits` is NULL.
static inline void find_ends(const sil_rich_job *job, const sil_track *track, birth_block *births,
                             flight *of, sil_hit_lists *hits) {
    if (track->desc.collide.enabled && job->world != NULL &&
        (track->desc.collide.kills || hits != NULL)) {
        find_collisions(job, track, births, of, hits);
    } else if (hits != NULL) {
        memset(hits->counts, 0, sizeof hits->counts);
    }
    if (!track->desc.ground.enabled || !track->desc.ground.kills) {
        return;
    }
    start_flight(job, track, births, of);
    float *const ends = new_values(births, END);
    FOR_EACH_VECTOR(i, births->count) {
        const wf lands = landing(&track->plan, height_at_birth(of, i),
                                 wf_load(of->launch.launch_y + i), gravity_of(of, i).y);
        wf_store(ends + i, flushed(wf_min(lands, load(births, LIFETIME, i))));
    }
}

// Moves the lanes that `kept` chooses to the front, and leaves others after them. All arrays are
// taken vector by vector, so that they share the work of finding the order.
SIL_INLINE void keep_lanes(const wm *kept, birth_block *births) {
    const unsigned words = births->used_words;
    const unsigned values = births->used_values;
    int to = 0;
    FOR_EACH_VECTOR(i, births->count) {
        const wm mask = kept[i / WF_LANES];
        if (wm_any(mask) && (to < i || !wm_all(mask))) {
            FOR_EACH_BIT(which, words) {
                uint32_t *const array = births->words[which];
                wi_store(array + to, wi_compress(mask, wi_load(array + i)));
            }
            FOR_EACH_BIT(which, values) {
                float *const array = births->values[which];
                wf_store(array + to,
                         wf_from_bits(wi_compress(mask, wf_to_bits(wf_load(array + i)))));
            }
        }
        to += wm_count(mask);
    }
}

// Keeps the particles that were alive `seconds` ago. All must have been born by then. The birth
// times are not kept. `only_shown` also drops those that an image's sweep hides.
static inline void keep_living(const sil_track *track, birth_block *births, float seconds,
                               bool only_shown) {
    const float *const ends = ends_of(births);
    const int count = births->count;
    wm lives[SIL_BLOCK_SIZE / WF_LANES];
    int living = 0;
    FOR_EACH_VECTOR(i, count) {
        const wf age = earlier(load(births, AGE, i), seconds);
        lives[i / WF_LANES] = wm_and(wm_below(i, count), wf_lt(age, wf_load(ends + i)));
        if (only_shown && has(births, WAIT)) {
            lives[i / WF_LANES] =
                wm_and(lives[i / WF_LANES], has_appeared(track, births, i, seconds));
        }
        living += wm_count(lives[i / WF_LANES]);
    }
    if (living < count) {
        keep_lanes(lives, births);
    }
    births->count = living;
}

// A child of a hit starts from what was noted there.
static inline void take_hits(const sil_hit_lists *hits, const birth_block *copies,
                             birth_block *births, sil_samples *then) {
    float *const normals = new_values(births, NORMAL);
    float *const normal_y = then->rotation;
    for (int i = 0, count = padded(births->count); i < count; i++) {
        const sil_hit *const hit = &hits->hits[births->words[PARENT][i]][births->words[HIT][i]];
        then->x[i] = hit->position.x - copies->values[ORIGIN_X][i];
        then->y[i] = hit->position.y - copies->values[ORIGIN_Y][i];
        then->vx[i] = hit->velocity.x;
        then->vy[i] = hit->velocity.y;
        normals[i] = hit->normal.x;
        normal_y[i] = hit->normal.y;
    }
    FOR_EACH_VECTOR(i, births->count) {
        const wf degrees =
            wf_atan2_degrees(wf_load(normal_y + i), wf_load(normals + i), wf_set(90));
        wf_store(normals + i, degrees);
        wf_store(then->rotation + i, wf_sub(degrees, wf_set(90)));
    }
}

// Gives each child a value of its parent. `lanes` says where in `from` that is, or else the two
// have the same lane.
static inline void hand_down(const float *from, const uint32_t *lanes, birth_block *births,
                             value_kind which) {
    float *const to = new_values(births, which);
    FOR_EACH_VECTOR(i, births->count) {
        wf_store(to + i,
                 lanes != NULL ? chosen_values(from, choose_lanes(lanes + i)) : wf_load(from + i));
    }
}

// Whether it is less work to sample each parent once than once for each child. That needs all of
// its children to be born at one age of it. In a world, a parent's future is not known.
SIL_INLINE bool samples_parents_once(const sil_rich_job *job, const sil_track *child,
                                     const birth_block *parents, const birth_block *births) {
    return (child->desc.follow[0] == '\0' || child->plan.schedule.period == 0) &&
           job->world == NULL && padded(parents->count) <= padded(births->count);
}

// Many parents only mark the times of their children, and need no sampling. Returns whether these
// are such.
SIL_INLINE bool inherit_from_still(const sil_rich_job *job, int level, const birth_block *parents,
                                   birth_block *births) {
    const sil_track *const parent = job->tracks[level - 1];
    const sil_inherit *const wanted = &job->tracks[level]->desc.inherit;
    if (!parent->features.stands_still || job->world != NULL ||
        parents->used_values != (1U << AGE | 1U << LIFETIME) || wanted->velocity != 0 ||
        wanted->rotation || wanted->color) {
        return false;
    }
    const wf2 centre = {flushed(wf_set(parent->plan.spawn_x.start)),
                        flushed(wf_set(parent->plan.spawn_y.start))};
    FOR_EACH_VECTOR(i, births->count) {
        store2(new_values(births, CENTRE_X), new_values(births, CENTRE_Y), i, centre);
    }
    return true;
}

// Samples each child's parent at the child's birth.
static inline void inherit(const sil_rich_job *job, int level, const birth_block *parents,
                           birth_block *births, rich_workspace *work) {
    const sil_track *const child = job->tracks[level];
    const sil_inherit *const wanted = &child->desc.inherit;
    sil_samples *const then = &work->samples;
    const uint32_t *lanes = births->words[PARENT];
    const birth_block *sampled = parents;
    pad_lanes(births->words[PARENT], births->count);
    if (samples_parents_once(job, child, parents, births)) {
        const float age = child->desc.follow[0] != '\0' ? births->values[PARENT_AGE][0] : INFINITY;
        FOR_EACH_VECTOR(i, parents->count) {
            wf_store(then->age + i, wf_min(wf_set(age), wf_load(ends_of(parents) + i)));
        }
    } else {
        pick(parents, lanes, births->count, &work->copies);
        sampled = &work->copies;
        lanes = NULL;
        FOR_EACH_VECTOR(i, births->count) {
            wf_store(then->age + i,
                     wf_min(load(births, PARENT_AGE, i), wf_load(ends_of(sampled) + i)));
        }
    }
    start_flight(job, job->tracks[level - 1], sampled, &work->flight);
    if (sil_fires_on_hit(&child->desc)) {
        take_hits(work->hits, sampled, births, then);
    } else {
        forget_present_emitter(&work->flight);
        if (wanted->rotation) {
            store_motion(&work->flight, wanted->velocity != 0, then);
        } else {
            store_positions(&work->flight, wanted->velocity != 0, then);
        }
        FOR_EACH_VECTOR(i, is_in_world_coordinates(&work->flight) ? births->count : 0) {
            store2(then->x, then->y, i,
                   minus(load2(then->x, then->y, i), pair_or_zero(sampled, ORIGIN_X, i)));
        }
    }
    hand_down(then->x, lanes, births, CENTRE_X);
    hand_down(then->y, lanes, births, CENTRE_Y);
    if (has(sampled, ORIGIN_X)) {
        hand_down(sampled->values[ORIGIN_X], lanes, births, ORIGIN_X);
        hand_down(sampled->values[ORIGIN_Y], lanes, births, ORIGIN_Y);
    }
    if (wanted->velocity != 0) {
        hand_down(then->vx, lanes, births, CARRIED_X);
        hand_down(then->vy, lanes, births, CARRIED_Y);
    }
    if (wanted->rotation) {
        hand_down(then->rotation, lanes, births, TURN);
    }
    if (wanted->scale && has(sampled, SCALE)) {
        hand_down(sampled->values[SCALE], lanes, births, SCALE);
    }
    if (wanted->color) {
        find_progress(sampled, then->age, work->progress);
        store_colors(&work->flight, work->progress, then);
        hand_down(then->r, lanes, births, TINT_R);
        hand_down(then->g, lanes, births, TINT_G);
        hand_down(then->b, lanes, births, TINT_B);
    }
}

typedef enum wanted_births {
    ALL_BIRTHS,
    LIVING_BIRTHS,   // Those that were alive some seconds ago.
    UNEXPIRED_BIRTHS // Likewise, but by their lifetimes alone: the caller will step them itself.
} wanted_births;

static inline sil_hit_lists *hits_for(const sil_rich_job *job, int level, rich_workspace *work) {
    return work->hits != NULL && level <= job->depth && sil_fires_on_hit(&job->tracks[level]->desc)
               ? work->hits
               : NULL;
}

static inline birth_block *descend(const sil_rich_job *job, wanted_births wanted, float seconds,
                                   rich_workspace *work) {
    const bool only_living = wanted != ALL_BIRTHS;
    start_birth_block(&work->generations[1], 0);
    start_birth_block(&work->copies, 0);
    birth_block *births = &work->generations[0];
    find_root_births(job, births);
    for (int level = 0; level <= job->depth && births->count > 0; level++) {
        const birth_block *const parents = births;
        const bool is_filtered = only_living && level == job->depth;
        if (level > 0) {
            births = &work->generations[level % 2];
            find_children(job, level, parents, hits_for(job, level, work),
                          wanted == LIVING_BIRTHS ? seconds : INFINITY, births);
        }
        if (is_filtered) {
            keep_living(job->tracks[level], births, seconds, wanted == LIVING_BIRTHS);
        }
        if (births->count == 0) {
            break;
        }
        if (level > 0) {
            if (!inherit_from_still(job, level, parents, births)) {
                inherit(job, level, parents, births, work);
            }
            births->used_words &= ~(1U << PARENT);
            births->used_values &= ~(1U << PARENT_AGE);
        }
        if (is_filtered && wanted == UNEXPIRED_BIRTHS) {
            break;
        }
        find_ends(job, job->tracks[level], births, &work->flight, hits_for(job, level + 1, work));
        if (is_filtered && has(births, END)) {
            keep_living(job->tracks[level], births, seconds, wanted == LIVING_BIRTHS);
        }
    }
    return births;
}

SIL_OWN_FRAME birth_block *descend_through_hits(const sil_rich_job *job, wanted_births wanted,
                                                float seconds, rich_workspace *work) {
    sil_hit_lists hits;
    work->hits = &hits;
    birth_block *const births = descend(job, wanted, seconds, work);
    work->hits = NULL;
    return births;
}

// The births of the sampled emitter.
static inline birth_block *find_births(const sil_rich_job *job, wanted_births wanted, float seconds,
                                       rich_workspace *work) {
    for (int level = 1; level <= job->depth; level++) {
        if (sil_fires_on_hit(&job->tracks[level]->desc)) {
            return descend_through_hits(job, wanted, seconds, work);
        }
    }
    work->hits = NULL;
    return descend(job, wanted, seconds, work);
}

#endif
