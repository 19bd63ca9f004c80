// Each particle's spawn point and launch velocity, with its shape and what it inherits.
#ifndef SIL_PARTICLES_SAMPLE_RICH_LAUNCH_H
#define SIL_PARTICLES_SAMPLE_RICH_LAUNCH_H

#include "particles/sample/basic/launch.h"
#include "particles/sample/rich/birth_block.h"

// A birth block with its launches: all that is needed to sample its particles at any ages.
typedef struct flight {
    batch launch;
    float normal_degrees[SIL_BLOCK_SIZE]; // On a shape.
    const sil_track *track;
    const birth_block *births;
    float start_y; // The emitter's height when the effect started.

    const sil_rich_job *job;
    const sil_cache *cache; // May be NULL.
    bool is_stepped;
    // For homing and beams: where the emitter is at the ages that are sampled.
    float emitter_x[SIL_BLOCK_SIZE], emitter_y[SIL_BLOCK_SIZE];
    float beam_way[SIL_BLOCK_SIZE]; // From 0 at the emitter to 1 at the target.
} flight;

typedef struct wf2 {
    wf x, y;
} wf2;

SIL_INLINE wf2 load2(const float *x, const float *y, int i) {
    return (wf2){wf_load(x + i), wf_load(y + i)};
}

SIL_INLINE void store2(float *x, float *y, int i, wf2 a) {
    wf_store(x + i, a.x);
    wf_store(y + i, a.y);
}

SIL_INLINE wf2 plus(wf2 a, wf2 b) {
    return (wf2){wf_add(a.x, b.x), wf_add(a.y, b.y)};
}

SIL_INLINE wf2 minus(wf2 a, wf2 b) {
    return (wf2){wf_sub(a.x, b.x), wf_sub(a.y, b.y)};
}

SIL_INLINE wf2 times(wf2 a, wf factor) {
    return (wf2){wf_mul(a.x, factor), wf_mul(a.y, factor)};
}

SIL_INLINE wf dot(wf2 a, wf2 b) {
    return wf_mul_add(a.x, b.x, wf_mul(a.y, b.y));
}

SIL_INLINE wf2 select2(wm mask, wf2 yes, wf2 no) {
    return (wf2){wf_select(mask, yes.x, no.x), wf_select(mask, yes.y, no.y)};
}

// Whether a sample would give this velocity as 0.
SIL_INLINE wm is_still(wf2 velocity) {
    return wf_eq(wf_max(wf_abs(flushed(velocity.x)), wf_abs(flushed(velocity.y))), wf_set(0));
}

SIL_INLINE wf2 everywhere(sil_vec2 a) {
    return (wf2){wf_set(a.x), wf_set(a.y)};
}

SIL_INLINE wf2 turned(wf2 a, wf_heading by) {
    return (wf2){wf_sub(wf_mul(a.x, by.cos), wf_mul(a.y, by.sin)),
                 wf_mul_add(a.x, by.sin, wf_mul(a.y, by.cos))};
}

SIL_INLINE wf2 gravity_of(const flight *of, int i) {
    const wf2 gravity = everywhere(of->track->plan.gravity);
    return has(of->births, SCALE) ? times(gravity, load(of->births, SCALE, i)) : gravity;
}

SIL_INLINE wf2 pair_or_zero(const birth_block *births, value_kind x, int i) {
    return (wf2){load_or(births, x, i, 0), load_or(births, (value_kind)(x + 1), i, 0)};
}

// Where a particle's own flight starts from, in WORLD space: its origin, or its parent's place.
SIL_INLINE wf2 centre_of(const flight *of, int i) {
    return plus(pair_or_zero(of->births, ORIGIN_X, i), pair_or_zero(of->births, CENTRE_X, i));
}

// Positions are measured from the particles' origins, except those of particles that collide.
// Taking a distant origin off and adding it again could round one of those into a wall.
SIL_INLINE bool is_in_world_coordinates(const flight *of) {
    return of->is_stepped && of->track->desc.collide.enabled;
}

// How far along the outline each particle is born, from 0 to 1. Even places on an open outline
// include both its ends.
SIL_INLINE wf way_along_outline(const flight *of, int i, wi draws) {
    const uint32_t places = of->track->features.places;
    if (places == 0) {
        return share_of(high_draw(draws));
    }
    const uint32_t gaps = places - of->track->features.has_open_outline;
    return gaps == 0
               ? wf_set(0.5F)
               : wf_div(wf_from_int(wi_load(of->births->words[PLACE] + i)), wf_set((float)gaps));
}

SIL_INLINE wf2 point_on_arc(const flight *of, sil_range arc, wf way, wi draws, wf *degrees) {
    *degrees = wf_affine(way, sil_significant(arc.max - arc.min), sil_significant(arc.min));
    const wf_heading out = wf_heading_of_degrees(*degrees);
    return times((wf2){out.cos, out.sin}, along(of->track->features.shape_radius, low_draw(draws)));
}

