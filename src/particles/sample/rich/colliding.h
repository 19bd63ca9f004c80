// Finding the particles of a step that come near a collider, and handing them to bounce.c.
#ifndef SIL_PARTICLES_SAMPLE_RICH_COLLIDING_H
#define SIL_PARTICLES_SAMPLE_RICH_COLLIDING_H

#include "core/wide_gather.h"
#include "particles/sample/rich/one_step.h"

SIL_INLINE wi cells_of(wf at, float origin, float cells_per_unit, int32_t cells) {
    return wf_truncate(
        between(wf_mul(wf_sub(at, wf_set(origin)), wf_set(cells_per_unit)), 0, (float)(cells - 1)));
}

// The particles of a step are sifted three times, with few branches since those would be taken at
// random: by whether their boxes may reach a cell that has an edge, then against each edge of those
// cells, and last by the exact sweep. Only the last decides anything.
typedef struct sifting {
    // For each lane: its box, and the ends of its way.
    _Alignas(SIL_CACHE_LINE) float ways[SIL_BLOCK_SIZE][8];
    float box[4][SIL_BLOCK_SIZE];
    wm is_open[SIL_BLOCK_SIZE / WF_LANES]; // It takes the step, and may meet something.
    uint8_t is_near[SIL_BLOCK_SIZE];
    uint32_t *near; // The same lanes as a list, with room for one more.
    int count;
} sifting;

SIL_INLINE void mark_near(sifting *sifted, uint32_t lane) {
    sifted->near[sifted->count] = lane;
    sifted->count += !sifted->is_near[lane];
    sifted->is_near[lane] = 1;
}

// Lanes whose boxes still have rows of cells to look at. Places are indices in the index's
// `starts`.
typedef struct row_list {
    uint32_t lanes[SIL_BLOCK_SIZE + WF_LANES], places[SIL_BLOCK_SIZE + WF_LANES];
    uint32_t widths[SIL_BLOCK_SIZE + WF_LANES], rows[SIL_BLOCK_SIZE + WF_LANES];
    int count;
} row_list;

SIL_INLINE void find_occupied_boxes(const sil_edge_index *index, const one_step *now,
                                    const sifting *sifted, row_list *found) {
    const float scale = index->cells_per_unit;
    const wi one = wi_set(1);
    const wi columns = wi_set((uint32_t)index->columns);
    int count = 0;
    FOR_EACH_TAKER(i, now) {
        const wf2 low = load2(sifted->box[0], sifted->box[1], i);
        const wf2 high = load2(sifted->box[2], sifted->box[3], i);
        const wm is_within = wm_and(
            wm_and(wf_le(low.x, wf_set(index->box.max.x)), wf_le(wf_set(index->box.min.x), high.x)),
            wm_and(wf_le(low.y, wf_set(index->box.max.y)),
                   wf_le(wf_set(index->box.min.y), high.y)));
        wm is_near = wm_and(sifted->is_open[i / WF_LANES], is_within);
        if (!wm_any(is_near)) {
            continue;
        }
        const wi left = cells_of(low.x, index->origin.x, scale, index->columns);
        const wi right = wi_add(cells_of(high.x, index->origin.x, scale, index->columns), one);
        const wi bottom = cells_of(low.y, index->origin.y, scale, index->rows);
        const wi top = wi_add(cells_of(high.y, index->origin.y, scale, index->rows), one);
        const wi place = wi_add(wi_mul(bottom, columns), left);
        const wi clearance = wi_gather(index->clearances, place);
        is_near = wm_and(is_near, wi_sign(wi_or(wi_sub(clearance, wi_sub(right, left)),
                                                wi_sub(clearance, wi_sub(top, bottom)))));
        if (!wm_any(is_near)) {
            continue;
        }
        wi_store(found->lanes + count,
                 wi_compress(is_near, wi_add(wi_iota(), wi_set((uint32_t)i))));
        wi_store(found->places + count, wi_compress(is_near, place));
        wi_store(found->widths + count, wi_compress(is_near, wi_sub(right, left)));
        wi_store(found->rows + count, wi_compress(is_near, wi_sub(top, bottom)));
        count += wm_count(is_near);
    }
    found->count = count;
}

