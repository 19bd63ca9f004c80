// Finding the particles of a step that come near a collider, and handing them to bounce.c.
#ifndef SIL_PARTICLES_SAMPLE_RICH_COLLIDING_H
#define SIL_PARTICLES_SAMPLE_RICH_COLLIDING_H

#include "core/wide_gather.h"
#include "particles/sample/rich/one_step.h"

SIL_INLINE wi cells_of(wf at, float origin, float cells_per_unit, int32_t cells) {
    return wf_truncate(
        between(wf_mul(wf_sub(at, wf_set(origin)), wf_set(cells_per_unit)), 0, (float)(cells - 1)));
}

// Which lanes' boxes reach a cell of the index that has an edge. Bit k is lane k.
SIL_INLINE unsigned find_near(const sil_edge_index *index, wm takes, wf2 low, wf2 high) {
    const wm is_within = wm_and(
        wm_and(wf_le(low.x, wf_set(index->box.max.x)), wf_le(wf_set(index->box.min.x), high.x)),
        wm_and(wf_le(low.y, wf_set(index->box.max.y)), wf_le(wf_set(index->box.min.y), high.y)));
    const unsigned within = wm_bits(wm_and(takes, is_within));
    if (within == 0) {
        return 0;
    }
    const float scale = index->cells_per_unit;
    const wi one = wi_set(1);
    const wi stride = wi_set((uint32_t)index->columns + 1);
    const wi left = cells_of(low.x, index->origin.x, scale, index->columns);
    const wi right = wi_add(cells_of(high.x, index->origin.x, scale, index->columns), one);
    const wi bottom = wi_mul(cells_of(low.y, index->origin.y, scale, index->rows), stride);
    const wi top =
        wi_mul(wi_add(cells_of(high.y, index->origin.y, scale, index->rows), one), stride);
    const wi members = wi_sub(wi_add(wi_gather(index->sums, wi_add(top, right)),
                                     wi_gather(index->sums, wi_add(bottom, left))),
                              wi_add(wi_gather(index->sums, wi_add(top, left)),
                                     wi_gather(index->sums, wi_add(bottom, right))));
    return within & wm_bits(wi_sign(wi_sub(wi_set(0), members)));
}

typedef struct hit_listener {
    const flight *of;
    const stepping *lanes;
} hit_listener;

static void take_hit(const sil_hit *hit, int lane, uint32_t index, void *context) {
    const hit_listener *const listener = context;
    const stepping *const lanes = listener->lanes;
    const sil_rich_job *const job = listener->of->job;
    const birth_block *const births = listener->of->births;
    if (lanes->hits != NULL && index < SIL_MAX_HITS) {
        lanes->hits->hits[lane][index] = *hit;
        lanes->hits->counts[lane] = index + 1;
    }
    if (lanes->report != NULL) {
        const int64_t born = (lanes->present + (int64_t)lanes->born[lane]) * SIL_STEP_COUNTS +
                             births->words[BIRTH_COUNTS][lane];
        const double time = (double)(born - job->world_start) + hit->age;
        // What a prewarmed particle did before the effect first showed is never reported.
        const double since =
            fmax(job->previous_time, sil_opening_time(&job->tracks[0]->plan.schedule));
        if (time > since && time <= job->time) {
            lanes->report(hit, births->words[NUMBER][lane], index, time, lanes->context);
        }
    }
}

static inline void meet_colliders(const flight *of, stepping *lanes, one_step *now) {
    const sil_world *const world = of->job->world;
    const sil_collide *const collide = &of->track->desc.collide;
    uint32_t near[SIL_BLOCK_SIZE + WF_LANES];
    int count = 0;
    FOR_EACH_TAKER(i, now) {
        const wm takes = now->takes[i / WF_LANES];
        const wf2 from = load2(now->before[SIL_STATE_X], now->before[SIL_STATE_Y], i);
        const wf2 to = load2(now->free.to_x, now->free.to_y, i);
        const wf radius = flushed(
            wf_mul(wf_set(sil_significant(collide->radius)), load_or(of->births, SCALE, i, 1)));
        const wf size = wf_add(
            wf_add(wf_add(wf_abs(from.x), wf_abs(from.y)), wf_add(wf_abs(to.x), wf_abs(to.y))),
            radius);
        const wf reach = wf_add(radius, wf_affine(size, SIL_SKINS_OF_REACH * SIL_SKIN_SHARE,
                                                  SIL_SKINS_OF_REACH * SIL_LEAST_SKIN));
        const wf2 low = {wf_sub(wf_min(from.x, to.x), reach), wf_sub(wf_min(from.y, to.y), reach)};
        const wf2 high = {wf_add(wf_max(from.x, to.x), reach), wf_add(wf_max(from.y, to.y), reach)};
        wf_store(now->free.radius + i, radius);
        unsigned bits = world->is_indexed ? 0 : wm_bits(takes);
        for (int k = 0; world->is_indexed && k < SIL_INDEX_COUNT; k++) {
            bits |= world->indices[k].edge_count > 0
                        ? find_near(&world->indices[k], takes, low, high)
                        : 0;
        }
        for (int lane = 0; lane < WF_LANES; lane++) {
            near[count] = (uint32_t)(i + lane);
            count += (int)(bits >> lane & 1);
        }
    }
    if (count == 0) {
        return;
    }
    hit_listener listener = {of, lanes};
    sil_bounce_job job;
    sil_start_sweeps(&job.sweeper, world, lanes->present + now->step, collide->layers);
    job.track = of->track;
    job.columns = lanes->columns;
    job.free = &now->free;
    job.before = now->before;
    job.after = lanes->state;
    job.note_hit = lanes->hits != NULL || lanes->report != NULL ? take_hit : NULL;
    job.context = &listener;
    for (int k = 0; k < count; k++) {
        const uint32_t lane = near[k];
        const double steps = (double)now->step - (double)lanes->born[lane];
        sil_step_among_colliders(&job, (int)lane,
                                 steps * SIL_STEP_COUNTS - of->births->words[BIRTH_COUNTS][lane]);
    }
}

#endif