SIL_INLINE wf2 point_on_edges(const sil_features *features, wf way, wf *degrees) {
    enum { START, INVERSE_SHARE = 2, FROM_X, FROM_Y, WAY_X, WAY_Y, NORMAL_DEGREES, FLOATS };
    _Static_assert(sizeof(sil_edge) == FLOATS * sizeof(float), "an edge is loaded as floats");
    wf offset = wf_set(0);
    for (int i = 1; i < features->edge_count; i++) {
        const wm has_reached = wf_le(wf_set(features->edges[i].start), way);
        offset = wf_add(offset, wf_select(has_reached, wf_set(FLOATS), wf_set(0)));
    }
    uint32_t offsets[WF_LANES];
    wi_store(offsets, wf_truncate(offset));
    wf edge[FLOATS];
    wf_gather_transposed8(features->edges, offsets, edge);
    const wf share = between(wf_mul(wf_sub(way, edge[START]), edge[INVERSE_SHARE]), 0, 1);
    *degrees = edge[NORMAL_DEGREES];
    return (wf2){wf_mul_add(share, edge[WAY_X], edge[FROM_X]),
                 wf_mul_add(share, edge[WAY_Y], edge[FROM_Y])};
}

// `way` is from `way_along_outline`. `degrees` gets the angle of the outline's normal there.
SIL_INLINE wf2 point_on_shape(const flight *of, int i, wf way, wi draws, wf *degrees) {
    const sil_shape *const shape = &of->track->desc.shape;
    switch (shape->type) {
    case SIL_SHAPE_RING:
        return point_on_arc(of, (sil_range){0, 360}, way, draws, degrees);
    case SIL_SHAPE_ARC:
        return point_on_arc(of, shape->arc_degrees, way, draws, degrees);
    case SIL_SHAPE_LINE:
    case SIL_SHAPE_POLYGON:
        return point_on_edges(&of->track->features, way, degrees);
    case SIL_SHAPE_IMAGE: {
        const wf2 pixel = pair_or_zero(of->births, PIXEL_X, i);
        *degrees = wf_atan2_degrees(pixel.y, pixel.x, wf_set(90));
        return pixel;
    }
    case SIL_SHAPE_BEAM: // It depends on the world: see targets.h.
    case SIL_SHAPE_NONE:
        break;
    }
    *degrees = wf_set(0);
    return everywhere((sil_vec2){0, 0});
}

SIL_INLINE void turn_launch(flight *of, int i, wf degrees) {
    batch *const work = &of->launch;
    store2(work->launch_x, work->launch_y, i,
           turned(load2(work->launch_x, work->launch_y, i), wf_heading_of_degrees(degrees)));
    if (of->track->plan.needs_launch_degrees) {
        wf_store(work->launch_degrees + i,
                 wf_wrap_degrees(wf_add(wf_load(work->launch_degrees + i), degrees)));
    }
}

static inline void add_shape(flight *of) {
    batch *const work = &of->launch;
    FOR_EACH_VECTOR(i, work->count) {
        const wi draws = word_of(of->track, SIL_STREAM_SHAPE, of->births, i);
        const wf way = way_along_outline(of, i, draws);
        wf degrees;
        const wf2 point = point_on_shape(of, i, way, draws, &degrees);
        store2(work->spawn_x, work->spawn_y, i,
               plus(load2(work->spawn_x, work->spawn_y, i), point));
        wf_store(of->normal_degrees + i, degrees);
        wf_store(of->beam_way + i, way);
        if (sil_launches_by_normal(&of->track->desc)) {
            turn_launch(of, i, degrees);
        }
    }
}

static inline void add_inheritance(flight *of) {
    const birth_block *const births = of->births;
    batch *const work = &of->launch;
    FOR_EACH_VECTOR(i, work->count) {
        const wf scale = load_or(births, SCALE, i, 1);
        wf2 spawn = times(load2(work->spawn_x, work->spawn_y, i), scale);
        if (has(births, TURN)) {
            const wf degrees = load(births, TURN, i);
            spawn = turned(spawn, wf_heading_of_degrees(degrees));
            turn_launch(of, i, degrees);
            if (!of->track->plan.needs_launch_degrees) {
                wf_store(work->rotation + i, wf_add(wf_load(work->rotation + i), degrees));
            }
        }
        // An inherited turn already follows the normal, less the right angle from +x to up.
        if (has(births, NORMAL) && !sil_launches_by_normal(&of->track->desc)) {
            turn_launch(of, i, has(births, TURN) ? wf_set(90) : load(births, NORMAL, i));
        }
        const wf2 carried = {load_or(births, CARRIED_X, i, 0), load_or(births, CARRIED_Y, i, 0)};
        const wf share = wf_set(sil_significant(of->track->desc.inherit.velocity));
        store2(work->spawn_x, work->spawn_y, i, spawn);
        store2(work->launch_x, work->launch_y, i,
               plus(times(load2(work->launch_x, work->launch_y, i), scale), times(carried, share)));
    }
}

// Says whose flight it is, and no more.
SIL_INLINE void open_flight(const sil_rich_job *job, const sil_track *track,
                            const birth_block *births, flight *of) {
    of->job = job;
    of->cache = job->caches[track->link.depth];
    of->is_stepped = sil_is_stepped(track, job->world);
    of->track = track;
    of->births = births;
    of->start_y = job->start_y;
    of->launch.count = births->count;
}

// All of `start_flight` that does not depend on the world's targets.
static inline void launch_flight(const sil_rich_job *job, const sil_track *track,
                                 const birth_block *births, flight *of) {
    open_flight(job, track, births, of);
    FOR_EACH_VECTOR(i, births->count) {
        wi_store(of->launch.identity + i, wi_load(births->words[IDENTITY] + i));
    }
    launch(&track->plan, &of->launch);
    if (track->desc.shape.type != SIL_SHAPE_NONE) {
        add_shape(of);
    }
    if (has(births, TURN) || has(births, SCALE) || has(births, CARRIED_X) || has(births, NORMAL)) {
        add_inheritance(of);
    }
}

#endif