enum { MOST_PAIRS = SIL_BLOCK_SIZE * SIL_SPARE_MEMBERS };

// Lanes, each with an edge that it may meet.
typedef struct pair_list {
    uint32_t lanes[MOST_PAIRS + WF_MAX_LANES], edges[MOST_PAIRS + WF_MAX_LANES];
    int count;
} pair_list;

// Takes one row of cells from each lane. A lane with too many edges there is simply near.
SIL_INLINE void take_rows(const sil_edge_index *index, row_list *rows, pair_list *pairs,
                          sifting *sifted) {
    const uint32_t *const starts = index->starts;
    const uint32_t *const members = index->members;
    const uint32_t columns = (uint32_t)index->columns;
    size_t count = 0;
    size_t kept = 0;
    for (int k = 0, end = rows->count; k < end; k++) {
        const uint32_t lane = rows->lanes[k];
        const uint32_t place = rows->places[k];
        const uint32_t width = rows->widths[k];
        const uint32_t left = rows->rows[k] - 1;
        const uint32_t first = starts[place];
        const uint32_t edges = starts[place + width] - first;
        if (edges > SIL_SPARE_MEMBERS) {
            mark_near(sifted, lane);
            continue;
        }
        memcpy(pairs->edges + count, members + first, SIL_SPARE_MEMBERS * sizeof *members);
        for (size_t i = 0; i < SIL_SPARE_MEMBERS; i += WF_LANES) {
            wi_store(pairs->lanes + count + i, wi_set(lane));
        }
        count += edges;
        rows->lanes[kept] = lane;
        rows->places[kept] = place + columns;
        rows->widths[kept] = width;
        rows->rows[kept] = left;
        kept += left > 0;
    }
    rows->count = (int)kept;
    pairs->count = (int)count;
}

SIL_INLINE void test_pairs(const sil_edge_index *index, pair_list *pairs, sifting *sifted) {
    if (pairs->count == 0) {
        return;
    }
    wi_store(pairs->lanes + pairs->count, wi_set(pairs->lanes[0]));
    wi_store(pairs->edges + pairs->count, wi_set(pairs->edges[0]));
    uint32_t near[MOST_PAIRS + 2 * WF_MAX_LANES];
    int count = 0;
    FOR_EACH_VECTOR(i, pairs->count) {
        const wi lanes = wi_load(pairs->lanes + i);
        uint32_t offsets[2][WF_LANES];
        wi_store(offsets[0], wi_shl(lanes, 3));
        wi_store(offsets[1],
                 wi_mul(wi_load(pairs->edges + i), wi_set(sizeof *index->edges / sizeof(float))));
        wf way[8];
        wf edge[8];
        wf_gather_transposed8(sifted->ways, offsets[0], way);
        wf_gather_transposed8(index->edges, offsets[1], edge);
        const wm overlaps = wm_and(wm_and(wf_le(way[0], edge[2]), wf_le(edge[0], way[2])),
                                   wm_and(wf_le(way[1], edge[3]), wf_le(edge[1], way[3])));
        // The box is wider than the way by the particle's reach.
        const wf reach = wf_sub(wf_min(way[4], way[6]), way[0]);
        const wf from = dot((wf2){way[4], way[5]}, (wf2){edge[4], edge[5]});
        const wf to = dot((wf2){way[6], way[7]}, (wf2){edge[4], edge[5]});
        const wm crosses = wm_and(wf_le(wf_sub(wf_min(from, to), reach), edge[6]),
                                  wf_le(edge[7], wf_add(wf_max(from, to), reach)));
        const wm is_near = wm_and(overlaps, crosses);
        wi_store(near + count, wi_compress(is_near, lanes));
        count += wm_count(is_near);
    }
    for (int k = 0; k < count; k++) {
        mark_near(sifted, near[k]);
    }
}

SIL_INLINE void find_boxes(const one_step *now, sifting *sifted) {
    FOR_EACH_TAKER(i, now) {
        const wf2 from = load2(now->before[SIL_STATE_X], now->before[SIL_STATE_Y], i);
        const wf2 to = load2(now->free.to_x, now->free.to_y, i);
        const wf radius = wf_load(now->free.radius + i);
        const wf size = wf_add(
            wf_add(wf_add(wf_abs(from.x), wf_abs(from.y)), wf_add(wf_abs(to.x), wf_abs(to.y))),
            radius);
        const wf reach = wf_add(radius, wf_affine(size, SIL_SKINS_OF_REACH * SIL_SKIN_SHARE,
                                                  SIL_SKINS_OF_REACH * SIL_LEAST_SKIN));
        const wf way[8] = {wf_sub(wf_min(from.x, to.x), reach),
                           wf_sub(wf_min(from.y, to.y), reach),
                           wf_add(wf_max(from.x, to.x), reach),
                           wf_add(wf_max(from.y, to.y), reach),
                           from.x,
                           from.y,
                           to.x,
                           to.y};
        wf_store_transposed8(sifted->ways[i], way);
        for (int side = 0; side < 4; side++) {
            wf_store(sifted->box[side] + i, way[side]);
        }
    }
}

// Lists the lanes that need the exact sweep, and returns their number.
SIL_OWN_FRAME int find_near(const flight *of, const stepping *lanes, one_step *now,
                            uint32_t *near) {
    const sil_world *const world = of->job->world;
    sifting sifted;
    const wf own_radius = wf_set(sil_significant(of->track->desc.collide.radius));
    int open = 0;
    FOR_EACH_TAKER(i, now) {
        const wf past_clear = wf_abs(wf_sub(wf_load(lanes->clear + i), wf_set((float)now->step)));
        const wm is_open = wm_and(now->takes[i / WF_LANES], wf_lt(wf_set(0), past_clear));
        sifted.is_open[i / WF_LANES] = is_open;
        wf_store(now->free.radius + i, has(of->births, SCALE)
                                           ? flushed(wf_mul(own_radius, load(of->births, SCALE, i)))
                                           : own_radius);
        const wi all = wi_add(wi_iota(), wi_set((uint32_t)i));
        wi_store(near + open, wm_all(is_open) ? all : wi_compress(is_open, all));
        open += wm_count(is_open);
    }
    // A few are mostly those that the cache has said will meet something.
    if (!world->is_indexed || 4 * open <= now->vector_count * WF_LANES) {
        return open;
    }
    find_boxes(now, &sifted);
    memset(sifted.is_near, 0, sizeof sifted.is_near);
    sifted.near = near;
    sifted.count = 0;
    for (const sil_edge_index *index = world->indices; index < world->indices + SIL_INDEX_COUNT;
         index++) {
        row_list rows;
        pair_list pairs;
        rows.count = 0;
        if (index->edge_count > 0) {
            find_occupied_boxes(index, now, &sifted, &rows);
        }
        while (rows.count > 0) {
            take_rows(index, &rows, &pairs, &sifted);
            test_pairs(index, &pairs, &sifted);
        }
    }
    return sifted.count;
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
            // A hit that kills has the time of the death, which is known only as a float age.
            const double as_float = (double)sil_counts_to_seconds(hit->age) * SIL_CLOCK_RATE;
            lanes->report(hit, births->words[NUMBER][lane], index,
                          listener->of->track->desc.collide.kills ? time - hit->age + as_float
                                                                  : time,
                          lanes->context);
        }
    }
}

static inline void meet_colliders(const flight *of, stepping *lanes, one_step *now) {
    const sil_world *const world = of->job->world;
    const sil_collide *const collide = &of->track->desc.collide;
    uint32_t near[SIL_BLOCK_SIZE + WF_LANES];
    const int count = find_near(of, lanes, now, near);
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
        prefetch_some(&lanes->ahead);
        const uint32_t lane = near[k];
        const double steps = (double)now->step - (double)lanes->born[lane];
        sil_step_among_colliders(&job, (int)lane,
                                 steps * SIL_STEP_COUNTS - of->births->words[BIRTH_COUNTS][lane]);
    }
}

#endif
